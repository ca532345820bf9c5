//! The file of `--out`: one record a line, each written whole as its game ends.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, ensure};
use parlor_rules::{Record, read_games};
use serde::{Deserialize, Serialize};

use crate::games::file::{display, read_bounded, shell_word};
use crate::games::tell;

/// How each line that we write begins.
const LINE_START: &[u8] = br#"{"format":"#;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What a match adds to a record, so that it can be resumed from the file alone.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Tag {
    /// From 1.
    pub(crate) game: u64,
    /// Text, since tools that hold numbers as floats would round it.
    pub(crate) seed: String,
    pub(crate) opening_plies: u8,
    pub(crate) move_time_ms: u64,
    /// The plies whose time includes a program's start.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) startups: Vec<usize>,
}

#[derive(Serialize)]
struct Written<'a> {
    #[serde(flatten)]
    record: &'a Record,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#match: Option<Tag>,
}

#[derive(Deserialize)]
struct Tagged {
    r#match: Tag,
}

/// A game that the file already held.
pub(crate) struct Entry {
    pub(crate) record: Record,
    pub(crate) tag: Option<Tag>,
}

pub(crate) struct Journal {
    file: File,
    name: String,
    games: usize,
    /// What the end of the file needs before it can take a line.
    repair: Option<Repair>,
}

enum Repair {
    EndLine,
    CutTo(u64),
}

impl Journal {
    /// Opens or creates the file, and changes nothing in it until a game is appended.
    pub(crate) fn open(path: &Path, mut found: impl FnMut(Entry)) -> anyhow::Result<Journal> {
        let name = display(path);
        let file = File::options().append(true).create(true).open(path);
        let file = file.with_context(|| format!("cannot write to {name}"))?;
        let bytes = match file.metadata()?.is_file() {
            true => File::open(path)
                .and_then(read_bounded)
                .with_context(|| format!("cannot read {name}"))?,
            false => Vec::new(),
        };
        let mut games = 0;
        let mut repair = None;
        let mut damaged_lines = 0_usize;
        let mut first_damaged_line = None;
        for (number, whole) in (1..).zip(lines(&bytes)) {
            let line = whole.strip_prefix(BYTE_ORDER_MARK).unwrap_or(whole).trim_ascii();
            let is_ended = whole.ends_with(b"\n") || whole.ends_with(b"\r");
            repair = (!is_ended).then_some(Repair::EndLine);
            let syntax = serde_json::from_slice::<serde::de::IgnoredAny>(line);
            if syntax.is_ok()
                && line.starts_with(b"{")
                && let Some(record) = read_games(line).records.pop()
            {
                games += 1;
                let tag = serde_json::from_slice(line).ok().map(|tagged: Tagged| tagged.r#match);
                found(Entry { record, tag });
            } else if !is_ended
                && syntax.is_err_and(|error| error.is_eof())
                && is_start_of_record(line)
            {
                tell(format!(
                    "note: {name}, line {number}: this record was cut short and is dropped"
                ));
                repair = Some(Repair::CutTo((bytes.len() - whole.len()) as u64));
            } else if !line.is_empty() {
                damaged_lines += 1;
                first_damaged_line.get_or_insert(number);
            }
        }
        if let Some(first) = first_damaged_line {
            ensure!(
                games > 0,
                "{name}, line {first}: this is not one record a line in UTF-8, as --out writes \
                 them; name another file"
            );
            tell(format!(
                "warning: {name}, line {first}: skipping what is no record ({damaged_lines} in all)"
            ));
        }
        Ok(Journal { file, name, games, repair })
    }

    pub(super) fn append(&mut self, record: &Record, tag: Option<Tag>) -> anyhow::Result<()> {
        let mut line = serde_json::to_vec(&Written { record, r#match: tag })?;
        line.push(b'\n');
        let repaired = match self.repair.take() {
            Some(Repair::EndLine) => self.file.write_all(b"\n"),
            Some(Repair::CutTo(length)) => self.file.set_len(length),
            None => Ok(()),
        };
        // Not a bare `io::Error`: a broken pipe here is a failure, unlike one on standard output.
        let written = repaired.and_then(|()| self.file.write_all(&line));
        written.map_err(|cause| anyhow::anyhow!("cannot write to {}: {cause}", self.name))?;
        self.games += 1;
        Ok(())
    }

    /// The line of a forfeit's report that leads to the game just appended.
    pub(super) fn how_to_ask(&self) -> String {
        let file = shell_word(&self.name);
        format!("\n  to repeat the turn: parlor ask {file} --game {} PLAYER", self.games)
    }
}

/// Each line with its end, be that LF, CRLF or CR.
fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.chunk_by(|&byte, &next| byte != b'\n' && (byte != b'\r' || next == b'\n'))
}

fn is_start_of_record(line: &[u8]) -> bool {
    !line.is_empty() && line.iter().zip(LINE_START).all(|(found, expected)| found == expected)
}
