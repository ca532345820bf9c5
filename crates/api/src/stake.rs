use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

/// Whether and where a server offers staked games.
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
    /// The chain's id, as in EIP-155.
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
    /// Such as `eth_call`.
    pub method: String,
    /// The method's arguments, in order.
    #[serde(default)]
    pub params: Vec<Value>,
}

/// The chain's answer: one of the two.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ChainAnswer {
    /// Null if the call failed.
    #[serde(default)]
    pub result: Value,
    /// Null if the call succeeded.
    #[serde(default)]
    pub error: Value,
}

impl ChainAnswer {
    /// An answer in which one of the two should be null.
    pub fn new(result: Value, error: Value) -> Self {
        Self { result, error }
    }
}
