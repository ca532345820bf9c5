//! What can be wrong with a move, a ruleset or a record.

use crate::Ruleset;

/// A refusal by the rules. The message says what was wrong and what would be right.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    #[error("there is no ruleset {}; choose from {}", quote(.0), ruleset_names())]
    UnknownRuleset(String),
    #[error("{ruleset} is for {}, not {seats}", seat_range(*.ruleset))]
    Seats { ruleset: Ruleset, seats: usize },
    #[error("{} is not a move; write {expected}", quote(.text))]
    Notation { text: String, expected: &'static str },
    #[error("{text} is illegal: {why}")]
    Illegal { text: String, why: String },
    #[error("the game is over, so {text} cannot be played")]
    Over { text: String },
    /// A fault in a list of moves, at this index.
    #[error("move {}: {error}", .ply + 1)]
    AtPly { ply: usize, error: Box<RulesError> },
    #[error("{0}")]
    Record(String),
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
    Ruleset::ALL.iter().map(|ruleset| ruleset.name()).collect::<Vec<_>>().join(", ")
}

fn seat_range(ruleset: Ruleset) -> String {
    match ruleset.seats().into_inner() {
        (fewest, most) if fewest == most => format!("{most} players"),
        (fewest, most) => format!("{fewest} to {most} players"),
    }
}
