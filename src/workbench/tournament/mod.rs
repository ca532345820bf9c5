//! `parlor tournament`: many players, with the server's pairings and standings, or marks against a few.

mod archive;
mod contest;
mod director;
mod feedback;
mod grades;
mod json;
mod page;
mod resume;
mod standings;
mod text;

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use archive::Archive;
use contest::Contest;
use director::Director;
use parlor_arena::{Conditions, Ending, Trial, TrialLength};
use parlor_contest::{Format, Tournament};
use parlor_rules::Rules;
use resume::Earlier;
use standings::Standings;

use super::field::{Class, Entrant, Field, Isolation, Request, canonical};
use super::journal::{Journal, Line, Settings};
use super::options::{PLAYER_HELP, Playing, Running};
use super::output::Output;
use super::progress::{Progress, in_parallel};
use crate::games::file::display;
use crate::games::{print, tell, usage};
use parlor_text::table::one_line;

/// Play a tournament among bots on this machine, or mark a class
#[derive(clap::Args)]
#[command(after_help = format!("{PLAYER_HELP}

Examples:
  parlor tournament uttt house:random house:easy house:medium \"python3 bot.py\"
  parlor tournament uttt --entries versions --out league.jsonl --resume
  parlor tournament uttt --entries class.zip --csv marks.csv --feedback notes
  parlor tournament uttt --entries class.zip --against house:easy"))]
pub(crate) struct LocalTournament {
    /// What is played: a name such as uttt, yahtzee or connect-four, or a script's .js file
    #[arg(value_parser = crate::games::rules)]
    ruleset: Rules,
    /// The players, best seed first; at most 256 unless there is --against
    #[arg(value_name = "PLAYER", required_unless_present = "entries")]
    players: Vec<String>,
    /// Everyone plays only this fixed opponent, on the same openings; may be given again
    #[arg(long, value_name = "PLAYER", conflicts_with = "format")]
    against: Vec<String>,
    /// round-robin, double-elimination or swiss
    #[arg(long, default_value = "round-robin")]
    format: Format,
    /// Games a match
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// Play only the games that the file of --out lacks, or whose players have changed
    #[arg(long, requires = "out")]
    resume: bool,
    /// Write the grades to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a folder for each student in this one, and report.html beside them
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// Write the table and every game as one web page
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    class: Class,
    #[command(flatten)]
    isolation: Isolation,
}

impl LocalTournament {
    pub(super) fn run(self) -> anyhow::Result<()> {
        if !self.ruleset.seats().contains(&2) {
            return Err(usage(format!(
                "a tournament's matches are for two, and {} is not",
                self.ruleset
            )));
        }
        self.check_outputs()?;
        let cancel = super::stop::cancel_on_signal()?;
        let mut conditions = self.running.conditions(self.ruleset, &cancel);
        conditions.openings = self.playing.openings(self.ruleset, 2)?;
        let mut field = self.gather(&conditions)?;
        let settings = Settings::new(&conditions, field.memory);

        let mut archive = Archive::new()?;
        let mut earlier = Earlier::new(self.ruleset, settings.clone(), self.playing.seed);
        let mut forsaken_seed = None;
        let keep = |line: Line| {
            if self.resume {
                return earlier.add(line, &mut archive);
            }
            forsaken_seed = line.tags.tournament.map(|tag| tag.seed).or(forsaken_seed.take());
            Ok(())
        };
        let journal = self
            .playing
            .out
            .as_ref()
            .map(|path| Journal::open(path, self.resume, keep))
            .transpose()?;
        if let Some(seed) = forsaken_seed {
            let seed = one_line(&seed);
            tell(format!(
                "warning: the file of --out holds a tournament, and this is a new one, with new marks; to go on with that one, add --resume --seed {seed}"
            ));
        }
        let seed = earlier.settle()?.unwrap_or_else(|| self.playing.seed_or_random());
        self.try_out(&mut field, &conditions, &earlier)?;

        // Logs go into the file of --out, so that a later run can give feedback on these games too.
        let keeps_logs =
            self.feedback.is_some() || (self.class.entries.is_some() && journal.is_some());
        conditions.options.keep_log = keeps_logs || self.playing.logs.is_some();
        let contest = Contest::new(self.ruleset, field, self.format, self.games, seed, archive)
            .map_err(usage)?;
        let progress = Progress::new(Some(contest.expected_games()), "games")?;
        let names: Vec<&str> =
            contest.field.entrants.iter().map(|entrant| entrant.name.as_str()).collect();
        let output = Output::new(journal, self.playing.logs.as_deref(), &names, progress)?;
        let director = Director::new(contest, earlier, settings, keeps_logs, output);
        let (director, ending) =
            parlor_arena::play(director, &conditions, self.running.concurrency())?;
        self.conclude(&director.finish(), ending)
    }

    fn outputs(&self) -> Vec<PathBuf> {
        let own = [&self.csv, &self.feedback, &self.report].into_iter().flatten().cloned();
        own.chain(self.playing.outputs()).collect()
    }

