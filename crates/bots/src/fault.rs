//! What a program did wrong, with the evidence.

use std::fmt;

use parlor_rules::Reason;

/// The most characters of a program's line that a message quotes.
const QUOTED_CHARS: usize = 60;
/// The most lines of each stream that a report shows.
const SHOWN_LINES: usize = 12;

/// A turn that ended with no legal move. It loses the game.
///
/// `Display` gives the whole report, fit for a terminal.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// `Time`, `Illegal` or `Crash`. `Abandoned` is no fault of the program's: it was brought into a
    /// game under way, and its protocol cannot catch up.
    pub reason: Reason,
    /// One line on what happened, to follow the player's name.
    pub message: String,
    /// The last turn that the program was sent.
    pub input: String,
    /// The end of what it printed in that turn.
    pub output: String,
    /// The end of its standard error.
    pub stderr: String,
    /// The usual cause, when there is one.
    pub hint: Option<&'static str>,
}

impl Fault {
    pub(crate) fn new(reason: Reason, message: impl AsRef<str>) -> Self {
        let message = printable(message.as_ref());
        let [input, output, stderr] = Default::default();
        Self { reason, message, input, output, stderr, hint: None }
    }

    pub(crate) fn with_hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        let streams =
            [("last input", &self.input), ("last output", &self.output), ("stderr", &self.stderr)];
        for (label, text) in streams {
            let text = printable(text);
            let lines: Vec<_> = text.lines().collect();
            write!(f, "\n  {label}:")?;
            match lines[..] {
                [] => write!(f, " (none)")?,
                [line] => write!(f, " {line}")?,
                _ => {
                    let skipped = lines.len().saturating_sub(SHOWN_LINES);
                    if skipped > 0 {
                        write!(f, " (its last {SHOWN_LINES} lines)")?;
                    }
                    lines[skipped..].iter().try_for_each(|line| write!(f, "\n    {line}"))?;
                }
            }
        }
        self.hint.map_or(Ok(()), |hint| write!(f, "\n  hint: {hint}"))
    }
}

impl std::error::Error for Fault {}

/// The text with nothing left that a terminal would obey. Line feeds and tabs stay.
pub fn printable(text: &str) -> String {
    let shown = |c| match c {
        '\r' => None,
        '\n' | '\t' => Some(c),
        _ if c.is_control() => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(c),
    };
    text.chars().filter_map(shown).collect()
}

/// The start of a program's line, in quotes.
pub(crate) fn quote(line: &str) -> String {
    let start: String = line.chars().take(QUOTED_CHARS).collect();
    format!("{start:?}{}", if start.len() < line.len() { "..." } else { "" })
}
