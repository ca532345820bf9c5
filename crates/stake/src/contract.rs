//! Reading a deployed contract, and wording requests to it.

use std::sync::Arc;
use std::time::Duration;

use alloy_primitives::{Address, B256, Bytes, U256, hex};
use alloy_sol_types::{SolCall, SolEvent, SolValue};
use serde_json::{Value, json};

use crate::abi::{BYTECODE, RUNTIME, Staked};
use crate::error::{Error, Result};
use crate::logs::{Filter, Log, LogReader};
use crate::node::{nonsense, parse};
use crate::{Ether, Findings, Game, Listing, Mark, Node};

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
    first_block: U256,
    pub(crate) logs: Arc<LogReader>,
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
        node.pace.set_clock(move_timeout);
        let logs = Arc::new(LogReader::new(node.clone(), address));
        Ok(Contract { node, address, terms, first_block, logs })
    }

    /// Whether the code at the address is, byte for byte, what Parlor deploys for these terms.
    pub async fn has_our_code(&self) -> Result<bool> {
        let Terms { owner, stake, move_timeout, .. } = self.terms;
        let values = [
            ("<owner>", owner.into_word()),
            ("<stake>", stake.0.into()),
            ("<fee>", (stake.0 / U256::from(10)).into()),
            ("<moveTimeout>", U256::from(move_timeout.as_secs()).into()),
            ("<firstBlock>", self.first_block.into()),
        ];
        let mut ours = RUNTIME.trim().to_owned();
        for (placeholder, value) in values {
            ours = ours.replace(placeholder, &hex::encode(value));
        }
        Ok(self.code(None).await?.to_string() == ours)
    }

    /// A name for this deployment, which differs even on a local chain that was started again.
    pub async fn fingerprint(&self) -> Result<String> {
        let first = self.node.block("earliest").await?;
        let first: B256 = parse("eth_getBlockByNumber", &first["hash"])?;
        Ok(format!("{}-{first:x}-{:x}", self.node.chain(), self.address))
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
        self.logs.first(&endings_of(creator), from..=to, ended_game).await
    }

    /// The games that are open or in play, in the order of their creators' addresses.
    pub async fn live_games(&self) -> Result<Vec<Game>> {
        let mut listing = Listing::begin(self, Findings::default()).await?;
        while listing.advance().await? {}
        Ok(listing.games())
    }

    /// The payments that `player` rejected and has not withdrawn.
    pub async fn credit(&self, player: Address) -> Result<Ether> {
        self.credit_in(player, None).await
    }

    pub(crate) async fn credit_in(&self, player: Address, block: Option<u64>) -> Result<Ether> {
        view(&self.node, self.address, Staked::creditsCall { player }, block).await.map(Ether)
    }

    /// What the owner has earned and not withdrawn.
    pub async fn fees(&self) -> Result<Ether> {
        view(&self.node, self.address, Staked::feesCall {}, None).await.map(Ether)
    }

    /// The stakes and credits that it held in `block`.
    pub(crate) async fn held_for_players(&self, block: u64) -> Result<U256> {
        let params = json!([self.address.to_string(), tag(Some(block))]);
        let balance: U256 = self.node.get("eth_getBalance", params).await?;
        let fees = view(&self.node, self.address, Staked::feesCall {}, Some(block)).await?;
        Ok(balance.saturating_sub(fees))
    }

    /// Whether it is known not to have existed in `block`. A node with no archive cannot say.
    pub(crate) async fn is_absent_in(&self, block: u64) -> bool {
        self.code(Some(block)).await.is_ok_and(|code| code.is_empty())
    }

    async fn code(&self, block: Option<u64>) -> Result<Bytes> {
        self.node.get("eth_getCode", json!([self.address.to_string(), tag(block)])).await
    }
}

async fn view<C: SolCall>(
    node: &Node,
    to: Address,
    call: C,
    block: Option<u64>,
) -> Result<C::Return> {
    let call = json!({"to": to.to_string(), "data": hex::encode_prefixed(call.abi_encode())});
    let output: Bytes = node.get("eth_call", json!([call, tag(block)])).await?;
    C::abi_decode_returns(&output).map_err(|_| nonsense("eth_call"))
}

fn tag(block: Option<u64>) -> String {
    block.map_or("latest".into(), |block| format!("{block:#x}"))
}

pub(crate) fn endings_of(creator: Address) -> Filter<'static> {
    Filter { signatures: &[Staked::GameEnded::SIGNATURE_HASH], account: Some(creator) }
}

/// The game whose end this log tells.
pub(crate) fn ended_game(log: &Log) -> Option<Game> {
    let ending = log.decode::<Staked::GameEnded>()?;
    Game::decode(ending.creator, &ending.game)
}
