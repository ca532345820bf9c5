//! JSON-RPC over HTTP.

use std::net::IpAddr;
use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use alloy_primitives::{Address, U64, U256};
use reqwest::Url;
use serde_json::{Value, json};

use crate::Ether;
use crate::answer::Answer;
use crate::error::{Error, Result};
use crate::pace::Pace;

const LARGEST_ANSWER: usize = 32 << 20;
/// How long a request is repeated through throttles and outages.
const PATIENCE: Duration = Duration::from_secs(45);
/// A node that has never answered is more likely a wrong address than an outage.
const PATIENCE_WITH_A_STRANGER: Duration = Duration::from_secs(3);

/// A node, and the chain that it was on when we connected.
///
/// A read that meets a throttle or an outage is repeated, with growing pauses, for up to 45 seconds.
#[derive(Clone)]
pub struct Node {
    http: reqwest::Client,
    url: Url,
    chain: u64,
    pub(crate) pace: Arc<Pace>,
}

impl Node {
    /// Fails if the node is not on the `wanted` chain.
    pub async fn connect(url: &str, wanted: Option<u64>) -> Result<Node> {
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or(Error::Url)?;
        // It fails only if the program has chosen a provider already.
        #[allow(deprecated, reason = "the other provider needs a second C library")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut http = reqwest::Client::builder();
        if is_loopback(&url) {
            http = http.no_proxy();
        }
        let http = http.build().map_err(|cause| unreachable(&url, cause))?;
        let mut node = Node { http, url, chain: 0, pace: Arc::default() };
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
        parse_number("eth_getBlockByNumber", &self.newest_block().await?["timestamp"])
    }

    /// An idle local chain's latest block may be hours old, but not every node has a pending one.
    pub(crate) async fn newest_block(&self) -> Result<Value> {
        match self.block("pending").await {
            Ok(block) if block.is_object() => Ok(block),
            Err(error) if error.is_passing() => Err(error),
            _ => self.block("latest").await,
        }
    }

    /// How many of the account's transactions are in a block, or with `pending` at least known.
    pub(crate) async fn nonce(&self, account: Address, block: &str) -> Result<u64> {
        self.number("eth_getTransactionCount", json!([account.to_string(), block])).await
    }

    pub(crate) async fn block(&self, tag: &str) -> Result<Value> {
        self.ask("eth_getBlockByNumber", json!([tag, false])).await
    }

    pub(crate) async fn number(&self, method: &str, params: Value) -> Result<u64> {
        parse_number(method, &self.ask(method, params).await?)
    }

    /// The result of a method that answers with one hexadecimal string.
    pub(crate) async fn get<T: FromStr>(&self, method: &str, params: Value) -> Result<T> {
        parse(method, &self.ask(method, params).await?)
    }

    /// Asks until the node answers, so the request must be harmless to repeat.
    pub(crate) async fn ask(&self, method: &str, params: Value) -> Result<Value> {
        let began = Instant::now();
        loop {
            let error = match self.ask_once(method, &params).await {
                Err(error) if error.is_passing() => error,
                answer => return answer,
            };
            let is_stranger = self.chain == 0 && matches!(error, Error::Unreachable { .. });
            let patience = if is_stranger { PATIENCE_WITH_A_STRANGER } else { PATIENCE };
            if began.elapsed() > patience {
                return Err(error);
            }
            tokio::time::sleep(self.pace.back_off()).await;
        }
    }

    pub(crate) async fn ask_once(&self, method: &str, params: &Value) -> Result<Value> {
        let answer = self.post(method, params).await;
        let result = answer.and_then(|answer| answer.into_result(method, host(&self.url)));
        match &result {
            Err(error) if error.is_passing() => self.pace.note_failure(),
            _ => self.pace.note_answer(),
        }
        result
    }

    /// The node's whole answer, with its `result` or its `error`.
    pub(crate) async fn exchange(&self, method: &str, params: Value) -> Result<Value> {
        let answer = self.post(method, &params).await?;
        if answer.is_json_rpc() { Ok(answer.body) } else { Err(nonsense(method)) }
    }

    async fn post(&self, method: &str, params: &Value) -> Result<Answer> {
        let body = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        let request = self.http.post(self.url.clone()).timeout(self.pace.time_to_answer());
        let failed = |cause| unreachable(&self.url, cause);
        let mut response = request.json(&body).send().await.map_err(failed)?;
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(failed)? {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > LARGEST_ANSWER {
                let message = "its answer is over 32 MiB".into();
                return Err(Error::Refused { method: method.into(), message });
            }
        }
        let body = serde_json::from_slice(&bytes).unwrap_or_default();
        Ok(Answer { status: response.status(), body })
    }
}

pub(crate) fn parse_number(method: &str, value: &Value) -> Result<u64> {
    Ok(parse::<U64>(method, value)?.to())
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
