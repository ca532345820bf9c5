//! The three line protocols, with no I/O.

pub(crate) mod codingame;
mod parlor;
pub mod socialgorithm;

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use parlor_rules::{GameResult, Position, Ruleset, Seat};

use crate::process::Line;
use crate::{SpecError, TotalClock};

/// The language that a program speaks on its standard input and output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// A position as JSON in, a move out.
    Parlor,
    /// The lines that `uabc` passes to its players.
    Socialgorithm,
    /// CodinGame's Ultimate Tic-Tac-Toe, with a process for each game.
    Codingame,
}

impl Protocol {
    /// Every protocol.
    pub const ALL: &[Self] = &[Self::Parlor, Self::Socialgorithm, Self::Codingame];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Parlor => "parlor",
            Self::Socialgorithm => "socialgorithm",
            Self::Codingame => "codingame",
        }
    }

    /// Fails if the protocol has no way to write this ruleset's moves.
    pub fn check(self, ruleset: Ruleset) -> Result<(), SpecError> {
        if self == Self::Parlor || Grid::of(ruleset).is_some() {
            Ok(())
        } else {
            Err(SpecError::Ruleset { protocol: self, ruleset })
        }
    }
}

impl FromStr for Protocol {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let found = Self::ALL.iter().find(|protocol| protocol.name().eq_ignore_ascii_case(text));
        found.copied().ok_or_else(|| SpecError::Protocol(text.to_owned()))
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The boards that the two foreign protocols can describe.
#[derive(Clone, Copy, PartialEq)]
enum Grid {
    /// Moves are `r,c`.
    Flat,
    /// Moves are `R,C;r,c`.
    Nested,
}

impl Grid {
    fn of(ruleset: Ruleset) -> Option<Self> {
        match ruleset {
            Ruleset::Uttt | Ruleset::UtttCount => Some(Self::Nested),
            Ruleset::TicTacToe | Ruleset::TicTacToe5x5 | Ruleset::TicTacToe5x5Four => {
                Some(Self::Flat)
            }
            _ => None,
        }
    }
}

/// The runner's side of the conversation with one program.
pub(crate) enum Dialogue {
    Parlor,
    Socialgorithm(socialgorithm::Board, socialgorithm::Listener),
    Codingame,
}

impl Dialogue {
    pub(crate) fn new(protocol: Protocol) -> Self {
        match protocol {
            Protocol::Parlor => Self::Parlor,
            Protocol::Socialgorithm => Self::Socialgorithm(Default::default(), Default::default()),
            Protocol::Codingame => Self::Codingame,
        }
    }

    pub(crate) fn protocol(&self) -> Protocol {
        match self {
            Self::Parlor => Protocol::Parlor,
            Self::Socialgorithm(..) => Protocol::Socialgorithm,
            Self::Codingame => Protocol::Codingame,
        }
    }

    pub(crate) fn begin_game(&mut self) -> Vec<u8> {
        match self {
            Self::Socialgorithm(board, _) => lines([board.begin()]),
            Self::Parlor | Self::Codingame => Vec::new(),
        }
    }

    pub(crate) fn write_turn(
        &self,
        out: &mut Vec<u8>,
        position: &Position,
        seat: Seat,
        legal: &[String],
        time: Duration,
        clock: Option<TotalClock>,
    ) -> Result<(), socialgorithm::LostTrack> {
        match self {
            Self::Parlor => parlor::write_turn(out, position, seat, legal, time, clock),
            Self::Socialgorithm(board, _) => out.extend(lines([board.turn_line(position)?])),
            Self::Codingame => codingame::write_turn(out, position, legal),
        }
        Ok(())
    }

    /// The answer in a line of output, unless the line is logging or not yet whole.
    pub(crate) fn read(&mut self, line: Line, position: &Position) -> Option<String> {
        match self {
            Self::Socialgorithm(_, listener) => listener.read(line, position.ruleset()),
            Self::Parlor | Self::Codingame => line.complete.then(|| line.text.to_owned()),
        }
    }

    /// The move in an answer, and what the program said after it.
    pub(crate) fn split_comment<'a>(&self, answer: &'a str) -> (&'a str, Option<&'a str>) {
        let (text, comment) = match self {
            Self::Parlor => answer.split_once(" #").unwrap_or((answer, "")),
            Self::Codingame => codingame::split_message(answer),
            Self::Socialgorithm(..) => (answer, ""),
        };
        (text.trim_end(), Some(comment.trim()).filter(|comment| !comment.is_empty()))
    }

    /// An answer in Parlor's notation.
    pub(crate) fn translate<'a>(
        &self,
        answer: &'a str,
        position: &Position,
    ) -> Option<Cow<'a, str>> {
        match self {
            Self::Codingame => codingame::read_move(answer, position.ruleset()).map(Cow::Owned),
            Self::Parlor | Self::Socialgorithm(..) => Some(answer.into()),
        }
    }

    pub(crate) fn moved(&mut self, ply: usize, text: &str) {
        if let Self::Socialgorithm(board, _) = self {
            board.moved(ply, text);
        }
    }

    pub(crate) fn end_game(&self, position: &Position, seat: Seat, result: &GameResult) -> Vec<u8> {
        match self {
            Self::Parlor => parlor::end(position, seat, result),
            Self::Socialgorithm(board, _) => lines(board.end_lines(position, seat, result)),
            Self::Codingame => Vec::new(),
        }
    }
}

fn lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<u8> {
    lines.into_iter().fold(String::new(), |all, line| all + line.as_ref() + "\n").into_bytes()
}
