//! The contract's events, from nodes that each limit a search to their own number of blocks.

use std::ops::RangeInclusive;

use alloy_primitives::{Address, B256, LogData};
use alloy_sol_types::SolEvent;
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::Node;
use crate::error::{Error, Result};
use crate::node::{nonsense, parse, parse_number};

const METHOD: &str = "eth_getLogs";
/// The widest limit that hosted nodes are known to set.
const FIRST_SPAN: u64 = 10_000;
/// A refusal may have been for the number of results, so it is forgotten after this many answers.
const ANSWERS_TO_FORGET: u32 = 40;

/// Where an event stands in the chain. Later events compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub(crate) block: u64,
    pub(crate) index: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Log {
    pub(crate) place: Place,
    data: LogData,
}

impl Log {
    /// Reads a node's list of logs, keeping those of `contract` that are still in the chain.
    pub(crate) fn list(logs: &Value, contract: Option<Address>) -> Result<Vec<Log>> {
        let logs = logs.as_array().ok_or_else(|| nonsense(METHOD))?.iter();
        let is_wanted = |log: &&Value| {
            log["removed"] != true && parse(METHOD, &log["address"]).ok() == contract
        };
        logs.filter(is_wanted).map(Log::read).collect()
    }

    fn read(log: &Value) -> Result<Log> {
        let topics = log["topics"].as_array().into_iter().flatten();
        let topics = topics.map(|topic| parse(METHOD, topic)).collect::<Result<_>>()?;
        let data = LogData::new(topics, parse(METHOD, &log["data"])?);
        let block = parse_number(METHOD, &log["blockNumber"])?;
        let index = parse_number(METHOD, &log["logIndex"])?;
        Ok(Log { place: Place { block, index }, data: data.ok_or_else(|| nonsense(METHOD))? })
    }

    /// The account in the event's first field.
    pub(crate) fn account(&self) -> Option<Address> {
        self.data.topics().get(1).copied().map(Address::from_word)
    }

    /// The event, if it is of this type.
    pub(crate) fn decode<E: SolEvent>(&self) -> Option<E> {
        E::decode_log_data(&self.data).ok()
    }
}

/// Which events are wanted.
pub(crate) struct Filter<'a> {
    pub(crate) signatures: &'a [B256],
    /// The address in their first field.
    pub(crate) account: Option<Address>,
}

/// The end of a range at which a search begins.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    OldestFirst,
    NewestFirst,
}

/// The logs of one request, oldest first, and the blocks that it covered.
pub(crate) struct Page {
    pub(crate) blocks: RangeInclusive<u64>,
    pub(crate) logs: Vec<Log>,
}

/// Searches one contract's events, and learns the node's limit as it goes.
pub(crate) struct LogReader {
    node: Node,
    contract: Address,
    span: Mutex<Span>,
}

impl LogReader {
    pub(crate) fn new(node: Node, contract: Address) -> LogReader {
        LogReader { node, contract, span: Mutex::default() }
    }

    /// As much of `range`, which must not be empty, as the node gives at once.
    pub(crate) async fn page(
        &self,
        filter: &Filter<'_>,
        range: RangeInclusive<u64>,
        order: Order,
    ) -> Result<Page> {
        let (first, last) = range.into_inner();
        let signatures: Vec<_> = filter.signatures.iter().map(B256::to_string).collect();
        let mut topics = vec![json!(signatures)];
        topics.extend(filter.account.map(|account| json!(account.into_word().to_string())));
        loop {
            let reach = last.saturating_sub(first).min(self.span.lock().next() - 1);
            let blocks = match order {
                Order::OldestFirst => first..=first + reach,
                Order::NewestFirst => last - reach..=last,
            };
            let params = json!([{
                "address": self.contract.to_string(),
                "topics": topics,
                "fromBlock": format!("{:#x}", blocks.start()),
                "toBlock": format!("{:#x}", blocks.end()),
            }]);
            let answer = match self.node.ask_once(METHOD, &params).await {
                // A wide search may be too much for the node, and then would be at every try.
                Err(error @ Error::Busy { .. }) if reach >= FIRST_SPAN / 10 => Err(error),
                Err(error) if error.is_passing() => {
                    tokio::time::sleep(self.node.pace.back_off()).await;
                    self.node.ask(METHOD, params).await
                }
                answer => answer,
            };
            match answer {
                Ok(logs) => {
                    self.span.lock().note_answer(reach + 1);
                    return Ok(Page { blocks, logs: Log::list(&logs, Some(self.contract))? });
                }
                Err(Error::Refused { .. } | Error::Busy { .. }) if reach > 0 => {
                    self.span.lock().note_refusal(reach + 1);
                    tokio::time::sleep(self.node.pace.back_off()).await;
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// The oldest log in `range` that `read` makes something of.
    pub(crate) async fn first<T>(
        &self,
        filter: &Filter<'_>,
        range: RangeInclusive<u64>,
        mut read: impl FnMut(&Log) -> Option<T>,
    ) -> Result<Option<T>> {
        let (mut from, last) = range.into_inner();
        while from <= last {
            let page = self.page(filter, from..=last, Order::OldestFirst).await?;
            if let Some(found) = page.logs.iter().find_map(&mut read) {
                return Ok(Some(found));
            }
            let Some(next) = page.blocks.end().checked_add(1) else { break };
            from = next;
        }
        Ok(None)
    }
}

/// The node's limit lies between the most blocks that it has searched and the fewest that it has refused.
#[derive(Default)]
struct Span {
    answered: u64,
    refused: Option<u64>,
    answers_since_refusal: u32,
}

impl Span {
    /// The number of blocks to ask for.
    fn next(&self) -> u64 {
        match self.refused {
            Some(refused) => self.answered.midpoint(refused).max(1),
            None if self.answers_since_refusal >= ANSWERS_TO_FORGET => {
                self.answered.saturating_mul(2)
            }
            None => self.answered.saturating_mul(2).max(FIRST_SPAN),
        }
    }

    fn note_answer(&mut self, blocks: u64) {
        self.answered = self.answered.max(blocks);
        self.answers_since_refusal = self.answers_since_refusal.saturating_add(1);
        if self.answers_since_refusal >= ANSWERS_TO_FORGET {
            self.refused = None;
        }
    }

    fn note_refusal(&mut self, blocks: u64) {
        if self.answered >= blocks {
            self.answered = 0;
        }
        self.refused = Some(blocks);
        self.answers_since_refusal = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The requests that a search of `blocks` takes.
    fn requests(span: &mut Span, limit: u64, mut blocks: u64) -> u64 {
        let mut requests = 0;
        while blocks > 0 {
            let asked = span.next().min(blocks);
            if asked > limit {
                span.note_refusal(asked);
            } else {
                span.note_answer(asked);
                blocks -= asked;
            }
            requests += 1;
        }
        requests
    }

    #[test]
    fn a_search_finds_any_limit_and_grows_when_it_is_lifted() {
        for limit in [1, 5, 10, 2000] {
            let mut span = Span::default();
            assert!(requests(&mut span, limit, 1000 * limit) < 1300, "{limit}");
            assert!(requests(&mut span, u64::MAX, 10_000_000) < 70, "{limit}");
        }
    }
}
