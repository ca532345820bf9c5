//! `parlor match`: is one player stronger than another?

mod plan;
mod report;
mod resume;
mod schedule;
mod tally;
mod times;

use anyhow::bail;
use parlor_arena::{Conditions, Contestant, Ending, Openings};
use parlor_contest::{EloModel, Sprt};
use parlor_rules::Rules;
use plan::Plan;
use report::Report;
use schedule::MatchSchedule;
use tally::Tally;

use super::field::{Class, Entrant, Isolation, Request};
use super::journal::{Journal, Settings};
use super::options::{PLAYER_HELP, Playing, Running};
use super::output::Output;
use super::progress::Progress;
use crate::games::{print, print_json, tell, usage};

const DEFAULT_GAMES: u64 = 100;

/// Play a match between bots on this machine, and say which is stronger
#[derive(clap::Args)]
#[command(after_help = format!("{PLAYER_HELP}

Examples:
  parlor match uttt \"python3 bot.py\" house:easy
  parlor match uttt ./new ./old --sprt 0,10 --out games.jsonl
  parlor match uttt ./new ./old --sprt 0,10 --out games.jsonl --resume
  parlor match uttt new=bot.py old=old.py --clock 10s+100ms --odds old=2
  parlor match yahtzee bot.py house:easy house:hard"))]
pub(crate) struct Match {
    /// What is played: a name such as uttt, yahtzee or connect-four, or a script's .js file
    #[arg(value_parser = crate::games::rules)]
    ruleset: Rules,
    /// The player whose strength is reported
    #[arg(value_name = "PLAYER")]
    first: String,
    /// Its opponent
    #[arg(value_name = "PLAYER")]
    second: String,
    /// More players, where the ruleset has the seats
    #[arg(value_name = "PLAYER")]
    others: Vec<String>,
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
    playing: Playing,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    isolation: Isolation,
}

fn hypotheses(text: &str) -> Result<(f64, f64), &'static str> {
    let both =
        |(low, high): (&str, &str)| Some((low.trim().parse().ok()?, high.trim().parse().ok()?));
    text.split_once(',').and_then(both).ok_or("write two numbers and a comma, such as 0,10")
}

impl Match {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let sprt = self.sprt()?;
        let cancel = super::stop::cancel_on_signal()?;
        let mut conditions = self.running.conditions(self.ruleset, &cancel);
        conditions.options.keep_log = self.playing.logs.is_some();
        conditions.openings = self.playing.openings(self.ruleset, self.seats()?)?;
        let mut plan = self.plan(&mut conditions)?;
        let mut tally = Tally::new(plan.contestants.len(), sprt);

        let mut earlier = resume::Earlier::default();
        let keep = |line| {
            earlier.lines.extend(self.resume.then_some(line));
            Ok(())
        };
        let journal = self
            .playing
            .out
            .as_ref()
            .map(|path| Journal::open(path, self.resume, keep))
            .transpose()?;
        earlier.recall(self.playing.seed, &mut plan, &mut tally)?;

        let progress = Progress::new(plan.games, "games")?;
        progress.skip(tally.games());
        let output = Output::new(journal, self.playing.logs.as_deref(), &plan.names(), progress)?;
        let schedule = MatchSchedule::new(plan, tally, output);
        let (schedule, ending) =
            parlor_arena::play(schedule, &conditions, self.running.concurrency())?;
        let (plan, tally) = schedule.finish();
        self.conclude(&plan, &tally, ending)
    }

    fn seats(&self) -> anyhow::Result<u8> {
        let ruleset = self.ruleset;
        let (fewest, most) = ruleset.seats().into_inner();
        match 2 + self.others.len() {
            _ if most == 1 => {
                Err(usage(format!("{ruleset} is for one player, so it has no matches")))
            }
            players if players < fewest.into() => {
                Err(usage(format!("{ruleset} needs {fewest} players")))
            }
            players if players > most.into() => Err(usage(format!(
                "{ruleset} has {most} seats; for more players, use `parlor tournament`"
            ))),
            players => Ok(players as u8),
        }
    }

    fn sprt(&self) -> anyhow::Result<Option<Sprt>> {
        let Some((elo0, elo1)) = self.sprt else { return Ok(None) };
        if !self.others.is_empty() {
            return Err(usage("--sprt compares two players"));
        }
        let model = if self.normalized { EloModel::Normalized } else { EloModel::Logistic };
        Sprt::new(elo0, elo1, model).map(Some).map_err(|why| usage(format!("--sprt: {why}")))
    }

    /// Takes the openings out of `conditions` if a player cannot take them.
    fn plan(&self, conditions: &mut Conditions) -> anyhow::Result<Plan> {
        let Match { ruleset, isolation, playing, .. } = self;
        let players: Vec<String> =
            [&self.first, &self.second].into_iter().chain(&self.others).cloned().collect();
        let request = Request {
            ruleset: *ruleset,
            players: &players,
            against: &[],
            class: &Class::default(),
            isolation,
            outputs: playing.outputs(),
        };
        let mut field = request.gather(self.running.concurrency(), &conditions.options.cancel)?;
        field.give_odds(&playing.odds)?;
        let contestants = field.entrants.iter().map(|entrant| entrant.required().cloned());
        let contestants: Vec<Contestant> = contestants.collect::<anyhow::Result<_>>()?;
        playing.check_openings(&conditions.openings, contestants.iter())?;
        if !contestants.iter().all(Contestant::takes_openings) {
            conditions.openings = Openings::Random(0);
        }
        // Everyone then has each seat equally often.
        let usual_games = DEFAULT_GAMES.next_multiple_of(contestants.len() as u64);
        Ok(Plan {
            ruleset: *ruleset,
            contestants: contestants.into(),
            identities: field.entrants.iter().filter_map(Entrant::identity).collect(),
            games: self.games.map(u64::from).or(self.sprt.is_none().then_some(usual_games)),
            seed: playing.seed_or_random(),
            openings: conditions.openings.clone(),
            settings: Settings::new(conditions, field.memory),
        })
    }

    fn conclude(
        &self,
        plan: &Plan,
        tally: &Tally,
        ending: anyhow::Result<Ending>,
    ) -> anyhow::Result<()> {
        if ending.is_err() && tally.games() == 0 {
            return ending.map(drop);
        }
        let report = Report::new(plan, tally, matches!(ending, Ok(Ending::Done)));
        if self.running.json { print_json(&report) } else { print(&report) }?;
        report.warnings.iter().for_each(|warning| tell(format!("warning: {warning}")));
        match ending? {
            Ending::Done => tally.ensure_testable(&plan.names()),
            Ending::Stopped if self.playing.out.is_some() => {
                bail!("the match was stopped; add --resume to carry on")
            }
            Ending::Stopped => bail!("the match was stopped"),
        }
    }
}
