//! What follows from a game's end, and what is read from that: tallies, ratings, a player's history.

mod corrections;
mod ending;
mod history;
mod outcome;
mod profile;
pub(crate) mod queries;
mod rating_log;
mod ratings;
mod rerating;
mod tallies;

pub(crate) use corrections::{discount, hand_over};
pub(crate) use ending::{next_game, record};
pub(crate) use history::HistoryFilter;

use crate::store::Store;

pub(crate) struct Results {
    store: Store,
}

impl Results {
    pub(crate) fn new(store: Store) -> Results {
        Results { store }
    }
}
