//! What the engine must know of a kind of game.

use std::time::Instant;

use parlor_rules::Position;

use crate::budget::Random;
use crate::uttt::search::tree::Tree;
use crate::{Level, Outlook, Unit};

/// What one house player keeps from move to move.
#[derive(Debug)]
pub(crate) struct Mind {
    pub(crate) level: Level,
    /// Its searches end after a count of iterations, and not by the clock.
    pub(crate) is_fixed: bool,
    pub(crate) rng: Random,
    pub(crate) tree: Option<Tree>,
}

/// All that the engine knows of one kind of game.
pub(crate) trait Expert {
    /// A seat is to move, and the level is above random.
    fn choose(&self, position: &Position, mind: &mut Mind, deadline: Instant) -> Option<String>;

    fn outlook(&self, position: &Position) -> Outlook;

    fn unit(&self) -> Unit {
        Unit::Chances
    }

    /// How much of an estimated loss may be the estimate's own error, and is not graded.
    fn margin_of_error(&self) -> f64 {
        0.0
    }

    /// Builds whatever table the first move would have to.
    fn prepare(&self, _level: Level) {}

    /// Solves a game for one afresh, and returns the expected score of optimal play.
    fn solve(&self) -> Option<f64> {
        None
    }
}
