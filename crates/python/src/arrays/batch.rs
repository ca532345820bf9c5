//! Many games of one ruleset, each of which begins again as soon as it ends.
//!
//! An answer is one block of bytes with five sections, each in the order of the games: an `f32` reward
//! for each seat, whether the game has just ended, the seat to move, its mask, and its observation.

use std::sync::Arc;

use parlor_rules::{Game, Seat, Turn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rand::SeedableRng;

use super::encoding::Encoding;
use crate::chance::Random;
use crate::error::IllegalMove;
use crate::outcome;

/// An `i64`, as NumPy stores it.
type Action = [u8; 8];

/// Whatever is written to has `answer_size` bytes, all zero.
pub(super) trait AnyBatch: Send + Sync {
    fn answer_size(&self) -> usize;
    /// Writes the games as they stand.
    fn look(&self, out: &mut [u8]);
    /// If any action is illegal, no game changes.
    fn step(&mut self, actions: &[Action], out: &mut [u8]) -> PyResult<()>;
}

pub(super) struct Batch<G: Game> {
    encoding: Arc<Encoding<G>>,
    /// In each, a seat is to move.
    games: Vec<G>,
    rng: Random,
}

impl<G: Game> Batch<G> {
    pub(super) fn new(encoding: Arc<Encoding<G>>, count: usize, seed: u64) -> Batch<G> {
        let mut rng = Random::seed_from_u64(seed);
        let mut games = vec![encoding.start.clone(); count];
        games.iter_mut().for_each(|game| play_chance(game, &mut rng));
        Batch { encoding, games, rng }
    }

    /// The bytes of one game's rewards.
    fn rewards_size(&self) -> usize {
        usize::from(self.encoding.start.seats()) * size_of::<f32>()
    }

    fn observation_size(&self) -> usize {
        self.encoding.shape.iter().product()
    }

    fn legal_moves(&self, actions: &[Action]) -> PyResult<Vec<G::Move>> {
        if actions.len() != self.games.len() {
            let (games, actions) = (self.games.len(), actions.len());
            return Err(PyValueError::new_err(format!(
                "{games} games cannot take {actions} actions"
            )));
        }
        let mut moves = Vec::with_capacity(actions.len());
        for (index, (game, &action)) in self.games.iter().zip(actions).enumerate() {
            let action = i64::from_ne_bytes(action);
            let refuse =
                |why| IllegalMove::new_err(format!("game {index}, action {action}: {why}"));
            let next = usize::try_from(action).ok().and_then(|it| self.encoding.moves.get(it));
            let Some(&next) = next else {
                return Err(refuse(format!("choose from 0 to {}", self.encoding.moves.len() - 1)));
            };
            game.check(next).map_err(|why| refuse(format!("{next} is illegal: {why}")))?;
            moves.push(next);
        }
        Ok(moves)
    }
}

fn play_chance(game: &mut impl Game, rng: &mut Random) {
    while let Some(entry) = game.draw(rng) {
        game.apply(entry);
    }
}

impl<G: Game> AnyBatch for Batch<G> {
    fn answer_size(&self) -> usize {
        let each = self.rewards_size() + 2 + self.encoding.moves.len() + self.observation_size();
        self.games.len() * each
    }

    fn look(&self, out: &mut [u8]) {
        let (count, actions) = (self.games.len(), self.encoding.moves.len());
        let (_, rest) = out.split_at_mut(count * (self.rewards_size() + 1));
        let (turns, rest) = rest.split_at_mut(count);
        let (masks, observations) = rest.split_at_mut(count * actions);
        let arrays =
            masks.chunks_mut(actions).zip(observations.chunks_mut(self.observation_size()));
        for ((game, turn), (mask, observation)) in self.games.iter().zip(turns).zip(arrays) {
            let seat = game.turn().seat().unwrap_or(Seat(0));
            *turn = seat.0;
            self.encoding.write_mask(game, mask);
            (self.encoding.observe)(game, seat, observation);
        }
    }

    fn step(&mut self, actions: &[Action], out: &mut [u8]) -> PyResult<()> {
        let moves = self.legal_moves(actions)?;
        let (rewards, endings) = out.split_at_mut(self.games.len() * self.rewards_size());
        let outcomes = rewards.chunks_mut(self.rewards_size()).zip(endings);
        for ((game, next), (rewards, has_ended)) in self.games.iter_mut().zip(moves).zip(outcomes) {
            game.apply(next);
            play_chance(game, &mut self.rng);
            if game.turn() != Turn::Over {
                continue;
            }
            *has_ended = 1;
            for (seat, reward) in outcome::seats(game).zip(rewards.as_chunks_mut().0) {
                *reward = (outcome::reward(game, seat) as f32).to_ne_bytes();
            }
            *game = self.encoding.start.clone();
            play_chance(game, &mut self.rng);
        }
        self.look(out);
        Ok(())
    }
}
