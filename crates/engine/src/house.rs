//! The built-in players.

use std::time::{Duration, Instant};

use parlor_rules::{Position, Ruleset};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::Level;
use crate::budget::Random;
use crate::expert::Mind;
use crate::experts::expert;

/// A built-in player for every ruleset. Keep one for a whole game, and it reuses its search.
///
/// ```
/// use parlor_engine::{House, Level};
/// use parlor_rules::{Position, Ruleset};
///
/// let position = Position::from_moves(Ruleset::TicTacToe, 2, ["0,0", "1,1", "0,1"])?;
/// let reply = House::new(Level::Hard, 7).choose(&position, std::time::Duration::from_secs(1));
/// assert_eq!(reply.as_deref(), Some("0,2"));
/// # Ok::<(), parlor_rules::RulesError>(())
/// ```
#[derive(Debug)]
pub struct House {
    mind: Mind,
}

impl House {
    /// A player of this level, whose random choices follow from `seed`.
    pub fn new(level: Level, seed: u64) -> House {
        House { mind: Mind { level, rng: Random::seed_from_u64(seed), tree: None } }
    }

    /// Chooses a move for the seat to move, if one is. A search ends within `limit`; the exact
    /// players of tic-tac-toe and Yahtzee take the few milliseconds that they need. In a hidden game
    /// it uses only what that seat may know.
    pub fn choose(&mut self, position: &Position, limit: Duration) -> Option<String> {
        position.turn().seat()?;
        let deadline = Instant::now() + limit.min(Duration::from_secs(60)).mul_f32(0.95);
        match self.mind.level {
            Level::Random => position.legal().choose(&mut self.mind.rng).cloned(),
            _ => expert(position.ruleset()).choose(position, &mut self.mind, deadline),
        }
    }
}

/// Builds whatever table the first move of such a player would have to.
pub fn prepare(ruleset: Ruleset, level: Level) {
    if level != Level::Random {
        expert(ruleset).prepare();
    }
}

/// Solves a Yahtzee ruleset afresh and returns the expected score of optimal solitaire play.
pub fn solve(ruleset: Ruleset) -> Option<f64> {
    expert(ruleset).solve()
}
