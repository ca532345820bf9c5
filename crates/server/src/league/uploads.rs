//! Taking in an entry, and what its check finds.

use axum::body::Bytes;
use parlor_api::{EntryState, JobKind, Language, PlayerId, Submitted};
use parlor_arena::Entry;

use super::rows::{EntryRow, JobRow, LeagueRow, TeamRow};
use super::{Insider, Leagues, access, queries};
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::time::{DAY, Timestamp};
use crate::{ids, text};

pub(crate) const LARGEST_UPLOAD: usize = 8 << 20;
const MOST_VERSIONS: usize = 500;
const MOST_MIB_OF_A_TEAM: u64 = 256;
const LONGEST_FILE_NAME: usize = 200;
/// In characters. A compiler's first errors are the ones that matter.
const LONGEST_LOG: usize = 16_000;
const ZIP_MARK: &[u8] = b"PK\x03\x04";

pub(crate) struct Upload {
    pub(crate) name: String,
    pub(crate) bytes: Bytes,
    /// Whether it is the staff's own, to be a fixed opponent.
    pub(crate) is_opponent: bool,
    /// When its last byte came, which is what the deadline is held against.
    pub(crate) arrived_at: Timestamp,
}

/// A file, and what reading it has found.
pub(super) struct Inspected {
    pub(super) file_name: String,
    pub(super) bytes: Bytes,
    /// Or why it holds no program.
    pub(super) language: Result<Language, String>,
    needs_python_module: bool,
}

impl Inspected {
    pub(super) fn new(
        file_name: String,
        bytes: Bytes,
        entry: &Result<Entry, parlor_arena::Problem>,
    ) -> Inspected {
        let language = entry.as_ref().map_err(Clone::clone).and_then(Entry::language);
        Inspected {
            file_name,
            bytes,
            language: language.map_err(|problem| problem.summary),
            needs_python_module: entry.as_ref().is_ok_and(Entry::needs_python_module),
        }
    }
}

/// Without any folders that a client has left before it.
fn file_name(name: &str, bytes: &[u8]) -> Result<String> {
    let name = text::line(
        "file's name",
        name.rsplit(['/', '\\']).next().unwrap_or_default(),
        LONGEST_FILE_NAME,
    )?;
    let is_a_zip = bytes.starts_with(ZIP_MARK);
    match name.trim_matches('.') {
        "" if is_a_zip => Ok("entry.zip".into()),
        "" => refuse!(
            Invalid,
            "Give the file's name, as in ?name=bot.py. Its ending tells the language."
        ),
        stem if is_a_zip && !stem.contains('.') => Ok(format!("{stem}.zip")),
        _ => Ok(name),
    }
}

fn check_language(league: &LeagueRow, language: Language) -> Result<(), String> {
    let allowed = &league.settings.languages;
    if allowed.is_empty() || allowed.contains(&language) {
        return Ok(());
    }
    let names: Vec<String> = allowed.iter().map(text::word).collect();
    Err(format!(
        "its language is {}, and this league takes only {}",
        text::word(&language),
        names.join(", ")
    ))
}

/// Stores it as the team's next version, and has it checked unless it has failed already.
pub(super) async fn insert_entry(
    db: &mut Db,
    league: &LeagueRow,
    team: &mut TeamRow,
    file: &Inspected,
    submitter: Option<&PlayerId>,
) -> Result<EntryRow> {
    let verdict = match &file.language {
        Ok(_) if team.is_of_staff() => Ok(()),
        Ok(language) => check_language(league, *language),
        Err(problem) => Err(problem.clone()),
    };
    team.versions += 1;
    let entry = EntryRow {
        id: ids::id(),
        league: league.id.clone(),
        team: team.id.clone(),
        version: team.versions,
        file_name: file.file_name.clone(),
        sha256: ids::hash(&file.bytes),
        size: file.bytes.len() as u32,
        language: file.language.as_ref().ok().copied(),
        needs_python_module: file.needs_python_module,
        state: if verdict.is_ok() { EntryState::Queued } else { EntryState::Failed },
        takes_openings: true,
        submitter: submitter.cloned(),
        submitted_at: Timestamp::now(),
    };
    queries::save_team(db, &league.id, team).await?;
    queries::insert_entry(
        db,
        &entry,
        verdict.as_ref().err().map_or("", String::as_str),
        &file.bytes,
    )
    .await?;
    if verdict.is_ok() {
        queries::insert_jobs(db, &[JobRow::new(league, JobKind::Check, &[&entry], 0)]).await?;
    }
    Ok(entry)
}

