//! The built-in players.

use std::time::{Duration, Instant};

use parlor_rules::{Game, Position, Ruleset, Visitor};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::Level;
use crate::mcts::{self, Budget, Random};

/// A built-in player for every ruleset.
#[derive(Debug)]
pub struct House {
    level: Level,
    rng: Random,
}

impl House {
    pub fn new(level: Level, seed: u64) -> House {
        House { level, rng: Random::seed_from_u64(seed) }
    }

    /// Chooses a move for the seat to move, if one is, blocking for no longer than `limit`.
    pub fn choose(&mut self, position: &Position, limit: Duration) -> Option<String> {
        position.turn().seat()?;
        let iterations = match self.level {
            Level::Random => return position.legal().choose(&mut self.rng).cloned(),
            Level::Easy => 30,
            Level::Medium => 1_000,
            Level::Hard => 30_000,
        };
        let deadline = Instant::now() + limit.min(Duration::from_secs(60)).mul_f32(0.9);
        position.visit(Generic { budget: Budget { iterations, deadline }, rng: &mut self.rng })
    }
}

/// Builds whatever table the first move of such a player would have to.
pub fn prepare(_ruleset: Ruleset, _level: Level) {}

struct Generic<'a> {
    budget: Budget,
    rng: &'a mut Random,
}

impl Visitor for Generic<'_> {
    type Output = Option<String>;

    fn visit<G: Game>(self, game: &G) -> Option<String> {
        mcts::search(game, self.budget, self.rng).first().map(|best| best.choice.to_string())
    }
}
