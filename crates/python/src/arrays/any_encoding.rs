//! Encodings of every type of game behind one interface.

use std::any::Any;
use std::sync::Arc;

use parlor_rules::{Game, Seat};

use super::batch::{AnyBatch, Batch};
use super::encoding::Encoding;

/// An encoding writes nothing for a game of another type than its own.
pub(super) trait AnyEncoding: Send + Sync {
    fn moves(&self) -> Vec<String>;
    fn actions(&self) -> usize;
    fn shape(&self) -> &[usize];
    fn highest(&self) -> u8;
    fn observe(&self, game: &dyn Any, seat: Seat, out: &mut [u8]);
    fn mask(&self, game: &dyn Any, out: &mut [u8]);
    fn batch(self: Arc<Self>, count: usize, seed: u64) -> Box<dyn AnyBatch>;
}

impl<G: Game> AnyEncoding for Encoding<G> {
    fn moves(&self) -> Vec<String> {
        self.moves.iter().map(G::Move::to_string).collect()
    }

    fn actions(&self) -> usize {
        self.moves.len()
    }

    fn shape(&self) -> &[usize] {
        &self.shape
    }

    fn highest(&self) -> u8 {
        self.highest
    }

    fn observe(&self, game: &dyn Any, seat: Seat, out: &mut [u8]) {
        if let Some(game) = game.downcast_ref() {
            (self.observe)(game, seat, out);
        }
    }

    fn mask(&self, game: &dyn Any, out: &mut [u8]) {
        if let Some(game) = game.downcast_ref() {
            self.write_mask(game, out);
        }
    }

    fn batch(self: Arc<Self>, count: usize, seed: u64) -> Box<dyn AnyBatch> {
        Box::new(Batch::new(self, count, seed))
    }
}
