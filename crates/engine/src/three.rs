//! House players for the Game of Three, where just one move is ever right.

use parlor_rules::games::three::{Move, Three};
use rand::RngExt;

use crate::Level;
use crate::budget::Random;

pub(crate) fn choose(game: &Three, level: Level, rng: &mut Random) -> Option<Move> {
    let slips = match level {
        Level::Easy => 0.15,
        Level::Medium => 0.03,
        _ => 0.0,
    };
    let miscount = if rng.random_bool(slips) { rng.random_range(1..=2) } else { 0 };
    Some(right_move(game.number()? + miscount))
}

pub(crate) fn right_move(number: u64) -> Move {
    Move::Add([0, -1, 1][(number % 3) as usize])
}

/// Whether the player who is handed `number` is the one who reaches 1.
pub(crate) fn mover_wins(number: u64) -> bool {
    number > 1 && !mover_wins((number + 1) / 3)
}
