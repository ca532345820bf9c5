//! Exactly optimal solitaire Yahtzee.

mod hands;
mod table;
mod turn;

use parlor_rules::games::yahtzee::{Move, Yahtzee};
use rand::RngExt;

pub(crate) use table::Table;
pub(crate) use turn::{expected_total, valued_moves};

use crate::Level;
use crate::budget::Random;

pub(crate) fn choose(game: &Yahtzee, level: Level, rng: &mut Random) -> Option<Move> {
    // The lower levels misjudge each move by up to this many points.
    let blur = match level {
        Level::Hard => 0.0,
        Level::Medium => 8.0,
        _ => 18.0,
    };
    let judged = valued_moves(game)
        .into_iter()
        .map(|(next, value)| (next, value + blur * rng.random::<f64>()));
    // Of equal moves the first is kept, so a box is scored before dice are thrown for nothing.
    judged
        .reduce(|best, other| if other.1 > best.1 + 1e-9 { other } else { best })
        .map(|(next, _)| next)
}
