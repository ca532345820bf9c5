//! The options of every command that runs bots.

use std::path::PathBuf;
use std::time::Duration;

use parlor_bots::{Options, PlayerSpec};
use parlor_rules::Ruleset;

use crate::games::{tell, usage};
use crate::workbench::{duration, move_time};

pub(crate) const PLAYER_HELP: &str = "A PLAYER is one of:
  house:random, house:easy, house:medium, house:hard
  'python3 bot.py'                  a program that speaks Parlor's protocol
  'socialgorithm:node player.js'    a program written for uabc
  'codingame:./bot'                 a program written for CodinGame";

#[derive(clap::Args)]
pub(crate) struct Clock {
    /// The time for each move
    #[arg(long, default_value = "100ms", value_name = "TIME", value_parser = move_time)]
    pub(crate) move_time: Duration,
    /// Added to every move and not told to the bot, since a busy machine delays it
    #[arg(long, default_value = "50ms", value_name = "TIME", value_parser = duration)]
    grace: Duration,
    /// Added to the first move of each process
    #[arg(long, default_value = "10s", value_name = "TIME", value_parser = duration)]
    startup: Duration,
}

impl Clock {
    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        (options.grace, options.startup) = (self.grace, self.startup);
        options
    }
}

#[derive(clap::Args)]
pub(crate) struct Shared {
    #[command(flatten)]
    pub(crate) clock: Clock,
    /// How many games run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    /// Repeats the openings, the dice and the house's choices of an earlier run [default: random]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// Random moves that open each pair of games [default: 4 in uttt, 1 in tictactoe]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=40))]
    pub(crate) opening_plies: Option<u8>,
    /// Append each game's record to this file
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Option<PathBuf>,
    /// Show what the bots write to standard error
    #[arg(long)]
    show_stderr: bool,
    /// Print the results as JSON
    #[arg(long)]
    pub(crate) json: bool,
}

impl Shared {
    /// Refuses players that cannot play as asked, and says what else their authors should know.
    pub(crate) fn check(&self, ruleset: Ruleset, players: &[PlayerSpec]) -> anyhow::Result<()> {
        players.iter().try_for_each(|player| player.check(ruleset)).map_err(usage)?;
        if let Some(advice) = players.iter().find_map(|player| player.advice(ruleset)) {
            tell(format!("note: {advice}"));
        }
        let plies = self.opening_plies(ruleset, []);
        if plies > 0 && ruleset.has_chance() {
            return Err(usage(format!("chance varies {ruleset}, so it takes no --opening-plies")));
        }
        if let Some(player) = players.iter().find(|player| plies > 0 && !player.takes_openings()) {
            let why = format!("the protocol of {player} cannot carry an opening");
            if self.opening_plies.is_some() {
                return Err(usage(format!("{why}; leave out --opening-plies")));
            }
            tell(format!("note: {why}, so its games start from the empty board"));
        }
        Ok(())
    }

    /// The length of the openings between these players.
    pub(crate) fn opening_plies<'a>(
        &self,
        ruleset: Ruleset,
        players: impl IntoIterator<Item = &'a PlayerSpec>,
    ) -> u8 {
        match players.into_iter().all(PlayerSpec::takes_openings) {
            true => self.opening_plies.unwrap_or(ruleset.usual_opening_plies()),
            false => 0,
        }
    }

    /// Short enough to type again.
    pub(crate) fn seed_or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| rand::random::<u32>().into())
    }

    pub(crate) fn concurrency(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let games = self.concurrency.map_or_else(cores, usize::from);
        // A game holds six pipes, and some systems allow 256 files until asked for more.
        #[cfg(unix)]
        let _ = rlimit::increase_nofile_limit(256 + 16 * games as u64);
        games
    }

    pub(crate) fn player_options(&self) -> Options {
        let mut options = self.clock.options();
        options.show_stderr = self.show_stderr;
        options
    }
}
