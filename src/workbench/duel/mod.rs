//! `parlor match`: is one player stronger than another?

mod report;
mod resume;
mod run;
mod tally;
mod times;

use std::time::Duration;

use anyhow::bail;
use parlor_bots::{PlayerSpec, unique_names};
use parlor_contest::{EloModel, Sprt};
use parlor_rules::Ruleset;

use super::arena::{Journal, PLAYER_HELP, Shared};
use crate::games::{print, print_json, tell, usage};
use report::Report;
use tally::Tally;

const DEFAULT_GAMES: u64 = 100;

/// Play a match between two bots on this machine, and say which is stronger
#[derive(clap::Args)]
#[command(after_help = format!("{PLAYER_HELP}

Examples:
  parlor match uttt 'python3 bot.py' house:easy
  parlor match uttt ./new ./old --sprt 0,10 --out games.jsonl
  parlor match uttt ./new ./old --sprt 0,10 --out games.jsonl --resume"))]
pub(crate) struct Match {
    /// What is played, such as uttt, tictactoe, three or yahtzee
    ruleset: Ruleset,
    /// The player whose strength is reported
    #[arg(value_name = "PLAYER")]
    first: PlayerSpec,
    /// Its opponent
    #[arg(value_name = "PLAYER")]
    second: PlayerSpec,
    /// How many games [default: 100, or no limit with --sprt]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Play until the first player's lead is shown to be nearer one of these than the other
    #[arg(long, value_name = "ELO0,ELO1", value_parser = hypotheses, allow_hyphen_values = true)]
    sprt: Option<(f64, f64)>,
    /// Read --sprt as normalized Elo, as fastchess does
    #[arg(long, requires = "sprt")]
    normalized: bool,
    /// Carry on with the last match in the file of --out
    #[arg(long, requires = "out")]
    resume: bool,
    #[command(flatten)]
    shared: Shared,
}

fn hypotheses(text: &str) -> Result<(f64, f64), &'static str> {
    let both =
        |(low, high): (&str, &str)| Some((low.trim().parse().ok()?, high.trim().parse().ok()?));
    text.split_once(',').and_then(both).ok_or("write two numbers and a comma, such as 0,10")
}

/// Everything that decides which games are played.
struct Plan {
    ruleset: Ruleset,
    players: [PlayerSpec; 2],
    names: [String; 2],
    games: Option<u64>,
    seed: u64,
    opening_plies: u8,
    move_time: Duration,
}

impl Match {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let model = if self.normalized { EloModel::Normalized } else { EloModel::Logistic };
        let sprt = self.sprt.map(|(elo0, elo1)| Sprt::new(elo0, elo1, model));
        let mut tally =
            Tally::new(sprt.transpose().map_err(|why| usage(format!("--sprt: {why}")))?);
        let mut plan = self.plan()?;

        let mut entries = Vec::new();
        let keep = |entry| entries.extend(self.resume.then_some(entry));
        let mut journal =
            self.shared.out.as_ref().map(|path| Journal::open(path, keep)).transpose()?;
        resume::recall(entries, self.shared.seed, &mut plan, &mut tally)?;

        let ending = run::play(&plan, &self.shared, &mut tally, &mut journal);
        if ending.is_err() && tally.games() == 0 {
            return ending.map(drop);
        }
        let report = Report::new(&plan, &tally, matches!(ending, Ok(run::Ending::Done)));
        if self.shared.json { print_json(&report) } else { print(&report) }?;
        report.warnings.iter().for_each(|warning| tell(format!("warning: {warning}")));
        match ending? {
            run::Ending::Done => Ok(()),
            run::Ending::Stopped if journal.is_some() => {
                bail!("the match was stopped; add --resume to carry on")
            }
            run::Ending::Stopped => bail!("the match was stopped"),
        }
    }

    fn plan(&self) -> anyhow::Result<Plan> {
        let players = [self.first.clone(), self.second.clone()];
        self.shared.check(self.ruleset, &players)?;
        let names = unique_names(&players);
        Ok(Plan {
            ruleset: self.ruleset,
            names: [0, 1].map(|side| names[side].clone()),
            games: self.games.map(u64::from).or(self.sprt.is_none().then_some(DEFAULT_GAMES)),
            seed: self.shared.seed_or_random(),
            opening_plies: self.shared.opening_plies(self.ruleset, &players),
            move_time: self.shared.clock.move_time,
            players,
        })
    }
}
