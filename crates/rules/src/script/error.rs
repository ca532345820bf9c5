//! A script's mistake, in words for its author.

use std::fmt;

const LONGEST_MESSAGE: usize = 600;

/// A script threw, passed a bound or returned what it may not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptError {
    /// From 1: where it threw, or else where the function at fault begins.
    pub line: Option<u32>,
    /// One line, with no control characters.
    pub message: String,
}

pub(super) type Result<T> = std::result::Result<T, ScriptError>;

impl ScriptError {
    pub(super) fn new(line: Option<u32>, message: impl fmt::Display) -> ScriptError {
        ScriptError { line, message: plain(&message.to_string(), LONGEST_MESSAGE) }
    }

    /// Adds what led to it.
    pub(super) fn noting(self, circumstance: impl fmt::Display) -> ScriptError {
        let circumstance = plain(&circumstance.to_string(), LONGEST_MESSAGE);
        ScriptError { message: format!("{} ({circumstance})", self.message), ..self }
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for ScriptError {}

/// The start of a script's text, on one line that no terminal would obey.
pub(super) fn plain(text: &str, most_chars: usize) -> String {
    text.chars().take(most_chars).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