    /// A slip here would otherwise show only after the last game, or cost the roster.
    fn check_outputs(&self) -> anyhow::Result<()> {
        let inputs = self.class.roster.iter().chain(&self.class.entries);
        let mut taken: Vec<PathBuf> = inputs.filter_map(|path| canonical(path)).collect();
        for path in self.outputs() {
            let Some(real) = canonical(&path) else { continue };
            if taken.contains(&real) {
                return Err(usage(format!(
                    "{} is named twice, and would be written over",
                    display(&path)
                )));
            }
            taken.push(real);
        }
        for file in self.csv.iter().chain(&self.report) {
            let is_in_feedback = file.parent() == self.feedback.as_deref();
            let has_a_folder = canonical(file).is_some() || is_in_feedback;
            ensure!(
                has_a_folder && !file.is_dir(),
                "cannot write to {}: it is a folder, or its folder is missing",
                display(file)
            );
        }
        if self
            .csv
            .as_ref()
            .and_then(|file| file.extension())
            .is_some_and(|it| it.eq_ignore_ascii_case("xlsx"))
        {
            return Err(usage(
                "--csv writes CSV, which a spreadsheet would not open under that name; end it in .csv",
            ));
        }
        let is_a_file = |folder: &&Path| folder.is_file();
        if let Some(folder) = self.feedback.as_deref().filter(is_a_file) {
            bail!(
                "cannot write to {}: it is a file, and --feedback needs a folder",
                display(folder)
            );
        }
        Ok(())
    }

    fn gather(&self, conditions: &Conditions) -> anyhow::Result<Field> {
        let LocalTournament { ruleset, players, against, class, isolation, .. } = self;
        if against.is_empty() && class.entries.is_none() {
            Tournament::new(self.format, players.len()).map_err(usage)?;
        }
        let request = Request {
            ruleset: *ruleset,
            players,
            against,
            class,
            isolation,
            outputs: self.outputs(),
        };
        let mut field = request.gather(self.running.concurrency(), &conditions.options.cancel)?;
        field.give_odds(&self.playing.odds)?;
        if let Some(player) =
            players.first().filter(|_| class.entries.is_some() && !against.is_empty())
        {
            tell(format!(
                "note: {} is ranked with the class; each fixed opponent needs an --against of its own",
                one_line(player)
            ));
        }
        self.playing.check_openings(&conditions.openings, field.contestants())?;
        if field.memory.is_none()
            && !isolation.is_declined()
            && field.entrants.iter().any(|it| it.is_entry)
        {
            tell(
                "note: these entries run with your rights; add --sandbox for code that is not your own",
            );
        }
        Ok(field)
    }

    /// Leaves out the entries that make no move at all. A mistyped command or a dead fixed opponent is an error.
    fn try_out(
        &self,
        field: &mut Field,
        conditions: &Conditions,
        earlier: &Earlier,
    ) -> anyhow::Result<()> {
        let try_one = |entrant: &Entrant, slot| {
            let Ok(contestant) = &entrant.ready else { return Ok(None) };
            let is_new =
                entrant.identity().is_some_and(|identity| earlier.style_of(&identity).is_none());
            if is_new && contestant.protocol().is_some() && (entrant.is_entry || entrant.is_fixed) {
                return Trial::run(contestant, conditions, TrialLength::Brief, slot).map(Some);
            }
            if !entrant.is_entry {
                contestant.start(self.ruleset, &conditions.options, slot)?;
            }
            Ok(None)
        };
        let cancel = &conditions.options.cancel;
        let trials =
            in_parallel(&field.entrants, self.running.concurrency(), "tried", cancel, try_one)?;
        for (entrant, trial) in field.entrants.iter_mut().zip(trials) {
            match trial {
                Some(Trial { problem: Some(problem), moves: 0, .. }) => {
                    entrant.ready = Err(problem)
                }
                Some(trial) => entrant.style = trial.style(),
                None => {
                    entrant.style =
                        entrant.identity().and_then(|identity| earlier.style_of(&identity)?.clone())
                }
            }
            if entrant.is_fixed {
                entrant.required().context("a fixed opponent cannot play")?;
            }
        }
        Ok(())
    }

    fn conclude(&self, contest: &Contest, ending: anyhow::Result<Ending>) -> anyhow::Result<()> {
        let standings = Standings::of(contest);
        // Files come first, so that they are written even if nobody reads the rest.
        let written =
            if contest.is_finished { self.write_files(contest, &standings) } else { Ok(()) };
        match self.running.json {
            true => json::print(contest, &standings)?,
            false => print(text::all(contest, &standings))?,
        }
        standings.warnings.iter().for_each(|warning| tell(format!("warning: {warning}")));
        ending?;
        let advice = if self.playing.out.is_some() { "; add --resume to carry on" } else { "" };
        ensure!(
            contest.is_finished,
            "the tournament was stopped, so no marks were written{advice}"
        );
        ensure!(
            contest.expected_games() > 0 || self.class.entries.is_some(),
            "no game could be played"
        );
        written
    }

    fn write_files(&self, contest: &Contest, standings: &Standings) -> anyhow::Result<()> {
        // Not a bare `io::Error`: a broken pipe here is a failure, unlike one on standard output.
        let failed = |path: &Path, cause: anyhow::Error| {
            anyhow::anyhow!("cannot write to {}: {cause:#}", display(path))
        };
        if let Some(folder) = &self.feedback {
            std::fs::create_dir_all(folder).map_err(|cause| failed(folder, cause.into()))?;
        }
        if let Some(file) = &self.csv {
            grades::write(file, standings).map_err(|cause| failed(file, cause))?;
        }
        if self.feedback.is_none() && self.report.is_none() {
            return Ok(());
        }
        let pages = page::Pages::prepare(contest)?;
        let beside_feedback = self.feedback.iter().map(|folder| folder.join("report.html"));
        for file in self.report.iter().cloned().chain(beside_feedback) {
            pages.write_report(&file, standings).map_err(|cause| failed(&file, cause))?;
        }
        match &self.feedback {
            Some(folder) => feedback::write(folder, contest, standings, &pages)
                .map_err(|cause| failed(folder, cause)),
            None => Ok(()),
        }
    }
}
