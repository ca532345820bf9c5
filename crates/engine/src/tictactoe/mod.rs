//! House players for tic-tac-toe.

mod easy;
pub(crate) mod solver;

use parlor_rules::games::tictactoe::{Cell, TicTacToe};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::Level;
use crate::budget::Random;
use solver::Solver;

/// How often the medium player finds a best move; otherwise it plays as the easy one.
const MEDIUM_ACCURACY: f64 = 0.7;

pub(crate) fn choose(game: &TicTacToe, level: Level, rng: &mut Random) -> Option<Cell> {
    let is_exact =
        level == Level::Hard || level == Level::Medium && rng.random_bool(MEDIUM_ACCURACY);
    let index = if is_exact {
        Solver::new(game).best_move(game, rng)?.0
    } else if game.size() == 3 {
        *easy::best_by_weighted_sum(game).choose(rng)?
    } else {
        easy::careless(game, rng)?
    };
    Some(game.cell(index))
}
