//! What is wrong with an entry, in words for its author.

use std::fmt;

use parlor_bots::{Fault, printable};

const LONGEST_SUMMARY: usize = 300;
/// By what a program that works at home says when it fails here.
const ADVICE: [(&str, &str); 2] = [
    (
        "ead-only file system",
        "in the sandbox a bot cannot change its own folder; it may write to /tmp",
    ),
    (
        "No module named",
        "hand the module in too, or have the organiser add a Python environment with --read-only",
    ),
];

/// Why an entry cannot play. It stops no other entry.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// One line, fit for a terminal.
    pub summary: String,
    /// What the compiler or the program printed, if anything.
    pub details: String,
}

impl Problem {
    /// A problem that needs no details.
    pub fn new(summary: impl fmt::Display) -> Problem {
        let line = printable(&summary.to_string()).replace(['\n', '\t'], " ");
        Problem { summary: line.chars().take(LONGEST_SUMMARY).collect(), details: String::new() }
    }

    /// The first error is the cause, and later ones often follow from it.
    pub(crate) fn of_build(how: &str, output: &str) -> Problem {
        let is_error = |line: &&str| line.contains("error") || line.contains("undefined reference");
        let words = output.lines().find(is_error).or_else(|| last_line(output));
        Problem::quoting(how, words, printable(output))
    }

    /// An uncaught error is printed last, perhaps with an indented trace after it.
    pub(crate) fn of_fault(fault: &Fault) -> Problem {
        let is_error = |line: &&str| {
            let names_one = line.contains("Error") || line.contains("Exception");
            names_one && !line.starts_with(char::is_whitespace)
        };
        let words = fault.stderr.lines().rfind(is_error).or_else(|| last_line(&fault.stderr));
        let advice = ADVICE.iter().find(|(sign, _)| fault.stderr.contains(sign));
        let mut report = fault.clone();
        report.hint = advice.map(|(_, advice)| *advice).or(fault.hint);
        // The rest of a hint is about the command line, which an entry's author does not write.
        let hint = fault.hint.and_then(|hint| hint.split("; a program").next());
        Problem::quoting(&fault.message, words.or(hint), report.to_string())
    }

    fn quoting(how: &str, words: Option<&str>, details: String) -> Problem {
        let summary = match words {
            Some(words) => format!("{how}: {}", words.trim()),
            None => how.to_owned(),
        };
        Problem { details, ..Problem::new(summary) }
    }
}

/// The last line that is not a runtime's own remark.
fn last_line(output: &str) -> Option<&str> {
    let is_remark =
        |line: &str| ["note: ", "Picked up "].iter().any(|start| line.starts_with(start));
    output.lines().rfind(|line| !line.trim().is_empty() && !is_remark(line))
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}

impl std::error::Error for Problem {}

/// Returns a [`Problem`] with this summary.
macro_rules! refuse {
    ($($words:tt)*) => { return Err($crate::Problem::new(format_args!($($words)*)).into()) };
}

pub(crate) use refuse;
