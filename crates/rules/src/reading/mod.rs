//! Files of games: records in any JSON layout, and `uabc` logs.

mod json;
mod split;
mod uabc;

use std::borrow::Cow;
use std::fmt::Display;

use crate::{Record, ScriptRef};

/// Three bytes can make a damaged game, whose entry in the list takes over a hundred.
const MOST_LISTED_DAMAGE: usize = 10_000;

/// What a file held.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// The sound games, with their moves in canonical form.
    pub records: Vec<Record>,
    /// The games that could not be read, up to the first 10,000.
    pub damage: Vec<Damage>,
    /// How many more could not be read.
    pub unlisted_damage: usize,
}

impl Reading {
    fn of(text: &str, read: fn(&str, &mut Reading)) -> Reading {
        let mut reading = Reading::default();
        read(text, &mut reading);
        reading
    }

    fn add_damage(&mut self, line: usize, cause: impl Display) {
        if self.damage.len() < MOST_LISTED_DAMAGE {
            self.damage.push(Damage { line, message: cause.to_string() });
        } else {
            self.unlisted_damage += 1;
        }
    }
}

/// A game that could not be read, or a line of a log that was not understood.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Damage {
    /// From 1.
    pub line: usize,
    /// What is wrong with the game.
    pub message: String,
}

/// Reads records or a `uabc` log, in UTF-8 or UTF-16. A damaged game costs only itself.
///
/// Time and memory are linear in the length of the file, whatever it holds. No script is loaded, so a
/// game of one that is not at hand counts as damaged; see [`scripts_named_in`].
pub fn read_games(file: &[u8]) -> Reading {
    let text = decode(file);
    let text = match text.contains('\r') {
        true => Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n")),
        false => text,
    };
    if !text.lines().any(|line| uabc::split_line(line).is_some()) {
        return Reading::of(&text, json::read);
    }
    let log = Reading::of(&text, uabc::read);
    if !text.contains('{') {
        return log;
    }
    // One stray line of either kind must not hide the games of the other.
    let records = Reading::of(&text, json::read);
    if records.records.len() > log.records.len() { records } else { log }
}

/// Each version of a script that a file's records name, with its text if any of them has that.
pub fn scripts_named_in(file: &[u8]) -> Vec<ScriptRef> {
    let text = decode(file);
    if text.contains("\"sha256\"") { json::scripts(&text.replace('\r', "\n")) } else { Vec::new() }
}

fn decode(file: &[u8]) -> Cow<'_, str> {
    let unit: fn([u8; 2]) -> u16 = match file {
        [0xff, 0xfe, ..] | [_, 0, _, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, _, 0, ..] => u16::from_be_bytes,
        _ => return String::from_utf8_lossy(file),
    };
    let units: Vec<u16> = file.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
    Cow::Owned(String::from_utf16_lossy(&units))
}

/// Blanks, and the byte order marks that joining files leaves between them.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}
