//! What the server tells the page, and what a local chain lets it do.

use std::net::TcpStream;
use std::process::Command;

use serde_json::{Value, json};

use crate::chain::{ALICE, Running, anvil, eventually, fails, http, parlor};

fn serving(folder: &tempfile::TempDir, words: &[&str]) -> Command {
    let mut command = parlor();
    command.args(words).args(["--listen", "127.0.0.1:0", "--log", "warn"]).current_dir(folder);
    command
}

#[test]
fn a_server_names_its_contract_and_relays_nothing() {
    let (folder, contract) = (tempfile::tempdir().unwrap(), ALICE.address());
    let staked = ["serve", "--stake-chain", "5", "--stake-contract", &contract];
    let named = json!({"id": 5, "contract": contract, "local": false});
    for (words, chain) in [(&staked[..1], Value::Null), (&staked[..], named)] {
        let mut server = Running::start(&mut serving(&folder, words));
        let url = server.read_until("Parlor is at ").1 + "/api/v1/stake";
        assert_eq!(http(&url, None), (200, json!({"chain": chain})));
        assert_eq!(http(&format!("{url}/rpc"), Some(&json!({"method": "eth_chainId"}))).0, 404);
    }
    fails(&mut serving(&folder, &staked[..3]), 2, "--stake-contract");
}

#[test]
fn one_command_starts_a_chain_deploys_and_serves() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = serving(&folder, &["stake", "local", "--chain-port", "0"]);
    fails(command.env("PARLOR_ANVIL", "./no-anvil"), 1, "npm install --global @foundry-rs/anvil");
    let mut server = Running::start(command.env("PARLOR_ANVIL", anvil()));
    let (said, url) = server.read_until("Parlor is at ");
    let chain = http(&format!("{url}/api/v1/stake"), None).1["chain"].take();
    let contract = chain["contract"].as_str().unwrap();
    assert_eq!([&chain["id"], &chain["local"]], [&json!(31337), &json!(true)]);
    assert!(said.contains(&format!("PARLOR_CONTRACT={contract}")), "{said}");

    let ask = |method: &str, params: Value| {
        http(&format!("{url}/api/v1/stake/rpc"), Some(&json!({"method": method, "params": params})))
    };
    let from = ask("eth_accounts", json!([])).1["result"][1].take();
    let [_, (data, value)] = crate::agreement::last_move_and_new_game(contract, 0);
    let call = |to: &str| json!([{"from": from, "to": to, "data": data, "value": value}]);
    assert!(ask("eth_sendTransaction", call(contract)).1["result"].is_string());
    eventually(|| ask("eth_getBalance", json!([contract, "latest"])).1["result"] == value);
    assert_eq!(ask("eth_sendTransaction", call(&ALICE.address())).0, 403);
    assert_eq!(ask("anvil_setBalance", json!([from, "0x0"])).0, 403);

    let node =
        said.split_whitespace().find_map(|word| word.strip_prefix("PARLOR_RPC=http://")).unwrap();
    assert!(TcpStream::connect(node).is_ok());
    drop(server);
    eventually(|| TcpStream::connect(node).is_err());
}
