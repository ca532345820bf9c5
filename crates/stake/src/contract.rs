//! Reading a deployed contract, and wording requests to it.

use std::collections::BTreeSet;
use std::time::Duration;

use alloy_primitives::{Address, B256, Bytes, LogData, U256, hex};
use alloy_sol_types::{SolCall, SolEvent, SolValue};
use serde_json::{Value, json};

use crate::abi::{BYTECODE, Staked};
use crate::error::{Error, Result};
use crate::node::{nonsense, parse};
use crate::{Ether, Game, Mark, Node};

/// What was fixed when the contract was deployed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Terms {
    /// The account that earns the fees.
    pub owner: Address,
    /// What each player pays in, the fee included.
    pub stake: Ether,
    /// What the owner earns from each player.
    pub fee: Ether,
    /// The time for one move, after which the opponent may claim the win.
    pub move_timeout: Duration,
}

impl Terms {
    /// What a winner is sent.
    pub fn prize(&self) -> Ether {
        Ether(self.refund().0.saturating_mul(U256::from(2)))
    }

    /// What each player gets back from a draw.
    pub fn refund(&self) -> Ether {
        Ether(self.stake.0.saturating_sub(self.fee.0))
    }
}

/// All that can be done to a contract. A game is named by its creator's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Pays the stake and opens a game, to be played with this mark.
    Create(Mark),
    /// Pays the stake and joins this creator's open game.
    Join(Address),
    /// Makes a move.
    Play {
        /// Whose game it is.
        creator: Address,
        /// From 0 to 8, in reading order.
        cell: u8,
    },
    /// Claims the win on time in this creator's game.
    Claim(Address),
    /// Takes back the stake of the sender's game, which nobody has joined.
    Cancel,
    /// Collects payments that the sender once rejected.
    Withdraw {
        /// Where to send them.
        to: Address,
    },
    /// Collects the fees. Only the owner may.
    WithdrawFees {
        /// Where to send them.
        to: Address,
    },
}

/// A transaction that has no sender or price yet.
#[derive(Clone, Debug)]
pub struct Request {
    pub(crate) to: Option<Address>,
    pub(crate) value: Ether,
    pub(crate) data: Bytes,
}

impl Request {
    /// Deploys the contract. Zero stands for the default: 1 ether, and one day.
    pub fn deploy(stake: Ether, move_timeout: Duration) -> Request {
        let mut code = hex::decode(BYTECODE.trim()).expect("the committed bytecode is hexadecimal");
        code.extend((stake.0, U256::from(move_timeout.as_secs())).abi_encode_params());
        Request { to: None, value: Ether::ZERO, data: code.into() }
    }

    pub(crate) fn to_json(&self, from: Address) -> Value {
        let (value, data) = (format!("{:#x}", self.value.0), self.data.to_string());
        let mut call = json!({"from": from.to_string(), "value": value, "data": data});
        if let Some(to) = self.to {
            call["to"] = to.to_string().into();
        }
        call
    }
}

/// A deployed contract, read through a node.
#[derive(Clone)]
pub struct Contract {
    node: Node,
    address: Address,
    terms: Terms,
    first_block: u64,
}

impl Contract {
    /// Reads the terms, which also shows that the contract is there.
    pub async fn at(node: Node, address: Address) -> Result<Contract> {
        let read = tokio::try_join!(
            view(&node, address, Staked::ownerCall {}, None),
            view(&node, address, Staked::stakeCall {}, None),
            view(&node, address, Staked::feeCall {}, None),
            view(&node, address, Staked::moveTimeoutCall {}, None),
            view(&node, address, Staked::firstBlockCall {}, None),
        );
        let missing = Error::NoContract { address, chain: node.chain() };
        let (owner, stake, fee, seconds, first_block) = read.map_err(|error| match error {
            Error::Nonsense(_) => missing,
            Error::Refused { message, .. } if message.contains("revert") => missing,
            error => error,
        })?;
        let move_timeout = Duration::from_secs(seconds.saturating_to::<u32>().into());
        let terms = Terms { owner, stake: Ether(stake), fee: Ether(fee), move_timeout };
        Ok(Contract { node, address, terms, first_block: first_block.saturating_to() })
    }

    /// The node through which it is read.
    pub fn node(&self) -> &Node {
        &self.node
    }

    /// Where it is deployed.
    pub fn address(&self) -> Address {
        self.address
    }

    /// What was fixed when it was deployed.
    pub fn terms(&self) -> Terms {
        self.terms
    }

