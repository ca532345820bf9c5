//! `parlor play`: a game in the terminal.

mod input;
mod local;
mod served;

use std::io::Write;
use std::time::Duration;

use parlor_api::Code;

use parlor_rules::{Audience, Position, Ruleset};

use super::seating::Identity;
use crate::games::{is_a_script_file, rules, usage};
use crate::workbench::SinglePlayer;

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
    /// A name such as uttt, yahtzee or connect-four, one that the server offers, or a script's .js file
    ruleset: String,
    /// The opponent, with no server [default: house:medium, and nobody where one can play alone]
    #[arg(long, value_name = "PLAYER", conflicts_with_all = ["join", "server"])]
    vs: Option<SinglePlayer>,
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
        let rules = rules(&self.ruleset);
        if self.start.is_some() {
            if rules != Ok(Ruleset::Three.into()) {
                return Err(usage("--start is only for the ruleset three"));
            }
            Position::from_moves(Ruleset::Three, 2, &opening).map_err(usage)?;
        }
        let runtime = super::runtime()?;
        if self.join.is_none() && self.server.is_none() {
            return local::play(&self, rules.map_err(usage)?, &opening, &runtime);
        }
        let name = match rules {
            Ok(rules) => rules.name().to_owned(),
            Err(cause) if is_a_script_file(&self.ruleset) => return Err(usage(cause)),
            // The server may have a script of that name.
            Err(_) => self.ruleset.to_lowercase(),
        };
        served::play(self, name, opening, &runtime)
    }
}

fn say(text: &str) -> std::io::Result<()> {
    writeln!(anstream::stdout(), "{text}")
}

/// Tells of the entries from ply `from` on, each as it is `shown`.
fn narrate(
    position: &Position,
    shown: &[String],
    from: usize,
    names: &[String],
) -> std::io::Result<()> {
    shown.iter().enumerate().skip(from).try_for_each(|(ply, text)| {
        let text = parlor_text::table::one_line(text);
        match position.mover(ply) {
            Some(seat) => say(&format!("{}: {text}", parlor_text::result::name(names, seat))),
            // The chance entries of built-in rulesets say what they are.
            None if position.rules().script().is_none() => say(&text),
            None => say(&format!("Chance: {text}")),
        }
    })
}

fn show(audience: Audience, position: &Position, names: &[String]) -> std::io::Result<()> {
    say(&format!("\n{}\n", parlor_text::board::draw_for(audience, position, names).trim_end()))
}

/// The last board, with the verdict in place of whose turn it is.
fn show_end(
    audience: Audience,
    position: &Position,
    names: &[String],
    verdict: &str,
) -> std::io::Result<()> {
    say(&format!("\n{}\n{verdict}", parlor_text::board::picture_for(audience, position, names)))
}
