//! How one ruleset's moves are numbered, and its positions written as small numbers.

use parlor_rules::{Game, Seat};

/// Whatever is written to is all zeros before.
pub(super) struct Encoding<G: Game> {
    pub(super) start: G,
    /// Every move that a seat can ever make. Its place here is its action.
    pub(super) moves: Vec<G::Move>,
    pub(super) shape: Vec<usize>,
    /// The greatest number in an observation.
    pub(super) highest: u8,
    /// Writes what a seat may know, as seen from that seat.
    pub(super) observe: fn(&G, Seat, &mut [u8]),
    /// For a game in which looking up each legal move would be slow.
    pub(super) quick_mask: Option<fn(&G, &mut [u8])>,
}

impl<G: Game> Encoding<G> {
    /// Writes 1 for each legal action.
    pub(super) fn write_mask(&self, game: &G, out: &mut [u8]) {
        if let Some(write) = self.quick_mask {
            return write(game, out);
        }
        let mut legal = Vec::with_capacity(self.moves.len());
        if game.turn().seat().is_some() {
            game.moves(&mut legal);
        }
        for (flag, next) in out.iter_mut().zip(&self.moves) {
            *flag = legal.contains(next).into();
        }
    }
}
