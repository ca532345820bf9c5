//! A game of any ruleset, spoken to in text.

use rand::Rng;

use crate::perft::Perft;
use crate::registry::AnyGame;
use crate::script::ScriptPosition;
use crate::text_game::Played;
use crate::{
    Audience, Game, GameResult, Knowledge, Picture, PositionView, Reason, Rules, RulesError,
    Ruleset, Script, ScriptGame, Seat, State, Turn, Visitor,
};

/// A ruleset, the moves played so far and the state that they lead to.
///
/// It knows all of a hidden game. What anyone may be shown comes from [`Position::view_for`].
#[derive(Clone, Debug)]
pub struct Position {
    rules: Rules,
    seats: u8,
    moves: Vec<String>,
    movers: Vec<Option<Seat>>,
    turns_played: usize,
    game: AnyGame,
}

impl Position {
    /// The start of a game.
    pub fn new(ruleset: Ruleset, seats: u8) -> Result<Position, RulesError> {
        Position::start(ruleset.into(), seats)
    }

    /// As [`Position::new`], for a script too.
    pub fn start(rules: Rules, seats: u8) -> Result<Position, RulesError> {
        if !rules.seats().contains(&seats) {
            return Err(RulesError::seats(rules, seats.into()));
        }
        let game = match rules {
            Rules::BuiltIn(ruleset) => {
                ruleset.start(seats).ok_or_else(|| RulesError::UnknownRuleset(String::new()))?
            }
            Rules::Script(script) => match ScriptPosition::start(script, seats) {
                Ok(position) => AnyGame::Script(position),
                Err(error) => return Err(RulesError::script(script, &error)),
            },
        };
        Ok(Position { rules, seats, moves: Vec::new(), movers: Vec::new(), turns_played: 0, game })
    }

    /// The position after these moves and chance entries.
    pub fn from_moves(
        ruleset: Ruleset,
        seats: u8,
        moves: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Position, RulesError> {
        Position::after(ruleset.into(), seats, moves)
    }

    /// As [`Position::from_moves`], for a script too.
    pub fn after(
        rules: Rules,
        seats: u8,
        moves: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Position, RulesError> {
        let mut position = Position::start(rules, seats)?;
        for (ply, text) in moves.into_iter().enumerate() {
            position
                .play(text.as_ref())
                .map_err(|error| RulesError::AtPly { ply, error: Box::new(error) })?;
        }
        Ok(position)
    }

    /// The position that a view shows. Of a hidden game in play it knows only what the view says,
    /// which is enough to choose a move, and not to play it.
    pub fn from_view(rules: Rules, seats: u8, view: &PositionView) -> Result<Position, RulesError> {
        let is_told = |script: &&Script| {
            script.is_hidden() && view.result.is_none() && script.seats().contains(&seats)
        };
        let Some(script) = rules.script().filter(is_told) else {
            return Position::after(rules, seats, &view.moves);
        };
        let movers = view.movers.clone().unwrap_or_default();
        let turns_played = movers.iter().flatten().count();
        let game = AnyGame::Script(ScriptPosition::told(script, seats, view));
        Ok(Position { rules, seats, moves: view.moves.clone(), movers, turns_played, game })
    }

    /// This position with a [guess](Knowledge::guess) in place of its state, so that it can be played
    /// on. The entries so far read as they did.
    pub fn supposing(&self, guess: ScriptGame) -> Result<Position, RulesError> {
        let game = AnyGame::Script(ScriptPosition::at(guess)?);
        Ok(Position { game, ..self.clone() })
    }

    /// The position after the first `ply` entries of this one.
    pub fn back_to(&self, ply: usize) -> Result<Position, RulesError> {
        Position::after(self.rules, self.seats, self.moves.iter().take(ply))
    }

    /// What is played: [`Ruleset::Script`] for any script.
    pub fn ruleset(&self) -> Ruleset {
        self.rules.ruleset()
    }

    /// What is played, be it built in or a script.
    pub fn rules(&self) -> Rules {
        self.rules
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
        (0..self.seats).map(|seat| self.game.as_text().score_of(Seat(seat))).collect()
    }

    /// The result, once the rules have ended the game. A script that has failed ends it with no winner.
    pub fn result(&self) -> Option<GameResult> {
        if self.scripted().is_some_and(|it| it.failure().is_some()) {
            return Some(GameResult {
                winner: None,
                ranks: vec![1; self.seats.into()],
                reason: Reason::Abandoned,
            });
        }
        self.game.as_text().ranks().map(|ranks| GameResult::from_ranks(ranks, Reason::Rules))
    }

    /// How the script failed on the last entry, if it did.
    pub fn failure(&self) -> Option<String> {
        let scripted = self.scripted()?;
        Some(RulesError::script(scripted.script(), scripted.failure()?).to_string())
    }

    /// The board, in the form that bots and the web app are sent, with nothing hidden.
    pub fn state(&self) -> State {
        self.game.as_text().board()
    }

    /// As [`Position::view_for`] a watcher.
    pub fn view(&self) -> PositionView {
        self.view_for(Audience::Watcher)
    }

    /// All that this audience is shown of the position, but for a script's picture.
    pub fn view_for(&self, audience: Audience) -> PositionView {
        let mut view = self.revealed_view();
        if let Some(scripted) =
            self.scripted().filter(|_| self.rules.is_hidden() && view.result.is_none())
        {
            view.state = State::Script(scripted.view(audience).clone());
            view.moves = scripted.shown(audience).unwrap_or(view.moves);
            if audience.seat() != view.turn {
                view.legal.clear();
            }
        }
        view
    }

    /// The view with nothing hidden, for a game that is over in some other way than by its rules.
    pub fn revealed_view(&self) -> PositionView {
        let scripted = self.scripted();
        PositionView {
            ruleset: self.ruleset(),
            script: self.rules.script_ref(),
            moves: self.moves.clone(),
            turn: self.turn().seat(),
            legal: self.legal(),
            state: self.state(),
            result: self.result(),
            seats: scripted.map(|_| self.seats),
            movers: scripted.map(|_| self.movers.clone()),
            scores: scripted.map(|it| it.scores().to_vec()).filter(|scores| !scores.is_empty()),
            picture: None,
            failure: self.failure(),
        }
    }

    /// What a script draws for this audience, if it draws. An error says how it failed.
    pub fn picture(&self, audience: Audience) -> Result<Option<&Picture>, String> {
        let Some(scripted) = self.scripted() else { return Ok(None) };
        scripted
            .picture(audience)
            .map_err(|error| RulesError::script(scripted.script(), &error).to_string())
    }

    /// All that the mover may know, if the game is a hidden one and a seat is to move.
    pub fn knowledge(&self) -> Option<Knowledge> {
        self.scripted()?.knowledge(&self.moves)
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

    fn scripted(&self) -> Option<&ScriptPosition> {
        match &self.game {
            AnyGame::Script(scripted) => Some(scripted),
            _ => None,
        }
    }

    fn push(&mut self, played: Played) {
        self.moves.push(played.text);
        self.movers.push(played.mover);
        self.turns_played += usize::from(played.ends_turn);
    }
}
