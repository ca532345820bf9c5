//! Commands for leagues.

mod http;
mod runner;
mod submit;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Submit(submit::Submit),
    Runner(runner::Runner),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Submit(command) => command.run(),
            Self::Runner(command) => command.run(),
        }
    }
}
