use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

use anyhow::{Context, ensure};
use parlor_bots::{Protocol, Responder};
use parlor_engine::{House, Level};
use parlor_rules::Rules;

use crate::games::usage;

/// Far beyond the longest position.
const LONGEST_LINE: u64 = 1 << 20;

/// Run a house player as a program on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor engine uttt-count --protocol codingame
  parlor match uttt \"parlor engine uttt --move-time 10ms\" house:medium")]
pub(crate) struct Engine {
    /// What is played: a name such as uttt, yahtzee or connect-four, or a script's .js file
    #[arg(value_parser = crate::games::rules)]
    ruleset: Rules,
    /// random, easy, medium or hard
    #[arg(long, default_value = "hard")]
    level: Level,
    /// parlor, socialgorithm or codingame
    #[arg(long, default_value = "parlor")]
    protocol: Protocol,
    /// The most time for a move [default: what the runner allows, or else 80ms]
    #[arg(long, value_name = "TIME", value_parser = super::options::move_time)]
    move_time: Option<Duration>,
    /// Seeds its choices [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Engine {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let house = House::new(self.level, self.seed.unwrap_or_else(rand::random));
        let mut responder =
            Responder::for_rules(house, self.ruleset, self.protocol, self.move_time)
                .map_err(usage)?;
        parlor_engine::prepare(self.ruleset.ruleset(), self.level);
        let (mut input, mut output, mut line) =
            (io::stdin().lock(), io::stdout().lock(), Vec::new());
        for number in 1_u64.. {
            line.clear();
            let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            if length == 0 {
                break;
            }
            ensure!((length as u64) < LONGEST_LINE, "line {number} of the input is over 1 MiB");
            let answer = responder.respond(&String::from_utf8_lossy(&line));
            if let Some(answer) = answer.with_context(|| format!("line {number} of the input"))? {
                output.write_all((answer + "\n").as_bytes())?;
                output.flush()?;
            }
        }
        Ok(())
    }
}
