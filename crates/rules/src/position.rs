//! A game of any ruleset, spoken to in text.

use std::fmt::Write;

use rand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::perft::Perft;
use crate::registry::AnyGame;
use crate::{Game, GameResult, Reason, RulesError, Ruleset, Seat, State, Turn, Visitor};

/// A ruleset, the moves played so far and the state that they lead to.
#[derive(Clone, Debug)]
pub struct Position {
    ruleset: Ruleset,
    seats: u8,
    moves: Vec<String>,
    movers: Vec<Option<Seat>>,
    turns_played: usize,
    game: AnyGame,
}

/// A position as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct PositionView {
    /// What is played.
    pub ruleset: Ruleset,
    /// Every move and chance entry so far. Its length is the ply.
    pub moves: Vec<String>,
    /// The seat to move; null when the game is over or chance is next.
    #[schema(required)]
    pub turn: Option<Seat>,
    /// The moves open to that seat.
    pub legal: Vec<String>,
    /// The board.
    pub state: State,
    /// Null while the game is in play.
    #[schema(required)]
    pub result: Option<GameResult>,
}

impl Position {
    /// The start of a game.
    pub fn new(ruleset: Ruleset, seats: u8) -> Result<Position, RulesError> {
        if !ruleset.seats().contains(&seats) {
            return Err(RulesError::Seats { ruleset, seats: seats.into() });
        }
        let game = ruleset.start(seats);
        Ok(Position {
            ruleset,
            seats,
            moves: Vec::new(),
            movers: Vec::new(),
            turns_played: 0,
            game,
        })
    }

    /// The position after these moves and chance entries.
    pub fn from_moves(
        ruleset: Ruleset,
        seats: u8,
        moves: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Position, RulesError> {
        let mut position = Position::new(ruleset, seats)?;
        for (ply, text) in moves.into_iter().enumerate() {
            position
                .play(text.as_ref())
                .map_err(|error| RulesError::AtPly { ply, error: Box::new(error) })?;
        }
        Ok(position)
    }

    /// What is played.
    pub fn ruleset(&self) -> Ruleset {
        self.ruleset
    }

    /// How many play.
    pub fn seats(&self) -> u8 {
        self.seats
    }

    /// The number of moves and chance entries so far.
    pub fn ply(&self) -> usize {
        self.moves.len()
    }

    /// The moves and chance entries so far, in canonical notation.
    pub fn moves(&self) -> &[String] {
        &self.moves
    }

    /// Who made the move at `ply`; `None` for a chance entry or a ply not yet played.
    pub fn mover(&self, ply: usize) -> Option<Seat> {
        self.movers.get(ply).copied().flatten()
    }

    /// What comes next: a seat's move, chance, or nothing.
    pub fn turn(&self) -> Turn {
        self.game.as_text().next()
    }

    /// The moves open to the seat to move; empty when none is.
    pub fn legal(&self) -> Vec<String> {
        let mut legal = Vec::new();
        self.for_each_legal(|text| legal.push(text.to_owned()));
        legal
    }

    /// Calls `each` with every move of [`Position::legal`], without making a `String` for each.
    pub fn for_each_legal(&self, mut each: impl FnMut(&str)) {
        self.game.as_text().for_each_legal(&mut each);
    }

    /// Whole turns finished, by all seats together. A Yahtzee turn is several moves.
    pub fn turns_played(&self) -> usize {
        self.turns_played
    }

    /// Plays a move or a chance entry, forgiving blanks and letter case. An error changes nothing.
    pub fn play(&mut self, text: &str) -> Result<(), RulesError> {
        let played = self.game.as_text_mut().play(text)?;
        self.push(played);
        Ok(())
    }

    /// The canonical form of `text` if it is in this ruleset's notation, legal now or not.
    pub fn canonical(&self, text: &str) -> Option<String> {
        self.game.as_text().canonical(text)
    }

    /// Draws and plays the chance entry if one is next, and says whether one was.
    pub fn play_chance(&mut self, rng: &mut impl Rng) -> bool {
        let played = self.game.as_text_mut().play_chance(rng);
        played.map(|played| self.push(played)).is_some()
    }

    /// The entries that a move would add: its canonical form, and the chance entries that follow it,
    /// drawn now. The position stays as it is.
    pub fn entries_for(&self, text: &str, rng: &mut impl Rng) -> Result<Vec<String>, RulesError> {
        let mut next = self.game.clone();
        let game = next.as_text_mut();
        let mut entries = vec![game.play(text)?.text];
        while let Some(chance) = game.play_chance(rng) {
            entries.push(chance.text);
        }
        Ok(entries)
    }

    /// Each seat's points so far; `None` for a game without points.
    pub fn scores(&self) -> Option<Vec<u32>> {
        (0..self.seats).map(|seat| self.game.as_text().points(Seat(seat))).collect()
    }

    /// The result, once the rules have ended the game.
    pub fn result(&self) -> Option<GameResult> {
        self.game.as_text().ranks().map(|ranks| GameResult::from_ranks(ranks, Reason::Rules))
    }

    /// The board, in the form that bots and the web app are sent.
    pub fn state(&self) -> State {
        self.game.as_text().board()
    }

    /// All that a player is shown of this position.
    pub fn view(&self) -> PositionView {
        PositionView {
            ruleset: self.ruleset,
            moves: self.moves.clone(),
            turn: self.turn().seat(),
            legal: self.legal(),
            state: self.state(),
            result: self.result(),
        }
    }

    /// The number of ways to add `depth` more moves and chance entries.
    pub fn perft(&self, depth: u32) -> u64 {
        self.visit(Perft { depth })
    }

    /// Runs generic code on the game inside.
    pub fn visit<V: Visitor>(&self, visitor: V) -> V::Output {
        self.game.visit(visitor)
    }

    /// The game inside, if it is a `G`.
    pub fn game<G: Game>(&self) -> Option<&G> {
        self.game.as_any().downcast_ref()
    }

    fn push(&mut self, played: Played) {
        self.moves.push(played.text);
        self.movers.push(played.mover);
        self.turns_played += usize::from(played.ends_turn);
    }
}

pub(crate) struct Played {
    text: String,
    mover: Option<Seat>,
    ends_turn: bool,
}

/// A [`Game`] with text in place of its move type, so that one object type serves all games.
pub(crate) trait TextGame {
    fn next(&self) -> Turn;
    fn for_each_legal(&self, each: &mut dyn FnMut(&str));
    fn canonical(&self, text: &str) -> Option<String>;
    fn play(&mut self, text: &str) -> Result<Played, RulesError>;
    fn play_chance(&mut self, rng: &mut dyn Rng) -> Option<Played>;
    fn points(&self, seat: Seat) -> Option<u32>;
    fn ranks(&self) -> Option<Vec<u8>>;
    fn board(&self) -> State;
}

impl<G: Game> TextGame for G {
    fn next(&self) -> Turn {
        self.turn()
    }

