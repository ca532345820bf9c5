//! The proxy of `tests/hosted-node`, which answers as hosted nodes do, in front of a test's chain.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::chain::{Account, Chain, Running, http};

pub(crate) struct Proxy {
    _process: Running,
    pub(crate) url: String,
}

impl Proxy {
    pub(crate) fn start(chain: &Chain, settings: Value) -> Proxy {
        Proxy::seeded(chain, 1, settings)
    }

    pub(crate) fn seeded(chain: &Chain, seed: u64, settings: Value) -> Proxy {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/hosted-node/proxy.mjs");
        let mut command = Command::new("node");
        command.args([script, &chain.url, &seed.to_string()]).stdin(Stdio::piped());
        let mut process = Running::start(&mut command);
        let url = format!("http://{}", process.read_until("Listening on ").1);
        let proxy = Proxy { _process: process, url };
        proxy.set(settings);
        proxy
    }

    fn steer(&self, method: &str, params: Value) -> Value {
        http(&self.url, Some(&json!({"method": method, "params": params}))).1["result"].take()
    }

    pub(crate) fn set(&self, settings: Value) {
        self.steer("proxy_set", json!([settings]));
    }

    /// Replaces the last blocks. Their transactions are `lost`, or go back to the `pool`.
    pub(crate) fn reorganise(&self, depth: u64, fate: &str) {
        self.steer("proxy_reorganise", json!([depth, fate]));
    }

    /// The requests and faults since the last call, by name.
    pub(crate) fn counts(&self) -> Value {
        self.steer("proxy_counts", json!([]))
    }

    /// `parlor stake WORDS --json` through the proxy.
    pub(crate) fn command(&self, chain: &Chain, account: Account, words: &str) -> Command {
        let mut command = chain.command(account, words);
        command.arg("--json").env("PARLOR_RPC", &self.url).stderr(Stdio::piped());
        command
    }
}
