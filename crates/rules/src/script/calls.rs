//! Calling each of a script's functions, and holding what it returns to the interface.

use rquickjs::atom::PredefinedAtom;
use rquickjs::{Array, Value};
use serde_json::Value as Json;

use super::entry::{LONGEST_ENTRY, ScriptMove};
use super::error::{Result, plain};
use super::interpreter::Module;
use super::picture::Picture;
use super::{Script, picture_reading};
use crate::{Audience, Seat, Turn};

const LARGEST_STATE: usize = 64 * 1024;
const LARGEST_PICTURE: usize = 128 * 1024;
/// Readers of JSON refuse much more, and a state travels inside other objects.
const DEEPEST_STATE: usize = 32;
const MOST_MOVES: usize = 1000;
/// Room for every throw of five dice.
const MOST_CHANCE_ENTRIES: usize = 10_000;
const LONGEST_SHOWN: usize = 200;
pub(super) const UNSEEN: &str = "?";

/// A state, and all that the rules say of it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Step {
    /// As JSON, which is all that passes from one move to the next.
    pub(super) state: String,
    pub(super) seats: u8,
    pub(super) ply: usize,
    pub(super) turn: Turn,
    pub(super) moves: Vec<ScriptMove>,
    /// Empty until the game is over.
    pub(super) scores: Vec<f64>,
}

