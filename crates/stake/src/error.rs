//! Every way in which staking fails, each in words that say what was spent.

use alloy_primitives::{Address, TxHash};

use crate::{Ether, Revert};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// A message names a node by its host alone, since the rest of a URL often holds an API key.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("the node's address is no http:// or https:// URL")]
    Url,
    #[error("cannot reach the node at {host}: {cause}")]
    Unreachable { host: String, cause: String },
    #[error("the node refused {method}: {message}")]
    Refused { method: String, message: String },
    #[error("the answer to {0} makes no sense; is this an Ethereum JSON-RPC node?")]
    Nonsense(String),
    #[error("wrong chain: the node is on chain {found}, not {wanted}")]
    WrongChain { found: u64, wanted: u64 },
    #[error(
        "there is no staked tic-tac-toe contract at {address} on chain {chain}; check the address, and that this is the right chain"
    )]
    NoContract { address: Address, chain: u64 },
    #[error(
        "too little ether: {account} has {balance}, and this needs {value} plus gas{}",
        gas.as_ref().map(|gas| format!(" of up to {gas}")).unwrap_or_default()
    )]
    TooLittleEther { account: Address, balance: Ether, value: Ether, gas: Option<Box<Ether>> },
    #[error("the contract refuses: {0}")]
    Reverted(Revert),
    #[error(
        "transaction {0} reverted in its block, probably because the game changed first; only its gas was spent"
    )]
    Failed(TxHash),
    #[error(
        "transaction {0} is not confirmed yet, and may still be; look at the game before you pay again"
    )]
    Unconfirmed(TxHash),
    #[error("an earlier transaction of {0} is still unconfirmed, so nothing was sent")]
    EarlierUnconfirmed(Address),
    #[error("that is no private key: it takes 64 hexadecimal digits, with or without 0x")]
    Key,
    #[error("{0}")]
    Keystore(&'static str),
    #[error("cannot start a local chain: {0}")]
    LocalChain(String),
    #[error("the local chain does not offer {0} to the page")]
    NotRelayed(String),
}
