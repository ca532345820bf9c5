//! What can be wrong with a move, a ruleset or a record.

use crate::{Rules, Ruleset, Script, ScriptError};

/// A refusal by the rules. The message says what was wrong and what would be right.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// This text names no ruleset.
    #[error("there is no ruleset {}; choose from {}", quote(.0), ruleset_names())]
    UnknownRuleset(String),
    /// The ruleset is not for that many players.
    #[error("{ruleset} is for {}, not {seats}", seat_range((*.ruleset).into()))]
    Seats {
        /// What was to be played.
        ruleset: Ruleset,
        /// How many were to play it.
        seats: usize,
    },
    /// The text is no move in the ruleset's notation.
    #[error("{} is not a move; write {expected}", quote(.text))]
    Notation {
        /// What was given.
        text: String,
        /// How a move is written.
        expected: &'static str,
    },
    /// The move is well written, but not allowed in this position.
    #[error("{text} is illegal: {why}")]
    Illegal {
        /// The move.
        text: String,
        /// The rule that it breaks.
        why: String,
    },
    /// The rules have ended the game.
    #[error("the game is over, so {text} cannot be played")]
    Over {
        /// The move that came too late.
        text: String,
    },
    /// A fault in a list of moves, at this index.
    #[error("move {}: {error}", .ply + 1)]
    AtPly {
        /// The index of the move, from 0.
        ply: usize,
        /// What is wrong with it.
        error: Box<RulesError>,
    },
    /// A record is damaged, as this text says.
    #[error("{0}")]
    Record(String),
    /// A script cannot do what was asked, as this text says.
    #[error("{0}")]
    Script(String),
    /// This version of a script is neither bundled nor loaded.
    #[error("this game is of a version of the script {} that is not at hand; if the file holds that, the command parlor replay opens it", quote(.name))]
    #[non_exhaustive]
    MissingScript {
        /// What it is called.
        name: String,
        /// Of its text.
        sha256: String,
    },
}

impl RulesError {
    /// It is called by its name, since its file may be called anything, and may be gone.
    pub(crate) fn script(script: &Script, error: &ScriptError) -> RulesError {
        RulesError::Script(format!("{}, {error}", script.name()))
    }

    pub(crate) fn seats(rules: Rules, seats: usize) -> RulesError {
        match rules {
            Rules::BuiltIn(ruleset) => RulesError::Seats { ruleset, seats },
            Rules::Script(_) => {
                RulesError::Script(format!("{rules} is for {}, not {seats}", seat_range(rules)))
            }
        }
    }
}

/// Someone's text, shortened and with its control characters escaped, fit to show anywhere.
pub(crate) fn quote(text: &str) -> String {
    const SHOWN_CHARS: usize = 40;
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

fn ruleset_names() -> String {
    let built_in = Ruleset::ALL.iter().map(|ruleset| ruleset.name());
    let bundled = Script::bundled().iter().map(|script| script.name());
    built_in.chain(bundled).collect::<Vec<_>>().join(", ")
}

fn seat_range(rules: Rules) -> String {
    match rules.seats().into_inner() {
        (1, 1) => "1 player".to_owned(),
        (fewest, most) if fewest == most => format!("{most} players"),
        (fewest, most) => format!("{fewest} to {most} players"),
    }
}