impl<'js> Module<'_, 'js> {
    pub(super) fn start(&self, script: &Script, seats: u8) -> Result<Step> {
        self.examine(script, "start", self.call("start", (seats,))?, seats, 0)
    }

    pub(super) fn step(&self, script: &Script, from: &Step, entry: ScriptMove) -> Result<Step> {
        let state = self.call("play", (self.parse(&from.state)?, entry.as_str()))?;
        self.examine(script, "play", state, from.seats, from.ply + 1)
    }

    /// For a state that the export `name` has returned.
    pub(super) fn examine(
        &self,
        script: &Script,
        name: &str,
        value: Value<'js>,
        seats: u8,
        ply: usize,
    ) -> Result<Step> {
        let state = self.stringify(name, &value, LARGEST_STATE)?;
        let turn = self.turn(&value, seats)?;
        let mut step = Step { state, seats, ply, turn, moves: Vec::new(), scores: Vec::new() };
        if turn == Turn::Over {
            step.scores = self.scores(&value, seats)?;
        } else if ply >= script.longest {
            let complaint = format!(
                "says that the game does not end after {ply} entries, which `longest` gives as the most"
            );
            return Err(self.blame("turn", complaint));
        } else {
            let legal = self.legal(&value, turn)?;
            let entry = |index| self.entry(&self.attempt("legal", || legal.get(index))?);
            step.moves = (0..length(&legal)).map(entry).collect::<Result<_>>()?;
        }
        Ok(step)
    }

    pub(super) fn turn(&self, state: &Value<'js>, seats: u8) -> Result<Turn> {
        let turn = self.call("turn", (state.clone(),))?;
        let is_chance =
            |text: &rquickjs::String| text.to_string().is_ok_and(|text| text == "chance");
        match turn.as_number() {
            Some(seat) if seat.fract() == 0.0 && (0.0..seats.into()).contains(&seat) => {
                Ok(Turn::Seat(Seat(seat as u8)))
            }
            _ if turn.is_null() => Ok(Turn::Over),
            _ if turn.as_string().is_some_and(is_chance) => Ok(Turn::Chance),
            _ => {
                let expected = format!(
                    "a seat from 0 to {}, \"chance\", or null once the game is over",
                    seats - 1
                );
                Err(self.unexpected("turn", &turn, &expected))
            }
        }
    }

    /// A list of an allowed length, whose items are not yet checked.
    pub(super) fn legal(&self, state: &Value<'js>, turn: Turn) -> Result<Array<'js>> {
        let legal = self.call("legal", (state.clone(),))?;
        let list = legal
            .as_array()
            .ok_or_else(|| self.unexpected("legal", &legal, "an array of strings"))?;
        let most = if turn == Turn::Chance { MOST_CHANCE_ENTRIES } else { MOST_MOVES };
        match length(list) {
            0 => Err(self.blame(
                "legal",
                "returned no move, though turn says that the game goes on; offer a pass, or end it",
            )),
            count if count > most => Err(self
                .blame("legal", format_args!("returned {count} moves, and the limit is {most}"))),
            _ => Ok(list.clone()),
        }
    }

    fn entry(&self, item: &Value<'js>) -> Result<ScriptMove> {
        let text = item.as_string().and_then(|text| text.to_string().ok());
        text.as_deref().and_then(ScriptMove::new).ok_or_else(|| {
            let complaint = format!(
                "offered {}; a move is a lower-case string of 1 to {LONGEST_ENTRY} bytes, with no blank at an end or before a #",
                self.describe(item)
            );
            self.blame("legal", complaint)
        })
    }

    pub(super) fn scores(&self, state: &Value<'js>, seats: u8) -> Result<Vec<f64>> {
        let scores = self.call("scores", (state.clone(),))?;
        let list = scores.as_array().filter(|list| length(list) == usize::from(seats));
        let score = |index| list?.get::<Value>(index).ok()?.as_number().filter(|it| it.is_finite());
        let all: Option<Vec<f64>> = (0..usize::from(seats)).map(score).collect();
        all.ok_or_else(|| {
            self.unexpected(
                "scores",
                &scores,
                &format!("an array of {seats} numbers, one for each seat"),
            )
        })
    }

    /// Only for a hidden game.
    pub(super) fn view(&self, step: &Step, audience: Audience) -> Result<Json> {
        let view = self.call("view", (self.parse(&step.state)?, self.seat(audience)))?;
        self.read_json("view", &self.stringify("view", &view, LARGEST_STATE)?)
    }

    /// How an entry played in `step` reads to someone, in a hidden game.
    pub(super) fn shown(
        &self,
        script: &Script,
        step: &Step,
        entry: ScriptMove,
        audience: Audience,
    ) -> Result<String> {
        if !script.has_shown {
            let is_own = audience.seat().is_some_and(|seat| step.turn == Turn::Seat(seat));
            return Ok(if is_own { entry.as_str() } else { UNSEEN }.to_owned());
        }
        let shown =
            self.call("shown", (self.parse(&step.state)?, entry.as_str(), self.seat(audience)))?;
        let text = shown.as_string().and_then(|text| text.to_string().ok());
        text.map(|text| plain(&text, LONGEST_SHOWN))
            .ok_or_else(|| self.unexpected("shown", &shown, "a string"))
    }

    pub(super) fn draw(&self, view: &str, audience: Audience) -> Result<Picture> {
        let drawn = self.call("draw", (self.parse(view)?, self.seat(audience)))?;
        let drawn = self.read_json("draw", &self.stringify("draw", &drawn, LARGEST_PICTURE)?)?;
        picture_reading::read(&drawn)
            .map_err(|why| self.blame("draw", format_args!("returned no picture: {why}")))
    }

    pub(super) fn parse(&self, json: &str) -> Result<Value<'js>> {
        self.attempt("play", || self.ctx.json_parse(json))
    }

    /// `name` is the export that has returned the value.
    pub(super) fn stringify(
        &self,
        name: &str,
        value: &Value<'js>,
        largest: usize,
    ) -> Result<String> {
        let json = self.attempt(name, || {
            self.ctx.json_stringify(value.clone())?.map(|it| it.to_string()).transpose()
        });
        let json = json.map_err(|error| error.noting("while its result was written as JSON"))?;
        match json {
            None => Err(self.blame(
                name,
                format_args!(
                    "returned {}, which is no JSON; is a `return` missing?",
                    self.describe(value)
                ),
            )),
            Some(json) if json.len() > largest => Err(self.blame(
                name,
                format_args!("returned {} bytes of JSON, and the limit is {largest}", json.len()),
            )),
            Some(json) => Ok(json),
        }
    }

    pub(super) fn read_json(&self, name: &str, json: &str) -> Result<Json> {
        match serde_json::from_str(json) {
            Ok(value) if depth(&value) <= DEEPEST_STATE => Ok(value),
            _ => Err(self.blame(
                name,
                format_args!(
                    "returned a value over {DEEPEST_STATE} levels deep, or half a Unicode character"
                ),
            )),
        }
    }

    /// Fails where [`Self::read_json`] would. Most states are too plain to need reading for that.
    pub(super) fn ensure_readable(&self, name: &str, json: &str) -> Result<()> {
        let brackets = json.bytes().filter(|byte| matches!(byte, b'[' | b'{')).count();
        if brackets > DEEPEST_STATE || json.contains("\\u") {
            self.read_json(name, json)?;
        }
        Ok(())
    }

    pub(super) fn seat(&self, audience: Audience) -> Value<'js> {
        match audience.seat() {
            Some(seat) => Value::new_int(self.ctx.clone(), seat.0.into()),
            None => Value::new_null(self.ctx.clone()),
        }
    }

    fn unexpected(&self, name: &str, value: &Value<'js>, expected: &str) -> super::ScriptError {
        self.blame(
            name,
            format_args!("returned {}, and should return {expected}", self.describe(value)),
        )
    }
}

/// `Array::len` panics at a length that no 32-bit integer holds.
pub(super) fn length(list: &Array<'_>) -> usize {
    list.as_object().get::<_, f64>(PredefinedAtom::Length).map_or(0, |length| length as usize)
}

fn depth(value: &Json) -> usize {
    match value {
        Json::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Json::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
