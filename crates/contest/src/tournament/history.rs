//! All that a tournament's table depends on.

use std::collections::HashMap;

use super::{Pairing, Played};
use crate::Series;

/// A tournament's matches, finished or not, and who has left it.
#[derive(Clone, Debug, Default)]
pub struct History {
    pub(super) played: Vec<Played>,
    pub(super) unfinished: Vec<Pairing>,
    pub(super) withdrawn: Vec<usize>,
    /// For each player who has had a game, whether they have turned up for any.
    turnout: HashMap<usize, bool>,
}

impl History {
    /// No matches yet, in a tournament that these players have left.
    pub fn new(withdrawn: &[usize]) -> History {
        History { withdrawn: withdrawn.to_vec(), ..History::default() }
    }

    pub(super) fn of_results(played: &[Played], withdrawn: &[usize]) -> History {
        History { played: played.to_vec(), ..History::new(withdrawn) }
    }

    /// Adds a match of two, with its tally. One that is not over counts for nothing, except that
    /// its players have no bye.
    pub fn add(&mut self, pairing: Pairing, series: &Series) {
        let (true, &[first, second]) = (series.is_over(), series.wins()) else {
            return self.unfinished.push(pairing);
        };
        self.played.push(Played {
            pairing,
            wins: [first, second],
            draws: series.draws(),
            winner: series.winner(),
        });
        if series.played() > 0 {
            for (side, player) in pairing.players.into_iter().enumerate() {
                *self.turnout.entry(player).or_default() |= !series.was_absent(side);
            }
        }
    }

    /// The finished matches.
    pub fn played(&self) -> &[Played] {
        &self.played
    }

    pub(super) fn is_absent(&self, player: usize) -> bool {
        self.turnout.get(&player) == Some(&false)
    }
}
