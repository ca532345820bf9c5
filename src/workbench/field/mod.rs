//! Everyone in a run, from the command line, a download and a roster, built and named.

mod alike;
mod entrant;
mod names;
mod options;
mod player;
mod single;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use alike::{Alike, find_alike};
use anyhow::Context;
use entrant::{Applicant, Program};
pub(crate) use entrant::{Entrant, Person};
pub(crate) use names::Bystander;
pub(crate) use options::{Class, Isolation};
use parlor_arena::{Contestant, Download, Roster, Source};
use parlor_bots::{CancelToken, PlayerSpec, Protocol};
use parlor_rules::Rules;
use player::{Kind, Written};
pub(crate) use single::SinglePlayer;

use super::progress::in_parallel;
use crate::games::file::display;
use crate::games::{tell, usage};
use parlor_text::table::one_line;

/// Who is to play, as the command line has it.
pub(crate) struct Request<'a> {
    pub(crate) ruleset: Rules,
    pub(crate) players: &'a [String],
    pub(crate) against: &'a [String],
    pub(crate) class: &'a Class,
    pub(crate) isolation: &'a Isolation,
    /// What the run writes, which is no part of any entry.
    pub(crate) outputs: Vec<PathBuf>,
}

pub(crate) struct Field {
    /// The fixed opponents come last.
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) bystanders: Vec<Bystander>,
    /// The sandbox's limit, if anyone is in it.
    pub(crate) memory: Option<u64>,
}

impl Request<'_> {
    /// Builds on this many threads. A broken entry is in the field, with its problem.
    pub(crate) fn gather(&self, threads: usize, cancel: &CancelToken) -> anyhow::Result<Field> {
        let memory = self.isolation.memory_limit(self.class)?;
        let roster = self.class.roster.as_deref().map(|path| {
            Roster::read(path).with_context(|| format!("cannot read the roster {}", display(path)))
        });
        let roster = roster.transpose()?;
        let mut hidden: Vec<PathBuf> =
            self.outputs.iter().chain(&self.class.roster).filter_map(|it| canonical(it)).collect();
        let left_out: Arc<[PathBuf]> = hidden.clone().into();
        hidden.extend(self.class.entries.clone());

        let mut applicants =
            self.applicants_of(self.players, memory.is_some(), &left_out, &mut hidden)?;
        applicants.extend(self.submissions(&left_out)?);
        let fixed = self.applicants_of(self.against, memory.is_some(), &left_out, &mut hidden)?;
        applicants
            .extend(fixed.into_iter().map(|applicant| Applicant { is_fixed: true, ..applicant }));

        let has_entries = applicants.iter().any(Applicant::is_entry);
        let builder =
            has_entries.then(|| self.isolation.builder(memory, hidden, cancel)).transpose()?;
        let prepare =
            |applicant: &Applicant, slot| applicant.prepare(self.ruleset, builder.as_ref(), slot);
        let mut entrants = in_parallel(&applicants, threads, "built", cancel, prepare)?;
        let bystanders =
            roster.map(|roster| names::apply_roster(&roster, &mut entrants)).unwrap_or_default();
        names::settle(&mut entrants);
        Ok(Field { entrants, bystanders, memory: memory.filter(|_| has_entries) })
    }

    fn submissions(&self, left_out: &Arc<[PathBuf]>) -> anyhow::Result<Vec<Applicant>> {
        let Some(path) = &self.class.entries else { return Ok(Vec::new()) };
        let download = Download::read(path, left_out)
            .with_context(|| format!("cannot read {}", display(path)))?;
        if !download.passed_over.is_empty() {
            tell(format!(
                "note: these are not entries, and are left out: {}",
                one_line(&download.passed_over.join(", "))
            ));
        }
        let applicant = |submission| Applicant::of_submission(submission, self.usual_protocol());
        Ok(download.submissions.into_iter().map(applicant).collect())
    }

    /// Adds the entries' paths to `hidden`.
    fn applicants_of(
        &self,
        texts: &[String],
        is_sandboxed: bool,
        left_out: &Arc<[PathBuf]>,
        hidden: &mut Vec<PathBuf>,
    ) -> anyhow::Result<Vec<Applicant>> {
        let parse = |text: &String| {
            Written::parse(text, is_sandboxed)
                .map_err(|why| usage(format!("{text:?} is no player: {why}")))
        };
        let players = texts.iter().map(parse).collect::<anyhow::Result<Vec<_>>>()?;
        let stems: Vec<Option<String>> = players.iter().map(stem_of).collect();
        let mut applicants = Vec::new();
        for (Written { name, kind }, stem) in players.into_iter().zip(&stems) {
            let (usual_name, program) = match kind {
                Kind::Spec(spec) => (spec.to_string(), self.program_of(spec, is_sandboxed)?),
                Kind::Entry(path, written) => {
                    let source = Source::at(&path, left_out)
                        .with_context(|| format!("cannot read {}", display(&path)))?;
                    let is_alone = stems.iter().filter(|other| *other == stem).count() == 1;
                    let usual_name =
                        stem.clone().filter(|_| is_alone).unwrap_or_else(|| display(&path));
                    hidden.push(path);
                    (usual_name, Program::Entry { source, written, usual: self.usual_protocol() })
                }
            };
            let may_rename = name.is_none();
            applicants.push(Applicant {
                person: Person::named(name.unwrap_or(usual_name)),
                program,
                may_rename,
                is_fixed: false,
            });
        }
        Ok(applicants)
    }

    /// A command is the organiser's own, and goes into the sandbox only when `--sandbox` is spelled out.
    fn program_of(&self, spec: PlayerSpec, is_sandboxed: bool) -> anyhow::Result<Program> {
        spec.check(self.ruleset.ruleset()).map_err(usage)?;
        if let Some(advice) = spec.advice(self.ruleset.ruleset()) {
            tell(format!("note: {advice}"));
        }
        let Some(words) = spec.words().filter(|_| is_sandboxed) else {
            return Ok(Program::Spec(spec));
        };
        if !self.isolation.sandbox {
            tell(format!("note: {spec} is a command and no entry, so it runs outside the sandbox"));
            return Ok(Program::Spec(spec));
        }
        Ok(Program::Entry {
            source: Source::of_command(words)?,
            written: spec.protocol(),
            usual: Protocol::Parlor,
        })
    }

    fn usual_protocol(&self) -> Protocol {
        self.class.protocol.unwrap_or(Protocol::Parlor)
    }
}

