//! What a node's answer means. Providers agree on few codes, so their words count too.

use alloy_primitives::Bytes;
use reqwest::StatusCode;
use serde_json::Value;

use crate::Revert;
use crate::error::{Error, Result};

/// The most characters of a node's own message that an error repeats.
const QUOTED_CHARS: usize = 300;
/// EIP-1474's "limit exceeded", which providers use for throttles and for wide searches alike.
const LIMIT_EXCEEDED: i64 = -32_005;
const THROTTLE_WORDS: [&str; 8] = [
    "rate limit",
    "rate exceeded",
    "too many requests",
    "request limit",
    "request count",
    "requests limited",
    "compute units",
    "quota",
];
const PASSING_WORDS: [&str; 10] = [
    "indexing",
    "header not found",
    "unknown block",
    "blockoutofrange",
    "timeout",
    "timed out",
    "try again",
    "temporar",
    "unavailable",
    "pool is full",
];

/// What came back for one request.
pub(crate) struct Answer {
    pub(crate) status: StatusCode,
    /// Null unless it was JSON.
    pub(crate) body: Value,
}

impl Answer {
    /// Whether it has a JSON-RPC `result` or `error`.
    pub(crate) fn is_json_rpc(&self) -> bool {
        self.body.get("result").is_some() || !self.body["error"].is_null()
    }

    pub(crate) fn into_result(mut self, method: &str, host: String) -> Result<Value> {
        let error = self.body.get_mut("error").map(Value::take).unwrap_or_default();
        if error.is_null() && self.status.is_success() {
            let result = self.body.get_mut("result").map(Value::take);
            return result.ok_or_else(|| Error::Nonsense(method.into()));
        }
        if let Some(revert) = revert_in(&error) {
            return Err(Error::Reverted(revert));
        }

        let message = match error["message"].as_str().or(error.as_str()) {
            Some(said) => said.chars().filter(|c| !c.is_control()).take(QUOTED_CHARS).collect(),
            None => format!("it answers HTTP {}", self.status),
        };
        let lower_case = message.to_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| lower_case.contains(word));
        let status = self.status.as_u16();
        let code = error["code"].as_i64();
        let is_limit = code == Some(LIMIT_EXCEEDED) && method != "eth_getLogs";
        if matches!(status, 402 | 429) || code == Some(429) || is_limit || says(&THROTTLE_WORDS) {
            return Err(Error::Throttled { host, message });
        }
        if status == 408 || (error.is_null() && status >= 500) || says(&PASSING_WORDS) {
            return Err(Error::Busy { host, message });
        }
        if error.is_null() && status != 413 {
            return Err(Error::Unreachable { host, cause: message });
        }
        Err(Error::Refused { method: method.into(), message })
    }
}

fn revert_in(error: &Value) -> Option<Revert> {
    // Some nodes wrap the data once more, and older Nethermind puts a word before it.
    let data = error["data"].as_str().or(error["data"]["data"].as_str())?;
    let data: Bytes = data.trim_start_matches("Reverted ").parse().ok()?;
    Revert::decode(&data)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_throttle_is_told_from_a_range_limit_and_from_trouble_that_passes() {
        let said = |code: i64, message: &str| json!({"error": {"code": code, "message": message}});
        for (status, body, method, expected) in [
            (429, said(-32_005, "Too Many Requests"), "eth_getLogs", "Throttled"),
            (402, Value::Null, "eth_getLogs", "Throttled"),
            (200, said(-32_005, "daily request count exceeded"), "eth_getLogs", "Throttled"),
            (200, said(-32_005, "limit exceeded"), "eth_call", "Throttled"),
            (200, said(-32_005, "more than 10000 results"), "eth_getLogs", "Refused"),
            (400, said(-32_600, "up to a 10 block range"), "eth_getLogs", "Refused"),
            (413, Value::Null, "eth_getLogs", "Refused"),
            (502, Value::Null, "eth_call", "Busy"),
            (200, said(-32_000, "transaction indexing is in progress"), "eth_call", "Busy"),
            (200, said(-32_602, "BlockOutOfRangeError: block height is 8"), "eth_call", "Busy"),
            (404, Value::Null, "eth_call", "Unreachable"),
            (200, Value::Null, "eth_call", "Nonsense"),
        ] {
            let answer = Answer { status: StatusCode::from_u16(status).unwrap(), body };
            let error = answer.into_result(method, String::new()).unwrap_err();
            assert!(format!("{error:?}").starts_with(expected), "{status} {error:?}");
        }
    }
}