    fn for_each_legal(&self, each: &mut dyn FnMut(&str)) {
        let mut moves = Vec::new();
        if self.turn().seat().is_some() {
            self.moves(&mut moves);
        }
        let mut text = String::new();
        for next in moves {
            text.clear();
            // Writing to a `String` cannot fail.
            let _ = write!(text, "{next}");
            each(&text);
        }
    }

    fn canonical(&self, text: &str) -> Option<String> {
        read(self, text).map(|next| next.to_string())
    }

    fn play(&mut self, text: &str) -> Result<Played, RulesError> {
        let next = read(self, text).ok_or_else(|| RulesError::Notation {
            text: text.to_owned(),
            expected: self.notation(),
        })?;
        if self.turn() == Turn::Over {
            return Err(RulesError::Over { text: next.to_string() });
        }
        self.check(next).map_err(|why| RulesError::Illegal { text: next.to_string(), why })?;
        Ok(advance(self, next))
    }

    fn play_chance(&mut self, mut rng: &mut dyn Rng) -> Option<Played> {
        self.draw(&mut rng).map(|entry| advance(self, entry))
    }

    fn points(&self, seat: Seat) -> Option<u32> {
        self.score(seat)
    }

    fn ranks(&self) -> Option<Vec<u8>> {
        (self.turn() == Turn::Over)
            .then(|| (0..self.seats()).map(|seat| self.rank(Seat(seat))).collect())
    }

    fn board(&self) -> State {
        self.state()
    }
}

fn read<G: Game>(game: &G, text: &str) -> Option<G::Move> {
    game.parse(&text.trim().to_ascii_lowercase())
}

fn advance<G: Game>(game: &mut G, next: G::Move) -> Played {
    let mover = game.turn().seat();
    game.apply(next);
    Played { text: next.to_string(), mover, ends_turn: mover.is_some() && G::ends_turn(next) }
}