impl Field {
    pub(crate) fn contestants(&self) -> impl Iterator<Item = &Contestant> {
        self.entrants.iter().filter_map(|entrant| entrant.ready.as_ref().ok())
    }

    /// What a person should look at, other than entries that are alike.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let notes = self
            .entrants
            .iter()
            .flat_map(|it| it.notes.iter().map(|note| format!("{}: {note}", it.name)));
        let shared = self.bystanders.iter().filter_map(|Bystander { person, team_entry }| {
            let owner = &self.entrants[*team_entry.as_ref().ok()?].name;
            let team = person.team.as_deref().unwrap_or_default();
            Some(one_line(&format!(
                "{}: marked for the entry of {owner}, as one of the team {team}",
                person.name
            )))
        });
        notes.chain(shared).collect()
    }

    pub(crate) fn give_odds(&mut self, odds: &[(String, f64)]) -> anyhow::Result<()> {
        for (name, factor) in odds {
            let Some(entrant) = self.entrants.iter_mut().find(|entrant| entrant.name == *name)
            else {
                return Err(usage(format!(
                    "--odds: no player is called {name:?}; name one as in old=./bot"
                )));
            };
            entrant.ready.iter_mut().for_each(|contestant| contestant.odds = *factor);
        }
        Ok(())
    }
}

fn stem_of(player: &Written) -> Option<String> {
    let Kind::Entry(path, _) = &player.kind else { return None };
    let path = std::path::absolute(path).ok()?;
    let stem = if path.is_dir() { path.file_name() } else { path.file_stem() };
    Some(stem?.to_string_lossy().into_owned())
}

/// Of a file that may not exist yet.
pub(crate) fn canonical(path: &Path) -> Option<PathBuf> {
    let in_its_folder = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_its_folder)
}
