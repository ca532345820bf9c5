//! Commands for bot authors, which need no server.

mod ask;
mod check;
mod duel;
mod engine;
mod field;
mod file_names;
mod journal;
mod new_bot;
mod options;
mod output;
mod progress;
mod stop;
mod tournament;

pub(crate) use field::SinglePlayer;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    NewBot(new_bot::NewBot),
    Check(check::Check),
    Match(Box<duel::Match>),
    Tournament(Box<tournament::LocalTournament>),
    Ask(ask::Ask),
    Engine(engine::Engine),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Command::NewBot(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Match(command) => command.run(),
            Command::Tournament(command) => command.run(),
            Command::Ask(command) => command.run(),
            Command::Engine(command) => command.run(),
        }
    }
}
