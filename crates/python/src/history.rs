//! A game and the states that it came through, so that a move is taken back in one step.

use std::any::Any;
use std::mem;

use parlor_rules::{Game, GameResult, Reason, RulesError, State, Turn, Visitor, read_legal};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::chance::Random;
use crate::{outcome, strings};

/// Room for every move of most games, so that listing them allocates once.
const USUAL_OPTIONS: usize = 96;

/// The history of a game of any type, with text in place of its moves.
pub(crate) trait AnyHistory: Send + Sync {
    fn game(&self) -> &dyn Any;
    fn turn(&self) -> Turn;
    fn state(&self) -> State;
    fn moves(&self) -> Vec<String>;
    /// The mover's legal moves, or the equally likely chance entries.
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>>;
    fn has_the_options_of(&self, other: &dyn AnyHistory) -> bool;
    fn result(&self) -> Option<GameResult>;
    fn rewards(&self) -> Option<Vec<f64>>;
    fn points(&self) -> Option<Vec<f64>>;
    /// An error changes nothing.
    fn play(&mut self, text: &str) -> Result<(), RulesError>;
    /// The entry, if chance was next.
    fn play_chance(&mut self, rng: &mut Random) -> Result<Option<String>, RulesError>;
    fn undo<'py>(&mut self, py: Python<'py>) -> Option<Bound<'py, PyAny>>;
    /// The end of a random game from here, with no way back from it.
    fn played_out(&self, rng: &mut Random) -> Box<dyn AnyHistory>;
    fn copy(&self) -> Box<dyn AnyHistory>;
}

/// Begins a history at the game inside a position.
pub(crate) struct Begin;

impl Visitor for Begin {
    type Output = Box<dyn AnyHistory>;

    fn visit<G: Game>(self, game: &G) -> Box<dyn AnyHistory> {
        Box::new(History { game: game.clone(), earlier: Vec::new() })
    }
}

#[derive(Clone)]
struct History<G: Game> {
    game: G,
    /// Each state before this one, with what was played in it.
    earlier: Vec<(G, G::Move)>,
}

impl<G: Game> History<G> {
    fn advance(&mut self, next: G::Move) -> Result<(), RulesError> {
        let mut after = self.game.clone();
        after.try_apply(next)?;
        self.earlier.push((mem::replace(&mut self.game, after), next));
        Ok(())
    }

    fn finished(&self) -> Option<&G> {
        (self.game.turn() == Turn::Over).then_some(&self.game)
    }
}

fn options_of<G: Game>(game: &G) -> Vec<G::Move> {
    let mut options = Vec::with_capacity(USUAL_OPTIONS);
    game.moves(&mut options);
    options
}

impl<G: Game> AnyHistory for History<G> {
    fn game(&self) -> &dyn Any {
        &self.game
    }

    fn turn(&self) -> Turn {
        self.game.turn()
    }

    fn state(&self) -> State {
        self.game.state()
    }

    fn moves(&self) -> Vec<String> {
        self.earlier.iter().map(|(_, played)| played.to_string()).collect()
    }

    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, options_of(&self.game).iter().map(|next| strings::of_move(py, next)))
    }

    fn has_the_options_of(&self, other: &dyn AnyHistory) -> bool {
        let other = other.game().downcast_ref::<G>();
        other.is_some_and(|other| options_of(other) == options_of(&self.game))
    }

    fn result(&self) -> Option<GameResult> {
        let game = self.finished()?;
        let ranks = outcome::seats(game).map(|seat| game.rank(seat)).collect();
        Some(GameResult::from_ranks(ranks, Reason::Rules))
    }

    fn rewards(&self) -> Option<Vec<f64>> {
        self.finished().map(outcome::rewards)
    }

    fn points(&self) -> Option<Vec<f64>> {
        outcome::seats(&self.game).map(|seat| self.game.points(seat)).collect()
    }

    fn play(&mut self, text: &str) -> Result<(), RulesError> {
        self.advance(read_legal(&self.game, text)?)
    }

    fn play_chance(&mut self, rng: &mut Random) -> Result<Option<String>, RulesError> {
        let Some(entry) = self.game.draw(rng) else { return Ok(None) };
        self.advance(entry)?;
        Ok(Some(entry.to_string()))
    }

    fn undo<'py>(&mut self, py: Python<'py>) -> Option<Bound<'py, PyAny>> {
        let (before, played) = self.earlier.pop()?;
        self.game = before;
        Some(strings::of_move(py, played).into_any())
    }

    fn played_out(&self, rng: &mut Random) -> Box<dyn AnyHistory> {
        let mut game = self.game.clone();
        game.play_out(rng);
        Box::new(History { game, earlier: Vec::new() })
    }

    fn copy(&self) -> Box<dyn AnyHistory> {
        Box::new(self.clone())
    }
}
