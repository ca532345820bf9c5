//! A throwaway chain on this machine, with play money.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use alloy_primitives::Address;
use serde_json::{Value, json};

use crate::delivery::Pauses;
use crate::error::{Error, Result};
use crate::node::parse;
use crate::receipt::Mined;
use crate::{Node, Request};

/// All that the page reads. The node's other methods can rewrite the chain, or reach files and hosts.
const READS: [&str; 12] = [
    "eth_accounts",
    "eth_blockNumber",
    "eth_call",
    "eth_chainId",
    "eth_estimateGas",
    "eth_getBalance",
    "eth_getBlockByNumber",
    "eth_getCode",
    "eth_getLogs",
    "eth_getTransactionByHash",
    "eth_getTransactionCount",
    "eth_getTransactionReceipt",
];
const TIME_TO_DEPLOY: Duration = Duration::from_secs(120);

/// An anvil on loopback with the contract deployed. Anvil holds the accounts' keys; dropping this ends it.
pub struct LocalChain {
    _anvil: Anvil,
    url: String,
    node: Node,
    contract: Address,
}

impl LocalChain {
    /// Runs the program `anvil` on `port`, and deploys from its first account.
    pub async fn start(anvil: &Path, port: u16, deployment: Request) -> Result<LocalChain> {
        let (anvil, url) = Anvil::start(anvil, port).map_err(Error::LocalChain)?;
        let node = Node::connect(&url, None).await?;
        let owner = parse("eth_accounts", &node.ask("eth_accounts", json!([])).await?[0])?;
        let params = json!([deployment.to_json(owner)]);
        node.ask("eth_estimateGas", params.clone()).await?;
        let hash = parse("", &node.ask_once("eth_sendTransaction", &params).await?)?;
        let mut pauses = Pauses::new(&node, TIME_TO_DEPLOY);
        while pauses.wait().await {
            if let Some(mined) = Mined::find(&node, hash).await? {
                let contract =
                    mined.contract.filter(|_| mined.succeeded).ok_or(Error::Failed(hash))?;
                return Ok(LocalChain { _anvil: anvil, url, node, contract });
            }
        }
        Err(Error::Unconfirmed(hash))
    }

    /// The address of its JSON-RPC node.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Its chain id.
    pub fn chain(&self) -> u64 {
        self.node.chain()
    }

    /// Where the contract is deployed on it.
    pub fn contract(&self) -> Address {
        self.contract
    }

    /// Passes on a page's request, if it reads or calls the contract, and gives the JSON-RPC answer.
    pub async fn relay(&self, method: &str, params: Vec<Value>) -> Result<Value> {
        let to = params.first().and_then(|call| parse::<Address>(method, &call["to"]).ok());
        if READS.contains(&method) || (method == "eth_sendTransaction" && to == Some(self.contract))
        {
            return self.node.exchange(method, params.into()).await;
        }
        Err(Error::NotRelayed(method.chars().take(60).collect()))
    }
}

struct Anvil(Child);

impl Anvil {
    fn start(program: &Path, port: u16) -> std::result::Result<(Anvil, String), String> {
        let child = Command::new(program)
            .args(["--host", "127.0.0.1", "--port", &port.to_string()])
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn();
        let mut anvil = Anvil(child.map_err(|cause| {
            format!(
                "{}: {cause}; install it with `npm install --global @foundry-rs/anvil`, or name it with --anvil",
                program.display()
            )
        })?);
        let (Some(stdout), Some(mut stderr)) = (anvil.0.stdout.take(), anvil.0.stderr.take())
        else {
            return Err("anvil has no output".into());
        };
        let mut lines = BufReader::new(stdout).lines().map_while(|line| line.ok());
        let address = lines.find_map(|line| Some(line.strip_prefix("Listening on ")?.to_owned()));
        let Some(address) = address else {
            let mut said = String::new();
            let _ = stderr.take(2000).read_to_string(&mut said);
            let said = said.lines().next().unwrap_or("it gave no reason");
            return Err(format!("anvil stopped before it listened on port {port}: {said}"));
        };
        // It logs every request, and would stall on a full pipe.
        std::thread::spawn(move || lines.for_each(drop));
        std::thread::spawn(move || std::io::copy(&mut stderr, &mut std::io::stderr()));
        Ok((anvil, format!("http://{}", address.trim())))
    }
}

impl Drop for Anvil {
    fn drop(&mut self) {
        // npm's anvil is a script in front of the real one, and cannot pass on a SIGKILL.
        #[cfg(unix)]
        let _ = rustix::process::kill_process(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::TERM,
        );
        #[cfg(not(unix))]
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
