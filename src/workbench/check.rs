//! `parlor check`: does each entry build, and play?

use anyhow::ensure;
use parlor_arena::{Problem, Trial, TrialLength};
use parlor_rules::Rules;
use serde::Serialize;

use super::field::{Class, Entrant, Field, Isolation, Request, find_alike};
use super::options::{PLAYER_HELP, Running};
use super::progress::in_parallel;
use crate::games::{print, print_json, tell};
use parlor_text::table::{one_line, row, table};

/// Build each entry and play it briefly, with one line for each
#[derive(clap::Args)]
#[command(after_help = format!("{PLAYER_HELP}

Examples:
  parlor check uttt bot.py --sandbox
  parlor check uttt --entries download.zip --roster class.csv"))]
pub(crate) struct Check {
    /// What is played: a name such as uttt, yahtzee or connect-four, or a script's .js file
    #[arg(value_parser = crate::games::rules)]
    ruleset: Rules,
    /// The players to check
    #[arg(value_name = "PLAYER", required_unless_present = "entries")]
    players: Vec<String>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    class: Class,
    #[command(flatten)]
    isolation: Isolation,
}

#[derive(Serialize)]
struct Finding {
    name: String,
    ok: bool,
    problem: Option<String>,
    /// All that the compiler or the program printed.
    details: Option<String>,
    id: Option<String>,
    hash: Option<String>,
}

impl Finding {
    fn new(
        name: String,
        id: Option<String>,
        hash: Option<String>,
        problem: Option<&Problem>,
    ) -> Finding {
        let details =
            problem.map(|problem| problem.details.clone()).filter(|details| !details.is_empty());
        Finding {
            name,
            ok: problem.is_none(),
            problem: problem.map(ToString::to_string),
            details,
            id,
            hash,
        }
    }
}

impl Check {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let cancel = super::stop::cancel_on_signal()?;
        let threads = self.running.concurrency();
        let Check { ruleset, players, class, isolation, .. } = &self;
        let request = Request {
            ruleset: *ruleset,
            players,
            against: &[],
            class,
            isolation,
            outputs: Vec::new(),
        };
        let mut field = request.gather(threads, &cancel)?;

        let conditions = self.running.conditions(self.ruleset, &cancel);
        let try_out = |entrant: &Entrant, slot| {
            let trial =
                |contestant| Trial::run(contestant, &conditions, TrialLength::WholeGames, slot);
            entrant.ready.as_ref().ok().map(trial).transpose()
        };
        let trials = in_parallel(&field.entrants, threads, "checked", &cancel, try_out)?;
        for (entrant, trial) in field.entrants.iter_mut().zip(trials) {
            entrant.style = trial.as_ref().and_then(Trial::style);
            if let Some(problem) = trial.and_then(|trial| trial.problem) {
                entrant.ready = Err(problem);
            }
        }

        let findings = findings(&field);
        if self.running.json { print_json(&findings) } else { print(text(&findings)) }?;
        let alike = find_alike(&field.entrants).into_iter().map(|alike| alike.sentence());
        alike.chain(field.remarks()).for_each(|remark| tell(format!("note: {remark}")));
        if let [Finding { details: Some(details), .. }] = &findings[..]
            && !self.running.json
        {
            tell(format!("\n{}\n", details.trim_end()));
        }
        let failed = findings.iter().filter(|finding| !finding.ok).count();
        ensure!(failed == 0, "{failed} of {} did not pass", findings.len());
        Ok(())
    }
}

fn findings(field: &Field) -> Vec<Finding> {
    let of_entrant = |it: &Entrant| {
        Finding::new(
            it.name.clone(),
            it.person.id.clone(),
            it.hash.clone(),
            it.ready.as_ref().err(),
        )
    };
    let mut findings: Vec<Finding> = field.entrants.iter().map(of_entrant).collect();
    for bystander in &field.bystanders {
        if let Err(why) = &bystander.team_entry {
            let person = &bystander.person;
            findings.push(Finding::new(
                one_line(&person.name),
                person.id.clone(),
                None,
                Some(&Problem::new(why)),
            ));
        }
    }
    findings
}

fn text(findings: &[Finding]) -> String {
    let line = |it: &Finding| {
        row![
            if it.ok { "ok" } else { "FAILED" },
            it.name,
            it.problem.as_deref().unwrap_or_default()
        ]
    };
    table(&findings.iter().map(line).collect::<Vec<_>>(), &[0, 1, 2])
}
