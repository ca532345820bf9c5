//! The `parlor` command line.

mod address;
mod games;
mod hosting;
mod league;
mod online;
#[cfg(test)]
mod outline;
mod signals;
mod stake;
mod workbench;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// A move makes dozens of small allocations, many of them freed on another thread.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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
    League(league::Command),
    #[command(flatten)]
    Workbench(workbench::Command),
    #[command(flatten)]
    Games(games::Command),
    Stake(stake::Stake),
    /// Print a completion script for your shell
    #[command(
        after_help = "Example:\n  parlor completions bash > ~/.local/share/bash-completion/completions/parlor"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Hosting(command) => command.run(),
        Command::Online(command) => command.run(),
        Command::League(command) => command.run(),
        Command::Workbench(command) => command.run(),
        Command::Games(command) => command.run(),
        Command::Stake(command) => command.run(),
        Command::Completions { shell } => print_completions(shell),
    };
    outcome.map_or_else(report, |()| ExitCode::SUCCESS)
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "parlor", &mut script);
    Ok(std::io::Write::write_all(&mut std::io::stdout(), &script)?)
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
