//! The file of `--out`: one record a line, each written whole as its game ends.

mod line;

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
pub(crate) use line::{Identity, Line, Settings, Tag, Tags, describe_rules};
use parlor_rules::read_games;

use crate::games::file::{display, shell_word};
use crate::games::scripts::load_scripts_in;
use crate::games::tell;

/// How each line that we write begins.
const LINE_START: &[u8] = br#"{"format":"#;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// Far beyond the longest record.
const LONGEST_LINE: usize = 16 << 20;

pub(crate) struct Journal {
    file: File,
    name: String,
    games: usize,
    /// Whether this run has written a game yet. Its first has the text of any script.
    has_written: bool,
    /// What the end of the file needs before it can take a line.
    repair: Option<Repair>,
}

enum Repair {
    EndLine,
    CutTo(u64),
}

impl Journal {
    /// Opens or creates the file, and changes nothing in it until a game is appended.
    pub(crate) fn open(
        path: &Path,
        is_resuming: bool,
        found: impl FnMut(Line) -> anyhow::Result<()>,
    ) -> anyhow::Result<Journal> {
        let name = display(path);
        let file = File::options().append(true).create(true).open(path);
        let file = file.with_context(|| format!("cannot write to {name}"))?;
        let mut journal = Journal { file, name, games: 0, has_written: false, repair: None };
        if !journal.file.metadata()?.is_file() {
            return Ok(journal);
        }
        // Two runs may add their own games to one file, but would both play the missing ones.
        let is_in_use = matches!(journal.file.try_lock(), Err(TryLockError::WouldBlock));
        if is_in_use && is_resuming {
            bail!("cannot resume: another run is writing to {}", journal.name);
        }
        journal.file.unlock().ok();
        // On Windows a lock would keep every other program from writing.
        #[cfg(unix)]
        journal.file.try_lock_shared().ok();
        let earlier = File::open(path).with_context(|| format!("cannot read {}", journal.name))?;
        journal.read(BufReader::new(earlier), found)?;
        Ok(journal)
    }

    fn read(
        &mut self,
        mut file: impl BufRead,
        mut found: impl FnMut(Line) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let name = self.name.clone();
        let mut damaged_lines = 0_usize;
        let mut first_damaged_line = None;
        let mut offset = 0;
        for number in 1_usize.. {
            let whole = next_line(&mut file).with_context(|| format!("cannot read {name}"))?;
            if whole.is_empty() {
                break;
            }
            let text = whole.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&whole).trim_ascii();
            let is_ended = whole.ends_with(b"\n") || whole.ends_with(b"\r");
            self.repair = (!is_ended).then_some(Repair::EndLine);
            load_scripts_in(text);
            let syntax = serde_json::from_slice::<serde::de::IgnoredAny>(text);
            if syntax.is_ok()
                && text.starts_with(b"{")
                && let Some(record) = read_games(text).records.pop()
            {
                self.games += 1;
                found(Line { record, tags: serde_json::from_slice(text).unwrap_or_default() })?;
            } else if !is_ended
                && syntax.is_err_and(|error| error.is_eof())
                && is_start_of_record(text)
            {
                tell(format!(
                    "note: {name}, line {number}: this record was cut short and is dropped"
                ));
                self.repair = Some(Repair::CutTo(offset));
            } else if !text.is_empty() {
                damaged_lines += 1;
                first_damaged_line.get_or_insert(number);
            }
            offset += whole.len() as u64;
        }
        if let Some(first) = first_damaged_line {
            ensure!(
                self.games > 0,
                "{name}, line {first}: this is not one record a line in UTF-8, as --out writes them; name another file"
            );
            tell(format!(
                "warning: {name}, line {first}: skipping what is no record ({damaged_lines} in all)"
            ));
        }
        Ok(())
    }

    pub(super) fn append(&mut self, mut line: Line) -> anyhow::Result<()> {
        if !std::mem::replace(&mut self.has_written, true) {
            line.record = line.record.with_source();
        }
        let mut bytes = serde_json::to_vec(&line)?;
        bytes.push(b'\n');
        let repaired = match self.repair.take() {
            Some(Repair::EndLine) => self.file.write_all(b"\n"),
            Some(Repair::CutTo(length)) => self.file.set_len(length),
            None => Ok(()),
        };
        // Not a bare `io::Error`: a broken pipe here is a failure, unlike one on standard output.
        let written = repaired.and_then(|()| self.file.write_all(&bytes));
        written.map_err(|cause| anyhow!("cannot write to {}: {cause}", self.name))?;
        self.games += 1;
        Ok(())
    }

    /// The line of a forfeit's report that leads to the game just appended.
    pub(super) fn how_to_ask(&self) -> String {
        let file = shell_word(&self.name);
        format!("\n  to repeat the turn: parlor ask {file} --game {} PLAYER", self.games)
    }
}

/// With its end, be that LF, CRLF or CR. Empty at the end of the file.
fn next_line(file: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    while !line.ends_with(b"\n") {
        let bytes = file.fill_buf()?;
        if bytes.is_empty() || (line.ends_with(b"\r") && bytes[0] != b'\n') {
            break;
        }
        let length =
            bytes.iter().position(|byte| b"\r\n".contains(byte)).map_or(bytes.len(), |end| end + 1);
        line.extend_from_slice(&bytes[..length]);
        file.consume(length);
        if line.len() > LONGEST_LINE {
            return Err(io::Error::other("it has a line of over 16 MiB, which no record is"));
        }
    }
    Ok(line)
}

fn is_start_of_record(line: &[u8]) -> bool {
    !line.is_empty() && line.iter().zip(LINE_START).all(|(found, expected)| found == expected)
}
