//! How much one address or player may ask for. docs/operations.md states each figure.

mod address;
mod guesses;
mod queries;
mod sockets;

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use address::Address;
pub(crate) use guesses::{Guess, GuessLimiter};
use parking_lot::Mutex;
pub(crate) use sockets::{SocketLimiter, SocketPermit};

use crate::health::Health;
use crate::problem::{Problem, Result};
use crate::store::Store;

/// Past this many allowances all are forgotten, which bounds their memory.
const MOST_REMEMBERED: usize = 500_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Limit {
    /// By address: all but moves. A class of polling bots stays below it.
    Requests,
    /// By address: new guests and accounts, enough for a school.
    Players,
    /// By player: new lobbies, starts, bots and boards.
    Creations,
    /// By address: positions searched.
    Analysis,
    /// By address.
    Uploads,
    /// By address.
    Reports,
    /// By player: downloads of all their data.
    Exports,
}

struct Rate {
    /// What is counted, in words for the refusal.
    what: &'static str,
    /// How many may come at once.
    burst: u32,
    per_hour: u32,
}

impl Limit {
    fn rate(self) -> Rate {
        const ONE_A_SECOND: u32 = 3600;
        let (what, burst, per_hour) = match self {
            Limit::Requests => ("requests", 50_000, 10_000 * ONE_A_SECOND),
            Limit::Players => ("new players from this address", 400, 2 * ONE_A_SECOND),
            Limit::Creations => ("new lobbies and games", 120, ONE_A_SECOND),
            Limit::Analysis => ("requests for analysis", 3_000, 10 * ONE_A_SECOND),
            Limit::Uploads => ("uploads", 120, ONE_A_SECOND),
            Limit::Reports => ("reports", 60, 60),
            Limit::Exports => ("downloads of your data", 5, 12),
        };
        Rate { what, burst, per_hour }
    }
}

pub(crate) struct Limits {
    pub(crate) guesses: GuessLimiter,
    pub(crate) sockets: SocketLimiter,
    are_on: bool,
    hasher: RandomState,
    /// When each allowance will be whole again.
    whole_at: Mutex<HashMap<(Limit, u64), Instant>>,
}

impl Limits {
    pub(crate) fn new(store: Store, health: Arc<Health>, are_on: bool) -> Limits {
        Limits {
            guesses: GuessLimiter::new(store, are_on),
            sockets: SocketLimiter::new(are_on, health),
            are_on,
            hasher: RandomState::new(),
            whole_at: Mutex::default(),
        }
    }

    pub(crate) fn are_on(&self) -> bool {
        self.are_on
    }

    pub(crate) fn spend(&self, limit: Limit, spender: impl Hash) -> Result<()> {
        if !self.are_on {
            return Ok(());
        }
        let rate = limit.rate();
        let cost = Duration::from_hours(1) / rate.per_hour;
        let most_debt = cost * rate.burst;
        let now = Instant::now();
        let mut allowances = self.whole_at.lock();
        if allowances.len() >= MOST_REMEMBERED {
            allowances.clear();
        }
        let whole_at = allowances.entry((limit, self.hasher.hash_one(spender))).or_insert(now);
        let debt = whole_at.saturating_duration_since(now) + cost;
        if debt > most_debt {
            return Err(Problem::too_many(rate.what, debt - most_debt));
        }
        *whole_at = now + debt;
        Ok(())
    }

    pub(crate) async fn forget_the_idle(&self) -> Result<()> {
        let now = Instant::now();
        self.whole_at.lock().retain(|_, whole_at| *whole_at > now);
        self.guesses.forget_the_old().await
    }
}