/// `earlier` are the team's entries, newest first.
async fn ensure_within_quota(
    db: &mut Db,
    insider: &Insider,
    league: &LeagueRow,
    earlier: &[EntryRow],
    size: usize,
) -> Result<()> {
    let stored: u64 = earlier.iter().map(|entry| u64::from(entry.size)).sum();
    if earlier.len() >= MOST_VERSIONS || stored + size as u64 > MOST_MIB_OF_A_TEAM << 20 {
        refuse!(
            Conflict,
            "A team may have {MOST_VERSIONS} entries, of {MOST_MIB_OF_A_TEAM} MiB in all."
        );
    }
    // Changing teams gives no new quota.
    let own = queries::entries_by(db, &league.id, &insider.player).await?;
    let now = Timestamp::now();
    for entries in [earlier, &own] {
        let submitted = entries.iter().filter(|entry| entry.submitter.is_some());
        let times = submitted.map(|entry| entry.submitted_at).filter(|&at| at > now - DAY);
        let quota = league.settings.submissions_a_day as usize;
        if let Some(oldest) = times.clone().min().filter(|_| times.count() >= quota) {
            let what = format!("uploads: this league takes {quota} in 24 hours");
            return Err(Problem::too_many(&what, (oldest + DAY).since(now)));
        }
    }
    Ok(())
}

/// The same file again is the same entry, unless it has failed or an earlier one has been chosen since.
fn repeated<'a>(
    team: &TeamRow,
    latest: Option<&'a EntryRow>,
    file: &Inspected,
) -> Option<&'a EntryRow> {
    let latest = latest
        .filter(|it| it.file_name == file.file_name && it.sha256 == ids::hash(&file.bytes))?;
    let is_awaited = latest.state == EntryState::Queued && latest.version > team.decided_version;
    let is_in_use =
        team.entry.as_ref() == Some(&latest.id) || team.is_of_staff() && latest.is_ready();
    (is_awaited || is_in_use).then_some(latest)
}

pub(super) async fn pass(
    db: &mut Db,
    league: &LeagueRow,
    entry: &EntryRow,
    takes_openings: bool,
) -> Result<()> {
    queries::set_verdict(
        db,
        &entry.id,
        EntryState::Ready,
        "It was built, and made legal moves.",
        takes_openings,
    )
    .await?;
    let mut team = access::team(db, league, &entry.team).await?;
    // Checks may end in any order.
    if entry.version > team.decided_version && !team.is_of_staff() {
        team.entry = Some(entry.id.clone());
        team.decided_version = entry.version;
        queries::save_team(db, &league.id, &team).await?;
    }
    Ok(())
}

pub(super) async fn fail(db: &mut Db, entry: &str, log: &str) -> Result<()> {
    Ok(queries::set_verdict(db, entry, EntryState::Failed, &text::passage(log, LONGEST_LOG), true)
        .await?)
}

impl Leagues {
    /// Returns once it is on disk. One that holds no program is kept too, as failed.
    pub(crate) async fn submit(&self, insider: &Insider, upload: Upload) -> Result<Submitted> {
        if upload.is_opponent && !insider.is_staff {
            refuse!(Forbidden, "Only this league's staff can upload a fixed opponent.");
        }
        if upload.bytes.is_empty() {
            refuse!(Invalid, "The file is empty.");
        }
        let file_name = file_name(&upload.name, &upload.bytes)?;
        let bytes = upload.bytes;
        let inspect = move || {
            let entry = Entry::of_upload(&file_name, &bytes);
            entry.map(|entry| Inspected::new(file_name, bytes, &entry))
        };
        let file = self.pool.run(inspect).await?.map_err(Problem::internal)?;

        let (mut tx, league) = self.begin(&insider.league.id).await?;
        let mut team = match upload.is_opponent {
            true => queries::staff_team(&mut tx, &league.id).await?,
            false => insider.own_team(&mut tx).await?,
        };
        team.ensure_qualified()?;
        if !league.is_in_practice() {
            league.ensure_in_time(Some(&team), upload.arrived_at)?;
        }
        let earlier = queries::entries_of(&mut tx, &team.id).await?;
        if let Some(same) = repeated(&team, earlier.first(), &file) {
            return Ok(Submitted { id: same.id.clone(), sha256: same.sha256.clone() });
        }
        ensure_within_quota(&mut tx, insider, &league, &earlier, file.bytes.len()).await?;
        let submitter = (!upload.is_opponent).then_some(&insider.player);
        let entry = insert_entry(&mut tx, &league, &mut team, &file, submitter).await?;
        self.commit(tx).await?;
        Ok(Submitted { id: entry.id, sha256: entry.sha256 })
    }
}
