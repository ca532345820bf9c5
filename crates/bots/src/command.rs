//! A program that runs as a plain command, with our own rights.

use std::io;
use std::process::Command;

use crate::spec::CommandLine;
use crate::{CodingameRuntime, Launcher, Protocol};

pub(crate) struct PlainCommand {
    line: CommandLine,
    runtime: Option<CodingameRuntime>,
}

impl PlainCommand {
    pub(crate) fn new(line: CommandLine, protocol: Protocol) -> io::Result<Self> {
        let runtime = (protocol == Protocol::Codingame).then(CodingameRuntime::new).transpose()?;
        Ok(Self { line, runtime })
    }
}

impl Launcher for PlainCommand {
    fn command(&mut self) -> io::Result<Command> {
        let mut command = Command::new(&self.line.program);
        command.args(&self.line.arguments);
        for (name, value) in self.runtime.iter().flat_map(|it| it.variables(it.file())) {
            // All that the user may have set are lists, which take a blank between items.
            let own = std::env::var(&name).map(|own| own + " ").unwrap_or_default();
            command.env(name, own + &value);
        }
        Ok(command)
    }
}
