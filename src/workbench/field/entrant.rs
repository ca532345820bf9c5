//! One player of a run, ready or not.

use parlor_arena::{Builder, Contestant, Entry, Problem, Source, Submission};
use parlor_bots::{PlayerSpec, Protocol};
use parlor_rules::Rules;

use crate::workbench::journal::Identity;

/// A player who has yet to be built.
pub(super) struct Applicant {
    pub(super) person: Person,
    pub(super) program: Program,
    /// Whether a name in its `bot.toml` is to be shown in place of the file's.
    pub(super) may_rename: bool,
    pub(super) is_fixed: bool,
}

pub(super) enum Program {
    Spec(PlayerSpec),
    /// With the protocol that was written before it, and the one for entries that name none.
    Entry {
        source: Source,
        written: Option<Protocol>,
        usual: Protocol,
    },
}

/// Who a row of the results is about.
#[derive(Clone, Default)]
pub(crate) struct Person {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    pub(crate) team: Option<String>,
    pub(crate) is_late: bool,
}

pub(crate) struct Entrant {
    pub(crate) person: Person,
    /// Differs from every other's. Records and tables show it.
    pub(crate) name: String,
    /// Differs too, and comes from the command line or the download alone.
    pub(crate) key: String,
    /// Whether it is one of `--against`.
    pub(crate) is_fixed: bool,
    pub(crate) is_entry: bool,
    pub(crate) ready: Result<Contestant, Problem>,
    /// Of an entry that could be read.
    pub(crate) hash: Option<String>,
    pub(crate) likeness: Option<String>,
    pub(crate) style: Option<String>,
    /// What its marker should know.
    pub(crate) notes: Vec<String>,
}

impl Person {
    pub(super) fn named(name: String) -> Person {
        Person { name, ..Person::default() }
    }

    pub(crate) fn name_and_id(&self) -> String {
        self.id.as_ref().map_or_else(|| self.name.clone(), |id| format!("{} ({id})", self.name))
    }
}

impl Applicant {
    pub(super) fn of_submission(submission: Submission, usual: Protocol) -> Applicant {
        let Submission { name, id, is_late, source, .. } = submission;
        Applicant {
            may_rename: id.is_none(),
            person: Person { name, id, team: None, is_late },
            program: Program::Entry { source, written: None, usual },
            is_fixed: false,
        }
    }

    pub(super) fn is_entry(&self) -> bool {
        matches!(self.program, Program::Entry { .. })
    }

    /// An error is the machine's, and says nothing of the player.
    pub(super) fn prepare(
        &self,
        ruleset: Rules,
        builder: Option<&Builder>,
        slot: usize,
    ) -> anyhow::Result<Entrant> {
        let name = self.person.name.clone();
        let mut entrant = Entrant {
            person: self.person.clone(),
            key: self.person.name_and_id(),
            is_fixed: self.is_fixed,
            is_entry: self.is_entry(),
            ready: Err(Problem::new("was not built")),
            name: name.clone(),
            hash: None,
            likeness: None,
            style: None,
            notes: Vec::new(),
        };
        match (&self.program, builder) {
            (Program::Spec(spec), _) if self.is_fixed => {
                entrant.ready = Ok(Contestant::fixed_opponent(name, spec.clone()));
            }
            (Program::Spec(spec), _) => entrant.ready = Ok(Contestant::of_spec(name, spec.clone())),
            (Program::Entry { .. }, None) => {}
            (Program::Entry { source, written, usual }, Some(builder)) => match Entry::read(source)
            {
                Err(problem) => entrant.ready = Err(problem),
                Ok(entry) => {
                    let protocol = written.or(entry.protocol).unwrap_or(*usual);
                    let build = match protocol.check(ruleset.ruleset()) {
                        Ok(()) => builder.build(&entry, slot)?,
                        Err(cause) => Err(Problem::new(cause)),
                    };
                    entrant.ready = build.map(|build| {
                        Contestant::of_entry(name, entry.hash.clone(), build, protocol)
                    });
                    entrant.hash = Some(entry.hash);
                    entrant.likeness = entry.likeness;
                    entrant.notes.extend(entry.doubt);
                    entrant.name = entry.name.filter(|_| self.may_rename).unwrap_or(entrant.name);
                }
            },
        }
        Ok(entrant)
    }
}

impl Entrant {
    pub(crate) fn identity(&self) -> Option<Identity> {
        let contestant = self.ready.as_ref().ok()?;
        Some(Identity {
            key: self.key.clone(),
            hash: contestant.hash.clone(),
            odds: Some(contestant.odds).filter(|&odds| odds != 1.0),
            style: self.style.clone(),
        })
    }

    /// For a player without whom the run makes no sense.
    pub(crate) fn required(&self) -> anyhow::Result<&Contestant> {
        self.ready.as_ref().map_err(|problem| {
            let details = if problem.details.is_empty() {
                String::new()
            } else {
                format!("\n\n{}", problem.details.trim_end())
            };
            anyhow::anyhow!("{}: {problem}{details}", self.name)
        })
    }
}
