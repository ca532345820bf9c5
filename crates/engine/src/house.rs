//! The built-in players.

use std::time::{Duration, Instant};

use parlor_rules::{Position, Ruleset};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::Level;
use crate::budget::Random;
use crate::expert::Mind;
use crate::experts::expert;

const LONGEST_SEARCH: Duration = Duration::from_secs(60);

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
    /// Goes up whenever any level of [`House::fixed`] comes to choose other moves.
    pub const VERSION: u32 = 2;

    /// A player of this level, whose random choices follow from `seed`.
    pub fn new(level: Level, seed: u64) -> House {
        House {
            mind: Mind { level, is_fixed: false, rng: Random::seed_from_u64(seed), tree: None },
        }
    }

    /// As [`House::new`], for an opponent that others are marked against. It searches a fixed count
    /// of iterations whatever its time, so it plays alike on every machine. Only a script so slow
    /// that this takes a minute is cut short.
    pub fn fixed(level: Level, seed: u64) -> House {
        let mut house = House::new(level, seed);
        house.mind.is_fixed = true;
        house
    }

    /// Chooses a move for the seat to move, if one is. A search ends within `limit`; the exact
    /// players of tic-tac-toe and Yahtzee take the few milliseconds that they need. In a hidden game
    /// it uses only what that seat may know.
    pub fn choose(&mut self, position: &Position, limit: Duration) -> Option<String> {
        position.turn().seat()?;
        let limit = if self.mind.is_fixed { LONGEST_SEARCH } else { limit.min(LONGEST_SEARCH) };
        let deadline = Instant::now() + limit.mul_f32(0.95);
        match self.mind.level {
            Level::Random => position.legal().choose(&mut self.mind.rng).cloned(),
            _ => expert(position.ruleset()).choose(position, &mut self.mind, deadline),
        }
    }

    /// Forgets all of its search but at most `bytes` of what lies beyond `position`, and returns
    /// how many bytes it still holds. A host of many games calls this after each of its moves.
    pub fn shrink_to(&mut self, position: &Position, bytes: usize) -> usize {
        let Some((tree, game)) = self.mind.tree.as_mut().zip(position.game()) else {
            self.mind.tree = None;
            return 0;
        };
        tree.shrink_to(game, bytes);
        tree.bytes()
    }
}

/// Builds whatever table the first move of such a player would have to.
pub fn prepare(ruleset: Ruleset, level: Level) {
    if level != Level::Random {
        expert(ruleset).prepare(level);
    }
}

/// Solves a Yahtzee ruleset afresh and returns the expected score of optimal solitaire play.
pub fn solve(ruleset: Ruleset) -> Option<f64> {
    expert(ruleset).solve()
}
