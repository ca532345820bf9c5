use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct StakeInfo {
    /// Null when the server was given no chain.
    #[schema(required)]
    pub chain: Option<StakeChain>,
}

/// Where tic-tac-toe is played for ether.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct StakeChain {
    pub id: u64,
    /// The contract's address.
    pub contract: String,
    /// The chain is a local one with play accounts, reached through `POST /stake/rpc`.
    pub local: bool,
}

/// An Ethereum JSON-RPC request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ChainRequest {
    pub method: String,
    #[serde(default)]
    pub params: Vec<Value>,
}

/// The chain's answer: one of the two.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ChainAnswer {
    #[serde(default)]
    pub result: Value,
    #[serde(default)]
    pub error: Value,
}

impl ChainAnswer {
    pub fn new(result: Value, error: Value) -> Self {
        Self { result, error }
    }
}
