//! Every way in which staking fails, each in words that say what was spent.

use alloy_primitives::{Address, TxHash};

use crate::{Ether, Revert};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// A message names a node by its host alone, since the rest of a URL often holds an API key.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The node's address is no HTTP or HTTPS URL.
    #[error("the node's address is no http:// or https:// URL")]
    Url,
    /// The node did not answer.
    #[error("cannot reach the node at {host}: {cause}")]
    Unreachable {
        /// The node's host.
        host: String,
        /// What went wrong on the way.
        cause: String,
    },
    /// The node answered with an error.
    #[error("the node refused {method}: {message}")]
    Refused {
        /// The JSON-RPC method.
        method: String,
        /// What the node said.
        message: String,
    },
    /// The answer to this call could not be read.
    #[error("the answer to {0} makes no sense; is this an Ethereum JSON-RPC node?")]
    Nonsense(String),
    /// The node is on another chain than the one asked for.
    #[error("wrong chain: the node is on chain {found}, not {wanted}")]
    WrongChain {
        /// The node's chain id.
        found: u64,
        /// The one asked for.
        wanted: u64,
    },
    /// Nothing at that address answers as the contract does.
    #[error(
        "there is no staked tic-tac-toe contract at {address} on chain {chain}; check the address, and that this is the right chain"
    )]
    NoContract {
        /// Where it was looked for.
        address: Address,
        /// The node's chain id.
        chain: u64,
    },
    /// The account cannot pay, so nothing was sent.
    #[error(
        "too little ether: {account} has {balance}, and this needs {value} plus gas{}",
        gas.as_ref().map(|gas| format!(" of up to {gas}")).unwrap_or_default()
    )]
    TooLittleEther {
        /// Who was to pay.
        account: Address,
        /// What it holds.
        balance: Ether,
        /// What the transaction sends.
        value: Ether,
        /// The most that its gas could cost, if that is known.
        gas: Option<Box<Ether>>,
    },
    /// The contract would refuse the call.
    #[error("the contract refuses: {0}")]
    Reverted(Revert),
    /// The transaction reverted in its block, and spent only its gas.
    #[error(
        "transaction {0} reverted in its block, probably because the game changed first; only its gas was spent"
    )]
    Failed(TxHash),
    /// The transaction was not seen in a block in time. It may still be.
    #[error(
        "transaction {0} is not confirmed yet, and may still be; look at the game before you pay again"
    )]
    Unconfirmed(TxHash),
    /// This account has a transaction outstanding, so nothing was sent.
    #[error("an earlier transaction of {0} is still unconfirmed, so nothing was sent")]
    EarlierUnconfirmed(Address),
    /// The text is no private key.
    #[error("that is no private key: it takes 64 hexadecimal digits, with or without 0x")]
    Key,
    /// A keystore file could not be opened, for this reason.
    #[error("{0}")]
    Keystore(&'static str),
    /// The local chain could not be started, for this reason.
    #[error("cannot start a local chain: {0}")]
    LocalChain(String),
    /// A page asked the local chain for this, which is not passed on.
    #[error("the local chain does not offer {0} to the page")]
    NotRelayed(String),
    /// The node's provider rations requests, and ours are spent for now.
    #[error("the node at {host} is rationing requests: {message}")]
    Throttled {
        /// The node's host.
        host: String,
        /// What the node said.
        message: String,
    },
    /// The node has trouble of its own, which should pass.
    #[error("the node at {host} cannot answer for now: {message}")]
    Busy {
        /// The node's host.
        host: String,
        /// What the node said.
        message: String,
    },
    /// Another transaction of the account was mined in the place of this one.
    #[error(
        "another transaction of yours took the place of {0}; look at the game before you pay again"
    )]
    Replaced(TxHash),
}

impl Error {
    /// Whether the same request may well be answered later.
    pub(crate) fn is_passing(&self) -> bool {
        matches!(self, Error::Unreachable { .. } | Error::Throttled { .. } | Error::Busy { .. })
    }
}
