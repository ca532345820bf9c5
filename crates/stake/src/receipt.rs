//! What a block says of a transaction.

use alloy_primitives::{Address, B256, TxHash};
use serde_json::json;

use crate::abi::Staked;
use crate::contract::ended_game;
use crate::error::{Error, Result};
use crate::logs::{Log, Place};
use crate::node::{parse, parse_number};
use crate::transaction::Signed;
use crate::{Ether, Game, Node};

const METHOD: &str = "eth_getTransactionReceipt";

/// A transaction that succeeded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Receipt {
    /// The transaction's hash.
    pub hash: TxHash,
    /// The number of the block that holds it.
    pub block: u64,
    /// The gas that it burnt, in units of gas.
    pub gas_used: u64,
    /// The contract that it deployed.
    pub contract: Option<Address>,
    /// Payments that their recipients rejected, and can withdraw.
    pub credits: Vec<(Address, Ether)>,
    /// The game that it ended.
    pub ended: Option<Game>,
    /// Kept so that it can be sent again if its block is replaced.
    pub(crate) signed: Signed,
}

/// A transaction in a block, whether it succeeded or not.
pub(crate) struct Mined {
    pub(crate) block: u64,
    pub(crate) block_hash: B256,
    pub(crate) succeeded: bool,
    pub(crate) contract: Option<Address>,
    gas_used: u64,
    /// Those of the contract that it called.
    logs: Vec<Log>,
}

impl Mined {
    pub(crate) async fn find(node: &Node, hash: TxHash) -> Result<Option<Mined>> {
        let found = node.ask_once(METHOD, &json!([hash.to_string()])).await?;
        if found["blockNumber"].is_null() {
            return Ok(None);
        }
        Ok(Some(Mined {
            block: parse_number(METHOD, &found["blockNumber"])?,
            block_hash: parse(METHOD, &found["blockHash"])?,
            succeeded: parse_number(METHOD, &found["status"])? == 1,
            contract: parse(METHOD, &found["contractAddress"]).ok(),
            gas_used: parse_number(METHOD, &found["gasUsed"])?,
            logs: Log::list(&found["logs"], parse(METHOD, &found["to"]).ok())?,
        }))
    }

    /// The place of its first event.
    pub(crate) fn place(&self) -> Place {
        self.logs.first().map_or(Place { block: self.block, index: 0 }, |log| log.place)
    }

    pub(crate) fn ended(&self) -> Option<Game> {
        self.logs.iter().find_map(ended_game)
    }

    pub(crate) fn into_receipt(self, signed: Signed) -> Result<Receipt> {
        if !self.succeeded {
            return Err(Error::Failed(signed.hash));
        }
        let credits = self.logs.iter().filter_map(Log::decode::<Staked::Credited>);
        Ok(Receipt {
            hash: signed.hash,
            block: self.block,
            gas_used: self.gas_used,
            contract: self.contract,
            credits: credits.map(|credit| (credit.player, Ether(credit.amount))).collect(),
            ended: self.ended(),
            signed,
        })
    }
}
