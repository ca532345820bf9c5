//! The bot's side of each protocol, which makes a program of a house player.

use std::time::Duration;

use parlor_engine::House;
use parlor_rules::{Position, PositionView, Rules, RulesError, Ruleset};
use serde::Deserialize;

use crate::fault::quote;
use crate::protocol::codingame;
use crate::{Protocol, SpecError};

/// The time for a move in the protocols that do not state it. Both of their arenas allow 100 ms, and
/// a busy one takes up to 20 ms of that.
const ARENA_MOVE_TIME: Duration = Duration::from_millis(80);

/// Why a line of input cannot be followed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResponderError {
    /// The line is not what the protocol has at this point.
    #[error("expected {expected}, and got {}", quote(line))]
    Unreadable {
        /// What should have come.
        expected: &'static str,
        /// What came.
        line: String,
    },
    /// The line is of a game that the engine was not started for.
    #[error("the game is {sent}, and this engine was started for {own}")]
    OtherRuleset {
        /// The line's ruleset.
        sent: Ruleset,
        /// The engine's.
        own: Ruleset,
    },
    /// A move is asked for when the game is over or chance is next.
    #[error("asked to move when no seat is to move")]
    NoTurn,
    /// The rules refuse what the line says.
    #[error(transparent)]
    Rules(#[from] RulesError),
}

/// Turns lines of input into a house player's lines of output.
pub struct Responder {
    house: House,
    protocol: Protocol,
    move_time: Option<Duration>,
    start: Position,
    position: Position,
    awaited: Awaited,
}

/// The next line of a CodinGame turn.
#[derive(Clone, Copy)]
enum Awaited {
    LastMove,
    Count,
    LegalMoves(usize),
}

#[derive(Deserialize)]
struct Kind {
    r#type: String,
}

#[derive(Deserialize)]
struct Turn {
    ruleset: Option<Ruleset>,
    moves: Vec<String>,
    time_ms: Option<u64>,
    #[serde(default)]
    state: serde_json::Value,
}

impl Responder {
    /// A move takes at most `move_time`, and never more than the runner says there is.
    pub fn new(
        house: House,
        ruleset: Ruleset,
        protocol: Protocol,
        move_time: Option<Duration>,
    ) -> Result<Self, SpecError> {
        Self::for_rules(house, ruleset.into(), protocol, move_time)
    }

    /// As [`Responder::new`], for a script too.
    pub fn for_rules(
        house: House,
        rules: Rules,
        protocol: Protocol,
        move_time: Option<Duration>,
    ) -> Result<Self, SpecError> {
        let ruleset = rules.ruleset();
        protocol.check(ruleset)?;
        let start = Position::start(rules, *rules.seats().start())
            .map_err(|_| SpecError::Ruleset { protocol, ruleset })?;
        let position = start.clone();
        Ok(Self { house, protocol, move_time, start, position, awaited: Awaited::LastMove })
    }

    /// The line to print, if this one completes a request for a move.
    pub fn respond(&mut self, line: &str) -> Result<Option<String>, ResponderError> {
        let line = line.trim_start_matches('\u{feff}').trim();
        match self.protocol {
            _ if line.is_empty() => Ok(None),
            Protocol::Parlor => self.parlor(line),
            Protocol::Socialgorithm => self.socialgorithm(line),
            Protocol::Codingame => self.codingame(line),
        }
    }

