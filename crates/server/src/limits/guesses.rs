//! Wrong codes and passwords. The count is in the database, so more nodes do not mean more guesses.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;

use super::address::Address;
use super::queries;
use crate::ids;
use crate::problem::{Problem, Result};
use crate::store::Store;
use crate::time::Timestamp;

const WINDOW: Duration = Duration::from_mins(1);

/// Something that must not be found by trial.
pub(crate) struct Guess {
    what: &'static str,
    subject: String,
    most_a_minute: u32,
}

impl Guess {
    pub(crate) fn code(address: Address) -> Guess {
        Guess { what: "wrong codes", subject: format!("code {address}"), most_a_minute: 120 }
    }

    /// Counted by address too, so that nobody elsewhere can lock an owner out.
    pub(crate) fn password(address: Address, account: &str) -> [Guess; 2] {
        let what = "wrong passwords";
        [
            Guess { what, subject: ids::hash(format!("{address} {account}")), most_a_minute: 8 },
            Guess { what, subject: format!("password {address}"), most_a_minute: 120 },
        ]
    }
}

pub(crate) struct GuessLimiter {
    store: Store,
    is_on: bool,
    barred_until: Mutex<HashMap<String, Timestamp>>,
}

impl GuessLimiter {
    pub(super) fn new(store: Store, is_on: bool) -> GuessLimiter {
        GuessLimiter { store, is_on, barred_until: Mutex::default() }
    }

    /// Refuses even a right guess from someone who has made too many wrong ones.
    pub(crate) fn allow(&self, guess: &Guess) -> Result<()> {
        let now = Timestamp::now();
        match self.barred_until.lock().get(&guess.subject) {
            Some(&until) if until > now => Err(Problem::too_many(guess.what, until.since(now))),
            _ => Ok(()),
        }
    }

    pub(crate) async fn note_wrong(&self, guess: &Guess) -> Result<()> {
        if !self.is_on {
            return Ok(());
        }
        let mut db = self.store.write().await?;
        let now = Timestamp::now();
        let window = queries::count_guess(&mut db, &guess.subject, now, now + WINDOW).await?;
        if window.guesses >= guess.most_a_minute {
            self.barred_until.lock().insert(guess.subject.clone(), window.ends_at);
        }
        Ok(())
    }

    pub(super) async fn forget_the_old(&self) -> Result<()> {
        let now = Timestamp::now();
        self.barred_until.lock().retain(|_, until| *until > now);
        Ok(queries::delete_ended(&mut self.store.write().await?, now).await?)
    }
}
