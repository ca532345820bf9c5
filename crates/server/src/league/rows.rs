//! Leagues, teams, entries and jobs, as they are stored.

use parlor_api::{EntryState, JobKind, Language, LeagueSettings, LeagueState, LobbyId, PlayerId};
use parlor_rules::Rules;

use super::languages::Languages;
use crate::problem::{Result, refuse};
use crate::time::Timestamp;
use crate::{ids, text};

/// Past this, the ladder stops and challenges are refused.
pub(super) const MOST_STORED_GAMES: i64 = 2_000_000;

#[derive(Clone)]
pub(crate) struct LeagueRow {
    pub(super) id: String,
    /// As a slug.
    pub(super) code: String,
    pub(super) ruleset: Rules,
    /// Its `against` holds ids of entries, the house's too.
    pub(super) settings: LeagueSettings,
    pub(super) state: LeagueState,
    pub(super) seed: i64,
    pub(super) revision: i64,
    pub(super) stored_games: i64,
    pub(super) final_jobs: u32,
    pub(super) final_began_at: Option<Timestamp>,
}

impl LeagueRow {
    pub(super) fn seats(&self) -> usize {
        let allowed = self.ruleset.seats();
        self.settings.seats.unwrap_or(2.clamp(*allowed.start(), *allowed.end())).into()
    }

    pub(super) fn is_solo(&self) -> bool {
        self.seats() == 1
    }

    pub(super) fn opening_plies(&self) -> u8 {
        if self.ruleset.takes_random_openings() { self.ruleset.usual_opening_plies() } else { 0 }
    }

    pub(super) fn is_in_practice(&self) -> bool {
        self.state == LeagueState::Finished && self.settings.practice
    }

    pub(super) fn has_ladder(&self) -> bool {
        self.state == LeagueState::Open || self.is_in_practice()
    }

    /// Refuses what would bear on the marks, once it is too late for this team.
    pub(super) fn ensure_in_time(&self, team: Option<&TeamRow>, at: Timestamp) -> Result<()> {
        let extension = team.and_then(|team| team.extension_at);
        let deadline = self
            .settings
            .deadline_at
            .map(|it| Timestamp::from_millis(it).max(extension.unwrap_or_default()));
        if self.state != LeagueState::Open || deadline.is_some_and(|deadline| at > deadline) {
            refuse!(
                Conflict,
                "The deadline has passed, so teams and entries can no longer change."
            );
        }
        Ok(())
    }
}

#[derive(Clone)]
pub(super) struct TeamRow {
    pub(super) id: String,
    pub(super) number: u32,
    pub(super) name: String,
    pub(super) join_key: String,
    pub(super) entry: Option<String>,
    pub(super) final_entry: Option<String>,
    pub(super) versions: u32,
    pub(super) decided_version: u32,
    pub(super) extension_at: Option<Timestamp>,
    pub(super) disqualified: Option<String>,
    pub(super) members: u32,
}

impl TeamRow {
    pub(super) fn is_of_staff(&self) -> bool {
        self.number == 0
    }

    pub(super) fn is_competing(&self) -> bool {
        self.members > 0 && self.disqualified.is_none()
    }

    /// Its name where names are hidden, and once nobody is left in it.
    pub(super) fn alias(&self) -> String {
        format!("Team {}", self.number)
    }

    pub(super) fn ensure_qualified(&self) -> Result<()> {
        if self.disqualified.is_some() {
            refuse!(Forbidden, "Your team is disqualified. Ask the league's staff.");
        }
        Ok(())
    }
}

#[derive(Clone)]
pub(super) struct MemberRow {
    pub(super) id: String,
    pub(super) team: String,
    pub(super) player: Option<PlayerId>,
    pub(super) name: String,
    pub(super) student_id: String,
    /// Set for a student of a roster: their address there, which may be empty.
    pub(super) email_key: Option<String>,
}

