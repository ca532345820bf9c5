//! A script as a [`Game`], for search.

use std::sync::Arc;

use rand::Rng;

use super::Script;
use super::calls::Step;
use super::entry::ScriptMove;
use super::pool::Purpose;
use crate::{Audience, Game, RulesError, Seat, State, Turn};

/// How many of the legal moves a refusal lists.
const LISTED_MOVES: usize = 12;

/// One state of a script's game, with nothing hidden.
///
/// If the script fails, the game is over, and no seat is ranked first.
#[derive(Clone, Debug)]
pub struct ScriptGame {
    pub(super) script: &'static Script,
    pub(super) step: Arc<Step>,
}

impl ScriptGame {
    pub(super) fn new(script: &'static Script, step: Step) -> ScriptGame {
        ScriptGame { script, step: Arc::new(step) }
    }

    /// What the script's `view` gives this audience, or in an open game the whole state.
    pub fn view(&self, audience: Audience) -> Result<State, RulesError> {
        if !self.script.is_hidden {
            return Ok(self.state());
        }
        let view = self.script.run(Purpose::Search, |module| module.view(&self.step, audience));
        view.map(State::Script).map_err(|error| RulesError::script(self.script, &error))
    }

    /// Ends the game where it stands. With no scores, the script has failed.
    pub(super) fn end(&mut self, scores: Vec<f64>) {
        let Step { state, seats, ply, .. } = &*self.step;
        let moves = Vec::new();
        self.step = Arc::new(Step {
            state: state.clone(),
            seats: *seats,
            ply: *ply,
            turn: Turn::Over,
            moves,
            scores,
        });
    }
}

impl Game for ScriptGame {
    type Move = ScriptMove;

    const HAS_CHANCE: bool = true;

    fn seats(&self) -> u8 {
        self.step.seats
    }

    fn turn(&self) -> Turn {
        self.step.turn
    }

    fn moves(&self, out: &mut Vec<ScriptMove>) {
        out.extend_from_slice(&self.step.moves);
    }

    fn count_moves(&self) -> usize {
        self.step.moves.len()
    }

    fn parse(&self, text: &str) -> Option<ScriptMove> {
        ScriptMove::new(&text.to_lowercase())
    }

    fn notation(&self) -> &'static str {
        "one of the legal moves"
    }

    fn check(&self, next: ScriptMove) -> Result<(), String> {
        let legal = &self.step.moves;
        if legal.contains(&next) {
            return Ok(());
        }
        let listed: Vec<String> =
            legal.iter().take(LISTED_MOVES).map(|it| format!("{it:?}")).collect();
        let more = if legal.len() > LISTED_MOVES { " and others" } else { "" };
        Err(format!("choose from {}{more}", listed.join(", ")))
    }

    fn apply(&mut self, next: ScriptMove) {
        if self.try_apply(next).is_err() {
            self.end(Vec::new());
        }
    }

    fn try_apply(&mut self, next: ScriptMove) -> Result<(), RulesError> {
        let script = self.script;
        let step = script.run(Purpose::Search, |module| module.step(script, &self.step, next));
        self.step = Arc::new(step.map_err(|error| RulesError::script(script, &error))?);
        Ok(())
    }

    fn play_out(&mut self, rng: &mut impl Rng) -> usize {
        if self.step.turn == Turn::Over {
            return 0;
        }
        let copies = self.script.habits().needs_copies;
        let playout = self
            .script
            .run(Purpose::Search, |module| module.play_out(self.script, &self.step, copies, rng));
        let (scores, entries) =
            playout.map(|playout| (playout.scores, playout.entries)).unwrap_or_default();
        self.end(scores);
        entries
    }

    fn rank(&self, seat: Seat) -> u8 {
        let Some(own) = self.points(seat) else { return 2 };
        1 + self.step.scores.iter().filter(|&&other| other > own).count() as u8
    }

    /// Only whole numbers from 0 fit, and among several seats ones and noughts only say who has won.
    fn score(&self, seat: Seat) -> Option<u32> {
        let scores = &self.step.scores;
        let fit = scores.iter().all(|&score| f64::from(score as u32) == score);
        let are_points = scores.len() == 1 || scores.iter().any(|&score| score > 1.0);
        self.points(seat).filter(|_| fit && are_points).map(|score| score as u32)
    }

    fn points(&self, seat: Seat) -> Option<f64> {
        self.step.scores.get(seat.index()).copied()
    }

    fn state(&self) -> State {
        State::Script(serde_json::from_str(&self.step.state).unwrap_or_default())
    }

    fn footprint(&self) -> usize {
        size_of::<Step>() + self.step.state.len() + size_of_val(&self.step.moves[..])
    }
}
