//! The options of every command that runs bots.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use parlor_arena::{Conditions, Contestant, Openings, TimeControl};
use parlor_bots::{CancelToken, Options};
use parlor_rules::Rules;

use crate::games::file::display;
use crate::games::{tell, usage};

const LONGEST_TIME: Duration = Duration::from_secs(24 * 60 * 60);
const ODDS: std::ops::RangeInclusive<f64> = 0.001..=1000.0;

pub(crate) const PLAYER_HELP: &str = "A PLAYER is one of these, with or without NAME= before it:
  house:random, house:easy, house:medium, house:hard
  bot.py, my-bot/, bot.zip          an entry: code that Parlor builds and runs
  \"python3 bot.py\"                  a program that speaks Parlor's protocol
  \"socialgorithm:node player.js\"    a program or an entry written for uabc
  \"codingame:./bot\"                 a program or an entry written for CodinGame";

fn duration(text: &str) -> Result<Duration, &'static str> {
    match humantime::parse_duration(text) {
        Ok(time) if time <= LONGEST_TIME => Ok(time),
        Ok(_) => Err("the most is 24h"),
        Err(_) => Err("write a number and a unit, such as 100ms or 5s"),
    }
}

pub(super) fn move_time(text: &str) -> Result<Duration, &'static str> {
    let time = duration(text)?;
    (time >= Duration::from_millis(1)).then_some(time).ok_or("the least is 1ms")
}

fn total_clock(text: &str) -> Result<TimeControl, &'static str> {
    let (base, increment) = text.split_once('+').unwrap_or((text, "0s"));
    Ok(TimeControl::Total { base: move_time(base.trim())?, increment: duration(increment.trim())? })
}

fn odds(text: &str) -> Result<(String, f64), &'static str> {
    let (name, factor) =
        text.rsplit_once('=').ok_or("write a player's name and a factor, such as old=2")?;
    let factor = factor.trim().parse().ok().filter(|factor| ODDS.contains(factor));
    Ok((name.trim().to_owned(), factor.ok_or("the factor is a number from 0.001 to 1000")?))
}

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
        options.grace = self.grace;
        options.startup = self.startup;
        options
    }
}

/// How several bots are run.
#[derive(clap::Args)]
pub(crate) struct Running {
    #[command(flatten)]
    time: Clock,
    /// A time for the whole game and an increment, such as 10s+100ms, in place of --move-time
    #[arg(long, value_name = "TIME+TIME", value_parser = total_clock, conflicts_with = "move_time")]
    clock: Option<TimeControl>,
    /// How many games run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    /// Show what the bots write to standard error
    #[arg(long)]
    show_stderr: bool,
    /// Print the results as JSON
    #[arg(long)]
    pub(crate) json: bool,
}

impl Running {
    pub(crate) fn concurrency(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let games = self.concurrency.map_or_else(cores, usize::from);
        // A sandboxed bot holds a dozen files, and some systems allow 256 until asked for more.
        #[cfg(unix)]
        let _ = rlimit::increase_nofile_limit(256 + 80 * games as u64);
        games
    }

    /// For games from the first position.
    pub(crate) fn conditions(&self, ruleset: Rules, cancel: &CancelToken) -> Conditions {
        let mut options = self.time.options();
        options.show_stderr = self.show_stderr;
        options.cancel = cancel.clone();
        let time = self.clock.unwrap_or(TimeControl::PerMove(self.time.move_time));
        Conditions { ruleset, time, openings: Openings::Random(0), options }
    }
}

/// What matches and tournaments have in common.
#[derive(clap::Args)]
pub(crate) struct Playing {
    /// Multiply one player's time, as in old=2; may be given again
    #[arg(long, value_name = "NAME=FACTOR", value_parser = odds)]
    pub(crate) odds: Vec<(String, f64)>,
    /// Repeats the openings, the dice and the house's choices of an earlier run [default: random]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// Random moves that open each pair of games [default: 4 in uttt, 1 in tictactoe, 2 in a script]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=40))]
    opening_plies: Option<u8>,
    /// Take the openings in turn from this file, which has the moves of one on each line
    #[arg(long, value_name = "FILE", conflicts_with = "opening_plies")]
    openings: Option<PathBuf>,
    /// Append each game's record to this file
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Option<PathBuf>,
    /// Append each bot's standard error, move by move, to a file of its own in this folder
    #[arg(long, value_name = "FOLDER")]
    pub(crate) logs: Option<PathBuf>,
}

impl Playing {
    pub(crate) fn openings(&self, ruleset: Rules, seats: u8) -> anyhow::Result<Openings> {
        let plies = self.opening_plies.unwrap_or(ruleset.usual_opening_plies());
        if !ruleset.takes_random_openings() && (plies > 0 || self.openings.is_some()) {
            let why =
                if ruleset.has_chance() { "chance varies" } else { "an opening would give away" };
            return Err(usage(format!("{why} {ruleset}, so it takes no {}", self.opening_flag())));
        }
        match &self.openings {
            Some(file) => Openings::read(file, ruleset, seats)
                .with_context(|| format!("cannot use {}", display(file))),
            None => Ok(Openings::Random(plies)),
        }
    }

    /// Refuses openings that were asked for and that a player cannot take.
    pub(crate) fn check_openings<'a>(
        &self,
        openings: &Openings,
        mut players: impl Iterator<Item = &'a Contestant>,
    ) -> anyhow::Result<()> {
        let Some(player) = players.find(|player| !player.takes_openings() && !openings.are_empty())
        else {
            return Ok(());
        };
        let why = format!("the protocol of {} cannot carry an opening", player.name);
        if self.opening_plies.is_some() || self.openings.is_some() {
            return Err(usage(format!("{why}; leave out {}", self.opening_flag())));
        }
        tell(format!("note: {why}, so its games start from the empty board"));
        Ok(())
    }

    /// Short enough to type again.
    pub(crate) fn seed_or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| rand::random::<u32>().into())
    }

    /// The files and folders that a run writes.
    pub(crate) fn outputs(&self) -> Vec<PathBuf> {
        self.out.iter().chain(&self.logs).cloned().collect()
    }

    fn opening_flag(&self) -> &'static str {
        if self.openings.is_some() { "--openings" } else { "--opening-plies" }
    }
}