impl MemberRow {
    /// An empty id is nobody's.
    pub(super) fn has_id(&self, student_id: &str) -> bool {
        !student_id.is_empty() && text::key(&self.student_id) == text::key(student_id)
    }

    pub(super) fn is_on_roster(&self) -> bool {
        self.email_key.is_some()
    }

    /// The account without the student.
    pub(super) fn off_the_roster(&self, nickname: &str) -> MemberRow {
        let name = nickname.to_owned();
        MemberRow { name, student_id: String::new(), email_key: None, ..self.clone() }
    }

    /// The student without the account, as a new row.
    pub(super) fn awaited_in(&self, team: &str) -> MemberRow {
        MemberRow { id: ids::id(), team: team.to_owned(), player: None, ..self.clone() }
    }
}

/// Without its log, which may be long.
#[derive(Clone)]
pub(super) struct EntryRow {
    pub(super) id: String,
    pub(super) league: String,
    pub(super) team: String,
    pub(super) version: u32,
    pub(super) file_name: String,
    pub(super) sha256: String,
    pub(super) size: u32,
    pub(super) language: Option<Language>,
    pub(super) needs_python_module: bool,
    pub(super) state: EntryState,
    pub(super) takes_openings: bool,
    pub(super) submitter: Option<PlayerId>,
    pub(super) submitted_at: Timestamp,
}

impl EntryRow {
    pub(super) fn is_house(&self) -> bool {
        self.sha256.is_empty()
    }

    /// Two of the staff's files may have one name.
    pub(super) fn name_as_opponent(&self) -> String {
        match self.is_house() {
            true => self.file_name.clone(),
            false => format!("{} v{}", self.file_name, self.version),
        }
    }

    pub(super) fn is_ready(&self) -> bool {
        self.state == EntryState::Ready
    }

    pub(super) fn needs(&self) -> Languages {
        Languages::of(self.language).and_python_module_if(self.needs_python_module)
    }
}

/// The most urgent first.
pub(super) const JOB_KINDS: [JobKind; 5] =
    [JobKind::Check, JobKind::Visit, JobKind::Challenge, JobKind::Final, JobKind::Ladder];

/// How a kind is stored.
pub(super) fn kind_bit(kind: JobKind) -> i64 {
    JOB_KINDS.iter().position(|&it| it == kind).map_or(0, |place| 1 << place)
}

pub(super) struct JobRow {
    pub(super) id: String,
    pub(super) league: String,
    pub(super) kind: JobKind,
    /// By side.
    pub(super) entries: Vec<String>,
    pub(super) languages: Languages,
    pub(super) games: u32,
    pub(super) seed: i64,
    /// These three are of a visit: where, as whom, and for whom unless it is in a bracket.
    pub(super) lobby: Option<LobbyId>,
    pub(super) player: Option<PlayerId>,
    pub(super) person: Option<PlayerId>,
    pub(super) leased_at: Option<Timestamp>,
    pub(super) attempts: u32,
    pub(super) problem: String,
    pub(super) is_stuck: bool,
}

impl JobRow {
    pub(super) fn new(
        league: &LeagueRow,
        kind: JobKind,
        entries: &[&EntryRow],
        games: usize,
    ) -> JobRow {
        JobRow {
            id: ids::id(),
            league: league.id.clone(),
            kind,
            entries: entries.iter().map(|entry| entry.id.clone()).collect(),
            languages: Languages::union(entries.iter().map(|entry| entry.needs())),
            games: games as u32,
            seed: rand::random(),
            lobby: None,
            player: None,
            person: None,
            leased_at: None,
            attempts: 0,
            problem: String::new(),
            is_stuck: false,
        }
    }
}

/// A table of `first` and the others, who sit there more than once if they are too few.
pub(super) fn fill_table<'a>(
    first: &'a EntryRow,
    others: &[&'a EntryRow],
    seats: usize,
) -> Vec<&'a EntryRow> {
    std::iter::once(first).chain(others.iter().copied().cycle()).take(seats).collect()
}
