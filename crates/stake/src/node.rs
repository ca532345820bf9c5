//! JSON-RPC over HTTP.

use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use alloy_primitives::{Address, Bytes, U64, U256};
use reqwest::Url;
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::{Ether, Revert};

const TIME_TO_ANSWER: Duration = Duration::from_secs(60);
const LARGEST_ANSWER: usize = 32 << 20;
/// The most characters of a node's own message that an error repeats.
const QUOTED_CHARS: usize = 300;

/// A node, and the chain that it was on when we connected.
#[derive(Clone)]
pub struct Node {
    http: reqwest::Client,
    url: Url,
    chain: u64,
}

impl Node {
    /// Fails if the node is not on the `wanted` chain.
    pub async fn connect(url: &str, wanted: Option<u64>) -> Result<Node> {
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or(Error::Url)?;
        // It fails only if the program has chosen a provider already.
        #[allow(deprecated, reason = "the other provider needs a second C library")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut http = reqwest::Client::builder().timeout(TIME_TO_ANSWER);
        if is_loopback(&url) {
            http = http.no_proxy();
        }
        let http = http.build().map_err(|cause| unreachable(&url, cause))?;
        let mut node = Node { http, url, chain: 0 };
        node.chain = node.number("eth_chainId", json!([])).await?;
        match wanted {
            Some(wanted) if wanted != node.chain => {
                Err(Error::WrongChain { found: node.chain, wanted })
            }
            _ => Ok(node),
        }
    }

    /// The id of the chain that it is on.
    pub fn chain(&self) -> u64 {
        self.chain
    }

    /// What the account holds as of the latest block.
    pub async fn balance(&self, account: Address) -> Result<Ether> {
        self.get::<U256>("eth_getBalance", json!([account.to_string(), "latest"])).await.map(Ether)
    }

    /// The number of the latest block.
    pub async fn height(&self) -> Result<u64> {
        self.number("eth_blockNumber", json!([])).await
    }

    /// The chain's Unix time, which alone decides whether a move is late.
    pub async fn now(&self) -> Result<u64> {
        // An idle local chain's latest block may be hours old, but not every node has a pending one.
        let block = match self.block("pending").await {
            Ok(block) if block.is_object() => block,
            _ => self.block("latest").await?,
        };
        Ok(parse::<U64>("eth_getBlockByNumber", &block["timestamp"])?.to())
    }

    pub(crate) async fn block(&self, tag: &str) -> Result<Value> {
        self.ask("eth_getBlockByNumber", json!([tag, false])).await
    }

    pub(crate) async fn number(&self, method: &str, params: Value) -> Result<u64> {
        Ok(self.get::<U64>(method, params).await?.to())
    }

    /// The result of a method that answers with one hexadecimal string.
    pub(crate) async fn get<T: FromStr>(&self, method: &str, params: Value) -> Result<T> {
        parse(method, &self.ask(method, params).await?)
    }

    pub(crate) async fn ask(&self, method: &str, params: Value) -> Result<Value> {
        let mut answer = self.exchange(method, params).await?;
        let error = &answer["error"];
        if error.is_null() {
            return answer.get_mut("result").map(Value::take).ok_or_else(|| nonsense(method));
        }
        // Some nodes wrap the revert's data once more.
        let data = error["data"].as_str().or(error["data"]["data"].as_str());
        let revert = data.and_then(|data| Revert::decode(&data.parse::<Bytes>().ok()?));
        let message = error["message"].as_str().or(error.as_str()).unwrap_or("no reason given");
        let message = message.chars().filter(|c| !c.is_control()).take(QUOTED_CHARS).collect();
        Err(revert.map_or(Error::Refused { method: method.into(), message }, Error::Reverted))
    }

    /// The node's whole answer, with its `result` or its `error`.
    pub(crate) async fn exchange(&self, method: &str, params: Value) -> Result<Value> {
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        let failed = |cause| unreachable(&self.url, cause);
        let mut response =
            self.http.post(self.url.clone()).json(&request).send().await.map_err(failed)?;
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(failed)? {
            body.extend_from_slice(&chunk);
            if body.len() > LARGEST_ANSWER {
                let message = "its answer is over 32 MiB".into();
                return Err(Error::Refused { method: method.into(), message });
            }
        }
        match serde_json::from_slice::<Value>(&body) {
            Ok(answer) if answer.get("result").or(answer.get("error")).is_some() => Ok(answer),
            _ if response.status().is_success() => Err(nonsense(method)),
            _ => {
                let cause = format!("it answers HTTP {}", response.status());
                Err(Error::Unreachable { host: host(&self.url), cause })
            }
        }
    }
}

pub(crate) fn parse<T: FromStr>(method: &str, value: &Value) -> Result<T> {
    value.as_str().and_then(|text| text.parse().ok()).ok_or_else(|| nonsense(method))
}

pub(crate) fn nonsense(method: &str) -> Error {
    Error::Nonsense(method.into())
}

fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

fn host(url: &Url) -> String {
    url.origin().ascii_serialization()
}

fn unreachable(url: &Url, cause: reqwest::Error) -> Error {
    let cause = cause.without_url();
    let mut root: &dyn std::error::Error = &cause;
    while let Some(source) = root.source() {
        root = source;
    }
    Error::Unreachable { host: host(url), cause: root.to_string() }
}
