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
    /// game under way and its protocol cannot catch up, or it was cancelled, or its launcher failed.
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
    /// The limit that it passed, if it has a [`Supervisor`](crate::Supervisor).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
}

/// What a [`Supervisor`](crate::Supervisor) holds a program to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Limit {
    /// CPU time.
    Time,
    /// Time by the wall clock.
    WallTime,
    /// Resident memory.
    Memory,
    /// The number of processes and threads.
    Processes,
    /// Room for files.
    Disk,
    /// What it prints for one move.
    Output,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Limit::Time => "time",
            Limit::WallTime => "wall time",
            Limit::Memory => "memory",
            Limit::Processes => "processes",
            Limit::Disk => "disk",
            Limit::Output => "output",
        })
    }
}

impl Fault {
    /// A fault with no evidence yet.
    pub fn new(reason: Reason, message: impl AsRef<str>) -> Self {
        let message = printable(message.as_ref());
        let [input, output, stderr] = Default::default();
        Self { reason, message, input, output, stderr, hint: None, limit: None }
    }

    pub(crate) fn with_hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        // A turn may end with the whole text of its script, which would bury the rest.
        let input = match self.input.rsplit_once(r#","script":{"#) {
            Some((position, _)) => format!(r#"{position},"script":…}}"#),
            None => self.input.clone(),
        };
        let streams =
            [("last input", &input), ("last output", &self.output), ("stderr", &self.stderr)];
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
