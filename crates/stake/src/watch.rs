//! One game, followed to its end through reorganisations.
//!
//! Storage holds only a creator's latest game, and after a reorganisation perhaps an earlier one. So
//! storage says how a live game stands, and only the game's own `GameEnded` event says that it is over.

use std::time::{Duration, Instant};

use alloy_primitives::{Address, B256};

use crate::contract::{ended_game, endings_of};
use crate::delivery::{Delivery, Standing};
use crate::error::{Error, Result};
use crate::finality::Confirmations;
use crate::logs::{Log, Place};
use crate::node::parse_number;
use crate::receipt::Mined;
use crate::transaction::Signed;
use crate::{Contract, Finality, Game, Phase, Receipt, Revert};

/// A search for the ending begins at least this far before the game was last seen live.
const LEAST_MARGIN: u64 = 12;
/// A stake that left the chain is not sent again while the contract would refuse it, since the
/// transactions before it may come back. After this long it is, so that it cannot count later.
const TIME_FOR_OTHERS: Duration = Duration::from_secs(60);
/// While nothing happens, one request in this many reads the chain's time.
const PAUSES_BETWEEN_CLOCKS: u32 = 4;
/// As in a delivery, one node's word is not enough to give a stake up for.
const DOUBTS_TO_GIVE_UP: u32 = 4;

/// What one look at the chain shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Sight {
    /// The game is open or in play.
    Live(Game),
    /// The game has ended, in a block that may yet be replaced.
    Ending(Game),
    /// The game has ended for good.
    Ended(Game),
    /// The chain has lost the game, or the player's place in it. Look again.
    Missing,
}

/// What tells the game from its creator's others.
enum Origin {
    /// The player's own transaction, which created or joined it.
    Stake(Signed),
    /// A place before which its creator's earlier games had all ended.
    After(Place),
}

/// Follows one game for one of its players.
pub struct Watch<'a> {
    contract: &'a Contract,
    creator: Address,
    player: Address,
    origin: Origin,
    confirmations: Confirmations,
    margin: u64,
    /// The game as the last look saw it, if that was live.
    live: Option<Game>,
    /// A block in which the game was seen live.
    live_in: u64,
    /// A block that the chain is known to have reached.
    height: u64,
    changed_at: Instant,
    pauses: u32,
    doubts: u32,
    /// The chain's time, and when it was read.
    clock: Option<(u64, Instant)>,
}

