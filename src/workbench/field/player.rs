//! What a PLAYER on the command line is: the house, a command or an entry.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use parlor_arena::is_source_file;
use parlor_bots::{PlayerSpec, Protocol, SpecError};

pub(super) struct Written {
    /// What stood before `=`.
    pub(super) name: Option<String>,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Spec(PlayerSpec),
    Entry(PathBuf, Option<Protocol>),
}

impl Written {
    /// Whatever runs as it stands is a command. In a sandbox, a path is an entry even so.
    pub(super) fn parse(text: &str, is_sandboxed: bool) -> Result<Written, SpecError> {
        if let Some(kind) = recognise(text, is_sandboxed) {
            return Ok(Written { name: None, kind });
        }
        if let Some((name, rest)) = text.split_once('=').filter(|(name, _)| !name.trim().is_empty())
        {
            let name = Some(name.trim().to_owned());
            if let Some(kind) = recognise(rest, is_sandboxed) {
                return Ok(Written { name, kind });
            }
            // With more words it is likelier a shell's way to set a variable, which has advice of its own.
            if !text.contains(' ') {
                return Ok(Written { name, kind: Kind::Spec(rest.parse()?) });
            }
        }
        Ok(Written { name: None, kind: Kind::Spec(text.parse()?) })
    }
}

fn recognise(text: &str, is_sandboxed: bool) -> Option<Kind> {
    let spec = text.parse::<PlayerSpec>().ok();
    let entry = as_entry(text.trim());
    let works = |spec: &PlayerSpec| match spec.words() {
        Some(words) => is_runnable(&words[0]) && !(is_sandboxed && entry.is_some()),
        None => true,
    };
    spec.filter(works).map(Kind::Spec).or(entry)
}

fn as_entry(text: &str) -> Option<Kind> {
    let prefixed =
        text.split_once(':').and_then(|(prefix, rest)| Some((prefix.parse().ok()?, rest.trim())));
    let (protocol, path) = prefixed.map_or((None, text), |(protocol, rest)| (Some(protocol), rest));
    let unquoted =
        shlex::split(path).filter(|words| words.len() == 1).and_then(|mut words| words.pop());
    let path = [Some(path.to_owned()), unquoted]
        .into_iter()
        .flatten()
        .map(PathBuf::from)
        .find(|path| path.exists())?;
    Some(Kind::Entry(path, protocol))
}

/// On some disks every file has its run bit, and a source file runs only with a `#!` line.
fn is_runnable(program: &str) -> bool {
    let is_code = is_source_file(program) || program.to_ascii_lowercase().ends_with(".zip");
    which::which(program).is_ok_and(|path| !is_code || names_its_interpreter(&path))
}

fn names_its_interpreter(path: &Path) -> bool {
    let mut start = [0; 2];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
}
