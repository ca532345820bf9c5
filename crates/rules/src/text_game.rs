//! A game of any type behind one interface, with text in place of its moves.

use std::fmt::Write;

use rand::Rng;

use crate::{Game, RulesError, Seat, State, Turn};

pub(crate) struct Played {
    pub(crate) text: String,
    pub(crate) mover: Option<Seat>,
    pub(crate) ends_turn: bool,
}

/// A [`Game`] with text in place of its move type, so that one object type serves all games.
pub(crate) trait TextGame {
    fn next(&self) -> Turn;
    fn for_each_legal(&self, each: &mut dyn FnMut(&str));
    fn canonical(&self, text: &str) -> Option<String>;
    fn play(&mut self, text: &str) -> Result<Played, RulesError>;
    fn play_chance(&mut self, rng: &mut dyn Rng) -> Option<Played>;
    fn score_of(&self, seat: Seat) -> Option<u32>;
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
        let next = read_legal(self, text)?;
        Ok(advance(self, next))
    }

    fn play_chance(&mut self, mut rng: &mut dyn Rng) -> Option<Played> {
        self.draw(&mut rng).map(|entry| advance(self, entry))
    }

    fn score_of(&self, seat: Seat) -> Option<u32> {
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

/// The move that the text names, if it can be played now. Blanks and letter case are forgiven.
pub fn read_legal<G: Game>(game: &G, text: &str) -> Result<G::Move, RulesError> {
    let next = read(game, text)
        .ok_or_else(|| RulesError::Notation { text: text.to_owned(), expected: game.notation() })?;
    if game.turn() == Turn::Over {
        return Err(RulesError::Over { text: next.to_string() });
    }
    game.check(next).map_err(|why| RulesError::Illegal { text: next.to_string(), why })?;
    Ok(next)
}

fn read<G: Game>(game: &G, text: &str) -> Option<G::Move> {
    let text = text.trim();
    // A search from Python reads every move that it tries, and a copy would take longer than the move.
    match text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        true => game.parse(&text.to_ascii_lowercase()),
        false => game.parse(text),
    }
}

fn advance<G: Game>(game: &mut G, next: G::Move) -> Played {
    let mover = game.turn().seat();
    game.apply(next);
    Played { text: next.to_string(), mover, ends_turn: mover.is_some() && G::ends_turn(next) }
}
