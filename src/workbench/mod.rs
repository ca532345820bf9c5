//! Commands for bot authors, which need no server.

mod arena;
mod ask;
mod duel;
mod engine;
mod new_bot;
mod tournament;

use std::time::Duration;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    NewBot(new_bot::NewBot),
    Match(duel::Match),
    Tournament(tournament::LocalTournament),
    Ask(ask::Ask),
    Engine(engine::Engine),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Command::NewBot(command) => command.run(),
            Command::Match(command) => command.run(),
            Command::Tournament(command) => command.run(),
            Command::Ask(command) => command.run(),
            Command::Engine(command) => command.run(),
        }
    }
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    const LONGEST: Duration = Duration::from_secs(24 * 60 * 60);
    match humantime::parse_duration(text) {
        Ok(time) if time <= LONGEST => Ok(time),
        Ok(_) => Err("the most is 24h"),
        Err(_) => Err("write a number and a unit, such as 100ms or 5s"),
    }
}

fn move_time(text: &str) -> Result<Duration, &'static str> {
    let time = duration(text)?;
    (time >= Duration::from_millis(1)).then_some(time).ok_or("the least is 1ms")
}
