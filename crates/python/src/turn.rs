//! The bot protocol's message for a turn. A pickle holds one too.

use parlor_rules::{Audience, Position, PositionView, Rules, ScriptRef};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::error::raise;
use crate::rulesets;

/// What a message tells of its game.
pub(crate) enum Told {
    /// The start, and all that has been played since.
    Everything(Position, Vec<String>),
    /// One seat's view of a hidden game in play.
    View(Position),
}

#[derive(Deserialize)]
struct Message {
    ruleset: String,
    script: Option<ScriptRef>,
    seats: Option<i64>,
    moves: Vec<String>,
    #[serde(default)]
    state: Value,
    #[serde(default)]
    result: Value,
}

pub(crate) fn read(text: &str) -> PyResult<Told> {
    let not_a_turn =
        |cause| PyValueError::new_err(format!("this is no turn of Parlor's protocol: {cause}"));
    let mut fields: Map<String, Value> = serde_json::from_str(text).map_err(not_a_turn)?;
    let message = Message::deserialize(&fields).map_err(not_a_turn)?;
    let rules = rules_of(&message)?;
    // Only a script's turn says how many play. Yahtzee's has a total for each.
    let totals = message.state["totals"].as_array().and_then(|totals| totals.len().try_into().ok());
    let start = rulesets::start(rules, message.seats.or(totals))?;
    if !rules.is_hidden() || !message.result.is_null() || !fields.contains_key("state") {
        return Ok(Told::Everything(start, message.moves));
    }
    fields.insert("script".to_owned(), json!(rules.script_ref()));
    let view = PositionView::deserialize(fields).map_err(not_a_turn)?;
    Position::from_view(rules, start.seats(), &view).map(Told::View).map_err(raise)
}

fn rules_of(message: &Message) -> PyResult<Rules> {
    if let Some(source) = message.script.as_ref().and_then(|script| script.source.as_ref()) {
        return rulesets::load(source, &message.ruleset);
    }
    message.ruleset.parse().map_err(raise)
}

/// What the seat to move would be sent, but for its time. None unless a seat is to move.
pub(crate) fn write(position: &Position) -> Option<Value> {
    let seat = position.turn().seat()?;
    let view = position.view_for(Audience::Seat(seat));
    let mut message = write_start(position);
    message["type"] = json!("turn");
    message["seat"] = json!(seat);
    message["turn"] = json!(seat);
    message["legal"] = json!(view.legal);
    message["moves"] = json!(view.moves);
    message["state"] = json!(view.state);
    message["result"] = Value::Null;
    Some(message)
}

/// The least from which [`read`] makes the start of this game.
pub(crate) fn write_start(position: &Position) -> Value {
    let rules = position.rules();
    let mut message = json!({"ruleset": rules, "seats": position.seats(), "moves": []});
    if let Some(script) = rules.script().filter(|script| !script.is_bundled()) {
        message["script"] = json!(ScriptRef::with_source(script));
    }
    message
}
