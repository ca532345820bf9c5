//! Where a position's history begins.

use std::sync::Arc;
use std::time::Instant;

use parlor_rules::Position;
use pyo3::prelude::*;
use rand::SeedableRng;

use crate::chance::Random;
use crate::error::raise;
use crate::turn;

#[derive(Clone)]
pub(super) enum Origin {
    /// The start of the game.
    Start(Arc<Position>),
    /// What the mover of a hidden game may know. Nothing can be played on it.
    View(Arc<Position>),
    /// A whole state that fits such a view, and the seed that gives it again.
    Guess { view: Arc<Position>, seed: u64, guess: Arc<Position> },
}

impl Origin {
    pub(super) fn position(&self) -> &Position {
        match self {
            Origin::Start(position) | Origin::View(position) => position,
            Origin::Guess { guess, .. } => guess,
        }
    }

    /// None if no state that fits was found by the deadline.
    pub(super) fn guess(
        view: &Arc<Position>,
        seed: u64,
        deadline: Option<Instant>,
    ) -> PyResult<Option<Origin>> {
        let has_time = || deadline.is_none_or(|deadline| Instant::now() < deadline);
        let mut rng = Random::seed_from_u64(seed);
        let Some(game) = view.knowledge().and_then(|known| known.guess(&mut rng, has_time)) else {
            return Ok(None);
        };
        let guess = Arc::new(view.supposing(game).map_err(raise)?);
        Ok(Some(Origin::Guess { view: view.clone(), seed, guess }))
    }

    /// A message and perhaps a seed, from which the same origin can be made in another process.
    pub(super) fn describe(&self) -> (String, Option<u64>) {
        let (message, seed) = match self {
            Origin::Start(start) => (Some(turn::write_start(start)), None),
            Origin::View(view) => (turn::write(view), None),
            Origin::Guess { view, seed, .. } => (turn::write(view), Some(*seed)),
        };
        (message.unwrap_or_default().to_string(), seed)
    }
}