impl<'a> Watch<'a> {
    /// Follows the game of `creator` that this transaction created or joined.
    pub fn of_stake(
        contract: &'a Contract,
        creator: Address,
        stake: &Receipt,
        finality: Finality,
    ) -> Watch<'a> {
        let origin = Origin::Stake(stake.signed.clone());
        Watch::new(contract, creator, stake.signed.sender, origin, stake.block, finality)
    }

    /// Follows the game that `creator` has now. It fails unless that is live, with `player` in it.
    pub async fn of_live_game(
        contract: &'a Contract,
        creator: Address,
        player: Address,
        finality: Finality,
    ) -> Result<Watch<'a>> {
        let height = contract.node().height().await?;
        match contract.game(creator, Some(height)).await? {
            None => return Err(Error::Reverted(Revert::NoSuchGame)),
            Some(game) if !game.is_live() => return Err(Error::Reverted(Revert::GameOver)),
            Some(game) if game.seat_of(player).is_none() => {
                return Err(Error::Reverted(Revert::NotAPlayer));
            }
            Some(_) => {}
        }
        // A reorganisation may put this game's end in a block of a number that has passed.
        let from = height.saturating_sub(margin(finality));
        let mut after = Place { block: from, index: 0 };
        let note = |log: &Log| {
            after = log.place;
            None::<()>
        };
        contract.logs.first(&endings_of(creator), from..=height, note).await?;
        Ok(Watch::new(contract, creator, player, Origin::After(after), height, finality))
    }

    fn new(
        contract: &'a Contract,
        creator: Address,
        player: Address,
        origin: Origin,
        height: u64,
        finality: Finality,
    ) -> Watch<'a> {
        Watch {
            contract,
            creator,
            player,
            origin,
            confirmations: Confirmations::new(finality),
            margin: margin(finality),
            live: None,
            live_in: height,
            height,
            changed_at: Instant::now(),
            pauses: 0,
            doubts: 0,
            clock: None,
        }
    }

    /// Looks at the chain, which takes one request if the game has not changed.
    ///
    /// It sends the player's stake again if a reorganisation has dropped it. It fails with
    /// [`Error::Failed`] or [`Error::Replaced`] if that stake has come to nothing for good.
    pub async fn look(&mut self) -> Result<Sight> {
        let stored = self.contract.game(self.creator, None).await?;
        let ours = stored.clone().filter(|it| it.is_live() && it.seat_of(self.player).is_some());
        if let (Some(game), Some(known)) = (&ours, &self.live)
            && is_same(game, known)
        {
            self.live_in = self.height;
            return Ok(Sight::Live(known.clone()));
        }
        let before = self.live.take();
        if before.is_some() {
            self.changed_at = Instant::now();
            self.contract.node().pace.set_deadline(None);
        }

        // The height comes first, so that what is read next is of a chain at least that long.
        self.height = self.contract.node().height().await?;
        let Some((after, origin_block)) = self.locate(stored.as_ref()).await? else {
            return Ok(Sight::Missing);
        };
        // The usual change is one more move, and a search would only use up the clock.
        let is_sequel = ours.as_ref().zip(before).is_some_and(|(now, was)| follows(now, &was));
        let ending = if is_sequel { None } else { self.find_ending(after).await? };
        let Some((place, game)) = ending else {
            let Some(game) = ours else { return Ok(Sight::Missing) };
            self.live = Some(game.clone());
            return Ok(Sight::Live(game));
        };
        if !self.confirmations.suffice(place.block, self.height) {
            return Ok(Sight::Ending(game));
        }
        // Had the chain changed between the two requests, that could be an earlier game's end.
        if self.locate(stored.as_ref()).await? != Some((after, origin_block)) {
            return Ok(Sight::Missing);
        }
        Ok(Sight::Ended(game))
    }

    /// The seconds left for the move that is due, by the chain's time; `None` once it is late.
    ///
    /// On the player's own turn, no later pause takes more than a small share of them.
    pub async fn seconds_left(&mut self, game: &Game) -> Result<Option<u64>> {
        let Phase::Playing { turn, deadline } = game.phase else { return Ok(None) };
        let is_own_turn = game.player(turn) == Some(self.player);
        let guess = self.clock.map(|(time, at)| time.saturating_add(at.elapsed().as_secs()));
        let now = match guess {
            Some(now) if now <= deadline && !is_own_turn => now,
            _ => self.read_clock().await?,
        };
        let left = deadline.checked_sub(now);
        let due = left.and_then(|left| Instant::now().checked_add(Duration::from_secs(left)));
        self.contract.node().pace.set_deadline(due.filter(|_| is_own_turn));
        Ok(left)
    }

    /// Waits until the next look, in proportion to the game's clock.
    pub async fn pause(&mut self) {
        self.sleep().await;
        self.pauses += 1;
        if self.live.is_some() && self.pauses.is_multiple_of(PAUSES_BETWEEN_CLOCKS) {
            // The next look reports a node in trouble.
            let _ = self.read_clock().await;
            self.sleep().await;
        }
    }

    async fn sleep(&self) {
        let pace = &self.contract.node().pace;
        let pause = match self.live {
            Some(_) => pace.between_looks(self.changed_at.elapsed()),
            None => pace.while_unsettled(self.changed_at.elapsed()),
        };
        tokio::time::sleep(pause).await;
    }

    async fn read_clock(&mut self) -> Result<u64> {
        let block = self.contract.node().newest_block().await?;
        let now = parse_number("eth_getBlockByNumber", &block["timestamp"])?;
        self.clock = Some((now, Instant::now()));
        // A pending block is one ahead, and may have no number.
        if let Ok(number) = parse_number("", &block["number"]) {
            self.height = number.saturating_sub(1);
        }
        Ok(now)
    }

    /// The place after which the game's ending must lie, and the hash of the stake's block.
    async fn locate(&mut self, stored: Option<&Game>) -> Result<Option<(Place, B256)>> {
        let stake = match &self.origin {
            Origin::After(place) => return Ok(Some((*place, B256::ZERO))),
            Origin::Stake(stake) => stake,
        };
        let node = self.contract.node();
        match Mined::find(node, stake.hash).await? {
            Some(mined) if mined.succeeded => return Ok(Some((mined.place(), mined.block_hash))),
            Some(mined) if self.confirmations.suffice(mined.block, self.height) => {
                return Err(Error::Failed(stake.hash));
            }
            Some(_) => return Ok(None),
            None => {}
        }
        let would_succeed = if self.player == self.creator {
            !stored.is_some_and(Game::is_live)
        } else {
            stored.is_some_and(|game| game.phase == Phase::Open)
        };
        if would_succeed || self.changed_at.elapsed() > TIME_FOR_OTHERS {
            let is_displaced =
                Delivery::new(node, stake).keep_alive().await? == Standing::Displaced;
            self.doubts = if is_displaced { self.doubts + 1 } else { 0 };
        }
        if self.doubts > DOUBTS_TO_GIVE_UP { Err(Error::Replaced(stake.hash)) } else { Ok(None) }
    }

    async fn find_ending(&self, after: Place) -> Result<Option<(Place, Game)>> {
        let from = after.block.max(self.live_in.saturating_sub(self.margin));
        let own_ending = |log: &Log| {
            let game = ended_game(log).filter(|game| game.seat_of(self.player).is_some())?;
            (log.place > after).then_some((log.place, game))
        };
        self.contract.logs.first(&endings_of(self.creator), from..=self.height, own_ending).await
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.contract.node().pace.set_deadline(None);
    }
}

fn margin(finality: Finality) -> u64 {
    finality.confirmations().max(LEAST_MARGIN)
}

fn is_same(one: &Game, other: &Game) -> bool {
    (one.opponent, one.marks, &one.cells, &one.phase)
        == (other.opponent, other.marks, &other.cells, &other.phase)
}

/// Whether `later` is `earlier` after somebody joined or moved.
fn follows(later: &Game, earlier: &Game) -> bool {
    let has_same_players = earlier.opponent.is_none() || earlier.opponent == later.opponent;
    has_same_players && later.marks == earlier.marks && later.cells.starts_with(&earlier.cells)
}
