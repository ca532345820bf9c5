//! `parlor play`: a game in the terminal.

mod input;
mod local;
mod served;

use std::io::Write;
use std::time::Duration;

use clap::error::ErrorKind;
use parlor_api::Code;
use parlor_bots::PlayerSpec;
use parlor_rules::{Position, Ruleset};

use super::seating::Identity;

/// How long the house thinks, whether it plays for you or against you.
const THOUGHT: Duration = Duration::from_millis(250);

/// Play in the terminal: against the house or a bot, or on a server
#[derive(clap::Args)]
#[command(after_help = "At the prompt, type a move, or help, resign or quit.

Examples:
  parlor play uttt                          # against the house
  parlor play tictactoe --vs \"python3 bot.py\"
  parlor play yahtzee --join kitten-sky-lamp
  parlor play three --auto --server http://127.0.0.1:3141")]
pub(crate) struct Play {
    /// uttt, uttt-count, tictactoe, tictactoe-5x5, tictactoe-5x5-4, three, yahtzee or yahtzee-joker
    ruleset: Ruleset,
    /// The opponent, with no server [default: house:medium, and nobody in Yahtzee]
    #[arg(long, value_name = "PLAYER", conflicts_with_all = ["join", "server"])]
    vs: Option<PlayerSpec>,
    /// Join the lobby that has these three words
    #[arg(long, value_name = "CODE", value_parser = super::code)]
    join: Option<Code>,
    /// The server to play on; without --join, against whoever else asks for this ruleset there
    #[arg(long, value_name = "URL")]
    server: Option<String>,
    /// Let the house make your moves
    #[arg(long)]
    auto: bool,
    /// Let the opponent move first, with no server
    #[arg(long, conflicts_with_all = ["join", "server"])]
    second: bool,
    /// The start number in the Game of Three, which a stranger must ask for too [default: random]
    #[arg(long, value_name = "N", conflicts_with = "join", allow_hyphen_values = true)]
    start: Option<String>,
    /// A bot opponent's time for a move
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = humantime::parse_duration)]
    move_time: Duration,
    #[command(flatten)]
    identity: Identity,
}

impl Play {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let opening: Vec<String> =
            self.start.iter().map(|number| format!("start {number}")).collect();
        if self.start.is_some() && self.ruleset != Ruleset::Three {
            return Err(clap::Error::raw(
                ErrorKind::ArgumentConflict,
                "--start is only for the ruleset three",
            )
            .into());
        }
        Position::from_moves(self.ruleset, 2, &opening)
            .map_err(|cause| clap::Error::raw(ErrorKind::InvalidValue, cause))?;
        let runtime = super::runtime()?;
        if self.join.is_some() || self.server.is_some() {
            served::play(self, opening, &runtime)
        } else {
            local::play(&self, &opening, &runtime)
        }
    }
}

fn say(text: &str) -> std::io::Result<()> {
    writeln!(anstream::stdout(), "{text}")
}

/// Tells of the entries from ply `from` on.
fn narrate(position: &Position, from: usize, names: &[String]) -> std::io::Result<()> {
    position.moves().iter().enumerate().skip(from).try_for_each(|(ply, text)| {
        match position.mover(ply) {
            Some(seat) => say(&format!("{}: {text}", names[seat.index()])),
            None => say(text),
        }
    })
}

fn show(position: &Position, names: &[String]) -> std::io::Result<()> {
    say(&format!("\n{}\n", crate::board::draw(position, names).trim_end()))
}