    fn parlor(&mut self, line: &str) -> Result<Option<String>, ResponderError> {
        let kind: Kind = serde_json::from_str(line)
            .map_err(|_| unreadable("a JSON object with a \"type\"", line))?;
        if kind.r#type != "turn" {
            return Ok(None);
        }
        if self.start.ruleset().is_script() {
            return self.scripted(line).map(Some);
        }
        let turn: Turn = serde_json::from_str(line)
            .map_err(|_| unreadable("a position with a known ruleset and its moves", line))?;
        let own = self.start.ruleset();
        if let Some(sent) = turn.ruleset.filter(|&sent| sent != own) {
            return Err(ResponderError::OtherRuleset { sent, own });
        }
        // Where the number of seats varies, the state has a total for each.
        let totals = turn.state["totals"].as_array();
        let seats = totals.and_then(|totals| u8::try_from(totals.len()).ok());
        self.position = Position::from_moves(own, seats.unwrap_or(self.start.seats()), turn.moves)?;
        self.play(turn.time_ms.map(Duration::from_millis)).map(Some)
    }

    /// A turn has a view's fields, but need not say which version of its script is played.
    fn scripted(&mut self, line: &str) -> Result<String, ResponderError> {
        let rules = self.start.rules();
        let no_turn =
            || unreadable("a position of the script that this engine was started for", line);
        let mut turn: serde_json::Map<String, serde_json::Value> =
            serde_json::from_str(line).map_err(|_| no_turn())?;
        let time =
            turn.get("time_ms").and_then(serde_json::Value::as_u64).map(Duration::from_millis);
        turn.insert("script".to_owned(), serde_json::json!(rules.script_ref()));
        let view = PositionView::deserialize(turn)
            .ok()
            .filter(|view| view.rules() == Ok(rules))
            .ok_or_else(no_turn)?;
        self.position =
            Position::from_view(rules, view.seats.unwrap_or(self.start.seats()), &view)?;
        self.choose(time)
    }

    fn socialgorithm(&mut self, line: &str) -> Result<Option<String>, ResponderError> {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("init", _) => {
                self.position = self.start.clone();
                return Ok(None);
            }
            ("opponent", text) => self.position.play(text)?,
            ("move", _) => {}
            _ => return Ok(None),
        }
        // Servers before 2019 also send the move that ends the game.
        if self.position.result().is_some() {
            return Ok(None);
        }
        Ok(Some(format!("send:{}", self.play(None)?)))
    }

    fn codingame(&mut self, line: &str) -> Result<Option<String>, ResponderError> {
        self.awaited = match self.awaited {
            Awaited::LastMove if line.split_whitespace().eq(codingame::NO_MOVE.split(' ')) => {
                self.position = self.start.clone();
                Awaited::Count
            }
            Awaited::LastMove => {
                let text = codingame::read_move(line, self.start.ruleset());
                self.position.play(&text.ok_or_else(|| unreadable("a row and a column", line))?)?;
                Awaited::Count
            }
            Awaited::Count => Awaited::LegalMoves(
                line.parse().map_err(|_| unreadable("the number of legal moves", line))?,
            ),
            Awaited::LegalMoves(left @ 2..) => Awaited::LegalMoves(left - 1),
            Awaited::LegalMoves(_) => {
                self.awaited = Awaited::LastMove;
                return Ok(Some(codingame::write_move(&self.play(None)?)));
            }
        };
        Ok(None)
    }

    fn play(&mut self, given: Option<Duration>) -> Result<String, ResponderError> {
        let text = self.choose(given)?;
        self.position.play(&text)?;
        Ok(text)
    }

    fn choose(&mut self, given: Option<Duration>) -> Result<String, ResponderError> {
        let limit = given.into_iter().chain(self.move_time).min().unwrap_or(ARENA_MOVE_TIME);
        self.house.choose(&self.position, limit).ok_or(ResponderError::NoTurn)
    }
}

fn unreadable(expected: &'static str, line: &str) -> ResponderError {
    ResponderError::Unreadable { expected, line: line.to_owned() }
}

#[cfg(test)]
mod tests {
    use parlor_engine::Level;
    use proptest::prelude::*;

    use super::*;

    const LINE: &str = concat!(
        r#"init|move|opponent [0-3],[0-2];[0-2],[0-2]|-1 -1|[0-9]{1,3}( [0-9]{1,3})?|\PC{0,9}|"#,
        r#"\{"type":"turn","moves":\[("[0-3],1;1,1")?\],"state":(1|\{"totals":\[0?\]\})\}"#
    );

    proptest! {
        #[test]
        fn no_input_panics(
            protocol in prop::sample::select(Protocol::ALL),
            lines in prop::collection::vec(LINE, 0..20),
        ) {
            let house = House::new(Level::Random, 1);
            let mut responder = Responder::new(house, Ruleset::Uttt, protocol, None).unwrap();
            for line in lines {
                if let Ok(Some(answer)) = responder.respond(&line) {
                    assert!(answer.ends_with(|c: char| c.is_ascii_digit()));
                }
            }
        }
    }
}
