//! How much one address or player may ask for. docs/operations.md states each figure.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

use parking_lot::Mutex;

use crate::ids;
use crate::problem::{Problem, Result};
use crate::store::{Store, sql};
use crate::time::{self, MINUTE, SECOND};

const MOST_SOCKETS: usize = 100_000;
const MOST_SOCKETS_AN_ADDRESS: usize = 2_000;
const MOST_REMEMBERED: usize = 500_000;

/// Where a request comes from. One IPv6 customer holds a whole /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address(IpAddr);

impl From<IpAddr> for Address {
    fn from(address: IpAddr) -> Address {
        Address(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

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
}

impl Limit {
    /// What it counts, how many may come at once, and how many microseconds earn another.
    fn terms(self) -> (&'static str, i64, i64) {
        match self {
            Limit::Requests => ("requests", 50_000, 100),
            Limit::Players => ("new players from this address", 400, 500_000),
            Limit::Creations => ("new lobbies and games", 120, 1_000_000),
            Limit::Analysis => ("requests for analysis", 3_000, 100_000),
            Limit::Uploads => ("uploads", 120, 1_000_000),
        }
    }
}

/// Something that must not be found by trial.
pub(crate) struct Guess {
    what: &'static str,
    subject: String,
    most_a_minute: u32,
}

impl Guess {
    pub(crate) fn code(address: Address) -> Guess {
        Guess { what: "wrong codes", subject: format!("code {}", address.0), most_a_minute: 120 }
    }

    /// Counted by address too, so that nobody elsewhere can lock an owner out.
    pub(crate) fn password(address: Address, account: &str) -> [Guess; 2] {
        let guess =
            |subject, most_a_minute| Guess { what: "wrong passwords", subject, most_a_minute };
        [
            guess(ids::hash(&format!("{} {account}", address.0)), 8),
            guess(format!("password {}", address.0), 120),
        ]
    }
}

pub(crate) struct Limits {
    are_on: bool,
    hasher: RandomState,
    /// When each allowance will be whole again, in microseconds.
    whole_at: Mutex<HashMap<(Limit, u64), i64>>,
    barred_until: Mutex<HashMap<String, i64>>,
    sockets: Arc<Mutex<Sockets>>,
}

#[derive(Default)]
struct Sockets {
    total: usize,
    by_address: HashMap<Address, usize>,
}

/// Counts one socket for as long as it is kept.
pub(crate) struct Admission(Arc<Mutex<Sockets>>, Address);

impl Limits {
    pub(crate) fn new(are_on: bool) -> Limits {
        Limits {
            are_on,
            hasher: RandomState::new(),
            whole_at: Mutex::default(),
            barred_until: Mutex::default(),
            sockets: Arc::default(),
        }
    }

    pub(crate) fn are_on(&self) -> bool {
        self.are_on
    }

    pub(crate) fn spend(&self, limit: Limit, spender: impl Hash) -> Result<()> {
        if !self.are_on {
            return Ok(());
        }
        let ((what, burst, cost), now) = (limit.terms(), time::now_micros());
        let mut allowances = self.whole_at.lock();
        if allowances.len() >= MOST_REMEMBERED {
            allowances.clear();
        }
        let whole_at = allowances.entry((limit, self.hasher.hash_one(spender))).or_default();
        let debt = (*whole_at - now).max(0) + cost;
        if debt > burst * cost {
            return Err(Problem::too_many(what, (debt - burst * cost) / 1000));
        }
        *whole_at = now + debt;
        Ok(())
    }

    /// Refuses even a right guess from someone who has made too many wrong ones.
    pub(crate) fn allow(&self, guess: &Guess) -> Result<()> {
        match self.barred_until.lock().get(&guess.subject).map(|until| until - time::now()) {
            Some(wait) if wait > 0 => Err(Problem::too_many(guess.what, wait)),
            _ => Ok(()),
        }
    }

    /// The count is in the database, so more nodes do not mean more guesses.
    pub(crate) async fn note_wrong(&self, store: &Store, guess: &Guess) -> Result<()> {
        if !self.are_on {
            return Ok(());
        }
        let count = sql!(
            "INSERT INTO guesses (subject, count, ends_at) VALUES ($1, 1, $3) ON CONFLICT (subject) DO UPDATE
            SET count = CASE WHEN guesses.ends_at < $2 THEN 1 ELSE guesses.count + 1 END,
                ends_at = CASE WHEN guesses.ends_at < $2 THEN $3 ELSE guesses.ends_at END
            RETURNING count, ends_at",
            guess.subject,
            time::now(),
            time::now() + MINUTE
        );
        let (count, ends_at): (u32, i64) = count.one(&mut *store.write().await?).await?;
        if count >= guess.most_a_minute {
            self.barred_until.lock().insert(guess.subject.clone(), ends_at);
        }
        Ok(())
    }

    pub(crate) fn admit_socket(&self, address: Address) -> Result<Admission> {
        let mut sockets = self.sockets.lock();
        let theirs = sockets.by_address.get(&address).copied().unwrap_or(0);
        if sockets.total >= MOST_SOCKETS || self.are_on && theirs >= MOST_SOCKETS_AN_ADDRESS {
            return Err(Problem::too_many("open sockets", 10 * SECOND));
        }
        sockets.total += 1;
        sockets.by_address.insert(address, theirs + 1);
        Ok(Admission(self.sockets.clone(), address))
    }

    pub(crate) fn open_sockets(&self) -> usize {
        self.sockets.lock().total
    }

    pub(crate) fn forget_the_idle(&self, now: i64) {
        self.whole_at.lock().retain(|_, whole_at| *whole_at > now * 1000);
        self.barred_until.lock().retain(|_, until| *until > now);
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        let mut sockets = self.0.lock();
        sockets.total -= 1;
        if let Some(count) = sockets.by_address.remove(&self.1).filter(|&count| count > 1) {
            sockets.by_address.insert(self.1, count - 1);
        }
    }
}
