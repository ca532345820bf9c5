//! Parlor's protocol: each message is a position with a few fields added.

use std::time::Duration;

use parlor_rules::{GameResult, Position, Ruleset, Seat, State};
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
    ruleset: Ruleset,
    turn: Option<Seat>,
    legal: &'a [String],
    moves: &'a [String],
    state: State,
    result: Option<&'a GameResult>,
}

impl<'a> Message<'a> {
    fn new(r#type: &'static str, position: &'a Position, seat: Seat) -> Self {
        let (ruleset, moves, state) = (position.ruleset(), position.moves(), position.state());
        let (time_ms, turn, result) = (None, None, None);
        Self {
            r#type,
            seat,
            time_ms,
            remaining_ms: None,
            increment_ms: None,
            ruleset,
            turn,
            legal: &[],
            moves,
            state,
            result,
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
        ..Message::new("turn", position, seat)
    }
    .write(out);
}

pub(super) fn end(position: &Position, seat: Seat, result: &GameResult) -> Vec<u8> {
    let mut out = Vec::new();
    Message { result: Some(result), ..Message::new("end", position, seat) }.write(&mut out);
    out
}

#[cfg(test)]
mod tests {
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
