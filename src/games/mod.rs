//! Commands about rulesets, positions and records.

mod analyze;
mod check_game;
pub(crate) mod file;
mod new_game;
mod perft;
mod position;
mod replay;
pub(crate) mod scripts;
mod solve;

use std::fmt::Display;
use std::io::{self, Write};

pub(crate) use replay::remark;
pub(crate) use scripts::{is_a_script_file, rules};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Position(position::Show),
    Perft(perft::Perft),
    Replay(replay::Replay),
    Analyze(analyze::Analyze),
    Solve(solve::Solve),
    NewGame(new_game::NewGame),
    CheckGame(check_game::CheckGame),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Position(command) => command.run(),
            Command::Perft(command) => command.run(),
            Command::Replay(command) => command.run(),
            Command::Analyze(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::NewGame(command) => command.run(),
            Command::CheckGame(command) => command.run(),
        }
    }
}

/// An error that exits with the status of wrong usage.
pub(crate) fn usage(message: impl Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::InvalidValue, message).into()
}

/// Writes to standard output, with colour only where it is wanted.
pub(crate) fn print(text: impl Display) -> io::Result<()> {
    anstream::stdout().write_all(text.to_string().as_bytes())
}

/// Writes one line of JSON to standard output.
pub(crate) fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    io::stdout().write_all(&line)
}

/// Writes a line to standard error. The work goes on even if nobody reads it.
pub(crate) fn tell(text: impl Display) {
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}
