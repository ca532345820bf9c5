//! The `parlor` command line.

mod games;
mod hosting;
mod online;
mod workbench;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Turn-based games for people and programs.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Hosting(hosting::Command),
    #[command(flatten)]
    Online(online::Command),
    #[command(flatten)]
    Workbench(workbench::Command),
    #[command(flatten)]
    Games(games::Command),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Hosting(command) => command.run(),
        Command::Online(command) => command.run(),
        Command::Workbench(command) => command.run(),
        Command::Games(command) => command.run(),
    };
    outcome.map_or_else(report, |()| ExitCode::SUCCESS)
}

/// Exit status 2 is for wrong usage, which a command reports as a [`clap::Error`]; 1 is for failure.
fn report(error: anyhow::Error) -> ExitCode {
    let io_error = error.downcast_ref::<std::io::Error>();
    if io_error.is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) {
        // The reader, such as `head`, has all that it wants.
        return ExitCode::SUCCESS;
    }
    match error.downcast::<clap::Error>() {
        Ok(usage) => {
            anstream::eprintln!("{}", usage.render().to_string().trim_end());
            ExitCode::from(2)
        }
        Err(error) => {
            anstream::eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
