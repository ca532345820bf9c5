//! Parlor's protocol: each message is a position with a few fields added.

use std::borrow::Cow;
use std::time::Duration;

use parlor_rules::{Audience, GameResult, Position, Rules, ScriptRef, Seat, State};
use serde::Serialize;

use crate::TotalClock;

/// The fields of `PositionView`, borrowed: copying the move list would cost more than writing it.
#[derive(Serialize)]
struct Message<'a> {
    r#type: &'static str,
    seat: Seat,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_ms: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining_ms: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    increment_ms: Option<u128>,
    ruleset: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    seats: Option<u8>,
    turn: Option<Seat>,
    legal: &'a [String],
    moves: Cow<'a, [String]>,
    state: State,
    result: Option<&'a GameResult>,
    /// So that a bot can try moves in a game that did not come with Parlor.
    #[serde(skip_serializing_if = "Option::is_none")]
    script: Option<ScriptRef>,
}

impl<'a> Message<'a> {
    /// A seat sees only its own view until the game has a `result`.
    fn new(position: &'a Position, seat: Seat, result: Option<&'a GameResult>) -> Self {
        let rules = position.rules();
        let (moves, state) = if rules.is_hidden() && result.is_none() {
            let view = position.view_for(Audience::Seat(seat));
            (view.moves.into(), view.state)
        } else {
            (position.moves().into(), position.state())
        };
        Self {
            r#type: if result.is_some() { "end" } else { "turn" },
            seat,
            time_ms: None,
            remaining_ms: None,
            increment_ms: None,
            ruleset: rules,
            seats: rules.script().map(|_| position.seats()),
            turn: None,
            legal: &[],
            moves,
            state,
            result,
            script: rules.script().filter(|it| !it.is_bundled()).map(ScriptRef::with_source),
        }
    }

    fn write(&self, out: &mut Vec<u8>) {
        // Writing plain data to memory cannot fail.
        let _ = serde_json::to_writer(&mut *out, self);
        out.push(b'\n');
    }
}

pub(super) fn write_turn(
    out: &mut Vec<u8>,
    position: &Position,
    seat: Seat,
    legal: &[String],
    time: Duration,
    clock: Option<TotalClock>,
) {
    let time_ms = Some(time.as_millis());
    Message {
        time_ms,
        remaining_ms: clock.map(|clock| clock.remaining.as_millis()),
        increment_ms: clock.map(|clock| clock.increment.as_millis()),
        turn: Some(seat),
        legal,
        ..Message::new(position, seat, None)
    }
    .write(out);
}

pub(super) fn end(position: &Position, seat: Seat, result: &GameResult) -> Vec<u8> {
    let mut out = Vec::new();
    Message::new(position, seat, Some(result)).write(&mut out);
    out
}

#[cfg(test)]
mod tests {
    use parlor_rules::Ruleset;

    use super::*;

    #[test]
    fn a_turn_is_the_position_with_three_fields_added() {
        let position = Position::from_moves(Ruleset::Uttt, 2, ["1,1;0,2"]).unwrap();
        let mut line = Vec::new();
        write_turn(
            &mut line,
            &position,
            Seat(1),
            &position.legal(),
            Duration::from_millis(70),
            None,
        );

        let mut expected = serde_json::to_value(position.view()).unwrap();
        expected["type"] = "turn".into();
        expected["seat"] = 1.into();
        expected["time_ms"] = 70.into();
        assert_eq!(serde_json::from_slice::<serde_json::Value>(&line).unwrap(), expected);
    }
}
