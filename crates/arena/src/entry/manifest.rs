//! `bot.toml`.

use parlor_bots::Protocol;
use serde::Deserialize;

use super::files::Files;
use crate::problem::refuse;
use crate::{Problem, text};

const LARGEST: usize = 64 * 1024;
const LONGEST_NAME: usize = 60;

#[derive(Default)]
pub(super) struct Manifest {
    pub(super) name: Option<String>,
    pub(super) build: Option<String>,
    pub(super) run: Option<String>,
    pub(super) protocol: Option<Protocol>,
}

/// A mistyped key would otherwise pass in silence, and the wrong program be run.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    name: Option<String>,
    build: Option<Command>,
    run: Option<Command>,
    protocol: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a command in quotes, or a list of its words")]
enum Command {
    Line(String),
    Words(Vec<String>),
}

impl Command {
    fn line(self) -> Option<String> {
        let line = match self {
            Command::Line(line) => line,
            Command::Words(words) if cfg!(windows) => join_for_cmd(&words),
            Command::Words(words) => shlex::try_join(words.iter().map(String::as_str)).ok()?,
        };
        Some(line.replace('\0', "")).filter(|line| !line.trim().is_empty())
    }
}

/// Windows' shell knows only double quotes.
fn join_for_cmd(words: &[String]) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"\/:._-+".contains(c);
    let quote = |word: &String| match !word.is_empty() && word.chars().all(is_plain) {
        true => word.clone(),
        false => format!("\"{}\"", word.replace('"', "\"\"")),
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

pub(super) fn is_manifest(path: &str) -> bool {
    path.eq_ignore_ascii_case("bot.toml")
}

impl Manifest {
    pub(super) fn read(files: &Files) -> Result<Manifest, Problem> {
        let Some(path) = files.paths().find(|path| is_manifest(path)) else {
            return Ok(Manifest::default());
        };
        if files.bytes(path).len() > LARGEST {
            refuse!("{path} is over {} KiB", LARGEST / 1024);
        }
        let text = text::decode(files.bytes(path))
            .map_err(|cause| Problem::new(format_args!("{path}: {cause}")))?;
        let written: Written = toml::from_str(&text).map_err(|error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            let line = 1 + before.filter(|&byte| byte == b'\n').count();
            Problem::new(format_args!("{path}, line {line}: {}", error.message()))
        })?;
        let protocol = written.protocol.map(|name| name.trim().parse()).transpose();
        let name =
            written.name.map(|name| name.trim().chars().take(LONGEST_NAME).collect::<String>());
        Ok(Manifest {
            name: name.filter(|name| !name.is_empty()),
            build: written.build.and_then(Command::line),
            run: written.run.and_then(Command::line),
            protocol: protocol.map_err(|cause| Problem::new(format_args!("{path}: {cause}")))?,
        })
    }
}
