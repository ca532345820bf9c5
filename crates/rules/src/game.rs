//! What every game provides.

use std::fmt::{Debug, Display};

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::{RulesError, Seat, State, Turn};

/// The state of one game and its rules, without text or history.
pub trait Game: Clone + Debug + Send + Sync + 'static {
    /// A seat's move or a chance entry. It displays in canonical notation.
    type Move: Copy + Eq + Debug + Display + Send + Sync;

    /// Whether [`Turn::Chance`] ever comes.
    const HAS_CHANCE: bool = false;

    /// Whether skill decides the game.
    const RATABLE: bool = true;

    /// How many seats play.
    fn seats(&self) -> u8;

    /// What comes next.
    fn turn(&self) -> Turn;

    /// Appends all that may come next: the mover's legal moves, or the equally likely entries
    /// that [`Game::draw`] chooses among. Appends nothing once the game is over.
    fn moves(&self, out: &mut Vec<Self::Move>);

    /// Reads notation, whatever the state. `text` is trimmed and in lower case.
    fn parse(&self, text: &str) -> Option<Self::Move>;

    /// How to write what comes next, as the end of the sentence "write ...".
    fn notation(&self) -> &'static str;

    /// Says why a parsed move cannot be played now, in a game that is not over.
    fn check(&self, next: Self::Move) -> Result<(), String>;

    /// Plays a move that is known to be legal. Any other may panic or leave a senseless state.
    fn apply(&mut self, next: Self::Move);

    /// As [`Game::apply`]. If a script fails on the move, this says how, and changes nothing.
    fn try_apply(&mut self, next: Self::Move) -> Result<(), RulesError> {
        self.apply(next);
        Ok(())
    }

    /// A seat's rank, from 1, once the game is over.
    fn rank(&self, seat: Seat) -> u8;

    /// The board as bots and the web app receive it.
    fn state(&self) -> State;

    /// Draws the chance entry, if one is next.
    fn draw(&self, rng: &mut impl Rng) -> Option<Self::Move> {
        let mut entries = Vec::new();
        if self.turn() == Turn::Chance {
            self.moves(&mut entries);
        }
        entries.choose(rng).copied()
    }

    /// Whether this move by a seat finishes its turn.
    fn ends_turn(_next: Self::Move) -> bool {
        true
    }

    /// A seat's points so far, in a game that has points.
    fn score(&self, _seat: Seat) -> Option<u32> {
        None
    }

    /// As [`Game::score`], for games whose points may be of any sign and size.
    fn points(&self, seat: Seat) -> Option<f64> {
        self.score(seat).map(f64::from)
    }

    /// Plays at random to the end, and returns how many entries that took. Afterwards only the
    /// ranks and the points need be right.
    fn play_out(&mut self, rng: &mut impl Rng) -> usize {
        let mut moves = Vec::new();
        let mut entries = 0;
        while let Some(next) = self.draw(rng).or_else(|| {
            moves.clear();
            self.moves(&mut moves);
            moves.choose(rng).copied()
        }) {
            self.apply(next);
            entries += 1;
        }
        entries
    }

    /// About how many bytes one state takes, so that a search can bound its memory.
    fn footprint(&self) -> usize {
        size_of::<Self>()
    }

    /// The length of [`Game::moves`], for games that can count without listing.
    fn count_moves(&self) -> usize {
        let mut moves = Vec::new();
        self.moves(&mut moves);
        moves.len()
    }
}

/// Work that is generic over [`Game`], to be run by [`Position::visit`](crate::Position::visit).
pub trait Visitor {
    /// What the work gives.
    type Output;

    /// Does the work on the game inside a position.
    fn visit<G: Game>(self, game: &G) -> Self::Output;
}