    /// The transaction that does `action`, with the stake if one is due. Nothing is sent.
    pub fn request(&self, action: Action) -> Request {
        let data = match action {
            Action::Create(mark) => {
                Staked::createGameCall { mark: mark.letter().into() }.abi_encode()
            }
            Action::Join(creator) => Staked::joinGameCall { creator }.abi_encode(),
            Action::Play { creator, cell } => Staked::playCall { creator, cell }.abi_encode(),
            Action::Claim(creator) => Staked::claimWinCall { creator }.abi_encode(),
            Action::Cancel => Staked::cancelGameCall {}.abi_encode(),
            Action::Withdraw { to } => Staked::withdrawCall { to }.abi_encode(),
            Action::WithdrawFees { to } => Staked::withdrawFeesCall { to }.abi_encode(),
        };
        let is_staked = matches!(action, Action::Create(_) | Action::Join(_));
        let value = if is_staked { self.terms.stake } else { Ether::ZERO };
        Request { to: Some(self.address), value, data: data.into() }
    }

    /// The creator's latest game, as of `block` or else of now.
    pub async fn game(&self, creator: Address, block: Option<u64>) -> Result<Option<Game>> {
        let stored = view(&self.node, self.address, Staked::gamesCall { creator }, block).await?;
        Ok(Game::decode(creator, &stored))
    }

    /// The creator's first game to end in these blocks. A later game may have replaced it in storage.
    pub async fn ending(&self, creator: Address, from: u64, to: u64) -> Result<Option<Game>> {
        let endings = self.events::<Staked::GameEnded>(Some(creator), from, to).await?;
        Ok(endings.first().and_then(|ending| Game::decode(creator, &ending.game)))
    }

    /// The games that are open or in play, in the order of their creators' addresses.
    pub async fn live_games(&self) -> Result<Vec<Game>> {
        let (from, to) = (self.first_block, self.node.height().await?);
        let created = self.events::<Staked::GameCreated>(None, from, to).await?;
        let mut games = Vec::new();
        for creator in created.iter().map(|event| event.creator).collect::<BTreeSet<_>>() {
            games.extend(self.game(creator, None).await?.filter(Game::is_live));
        }
        Ok(games)
    }

    /// The payments that `player` rejected and has not withdrawn.
    pub async fn credit(&self, player: Address) -> Result<Ether> {
        view(&self.node, self.address, Staked::creditsCall { player }, None).await.map(Ether)
    }

    /// What the owner has earned and not withdrawn.
    pub async fn fees(&self) -> Result<Ether> {
        view(&self.node, self.address, Staked::feesCall {}, None).await.map(Ether)
    }

    async fn events<E: SolEvent>(
        &self,
        creator: Option<Address>,
        mut from: u64,
        last: u64,
    ) -> Result<Vec<E>> {
        let topics = [Some(E::SIGNATURE_HASH), creator.map(|creator| creator.into_word())];
        let topics: Vec<_> = topics.iter().flatten().map(B256::to_string).collect();
        let (mut events, mut span) = (Vec::new(), last.saturating_sub(from));
        while from <= last {
            let to = last.min(from.saturating_add(span));
            let filter = json!([{
                "address": self.address.to_string(),
                "topics": topics,
                "fromBlock": format!("{from:#x}"),
                "toBlock": format!("{to:#x}"),
            }]);
            match self.node.ask("eth_getLogs", filter).await {
                // Hosted nodes limit the blocks of one search, and each to its own figure.
                Err(Error::Refused { .. }) if span > 0 => span /= 2,
                logs => {
                    events.extend(decode_logs(&logs?));
                    let Some(next) = to.checked_add(1) else { break };
                    from = next;
                }
            }
        }
        Ok(events)
    }
}

async fn view<C: SolCall>(
    node: &Node,
    to: Address,
    call: C,
    block: Option<u64>,
) -> Result<C::Return> {
    let call = json!({"to": to.to_string(), "data": hex::encode_prefixed(call.abi_encode())});
    let block = block.map_or("latest".into(), |block| format!("{block:#x}"));
    let output: Bytes = node.get("eth_call", json!([call, block])).await?;
    C::abi_decode_returns(&output).map_err(|_| nonsense("eth_call"))
}

/// The events of one type among a node's logs.
pub(crate) fn decode_logs<E: SolEvent>(logs: &Value) -> impl Iterator<Item = E> {
    logs.as_array().into_iter().flatten().filter_map(|log| {
        let topics = log["topics"].as_array()?.iter().map(|topic| parse("", topic).ok());
        let log = LogData::new(topics.collect::<Option<_>>()?, parse("", &log["data"]).ok()?)?;
        E::decode_log_data(&log).ok()
    })
}
