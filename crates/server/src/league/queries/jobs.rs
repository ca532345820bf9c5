//! The table `jobs`.

use parlor_api::JobKind;

use crate::league::languages::Languages;
use crate::league::rows::{JOB_KINDS, JobRow, kind_bit};
use crate::store::{Db, FromRow, Result, Row, Sql, ToValue, Value, columns, row, sql};
use crate::time::Timestamp;

impl ToValue for JobKind {
    fn to_value(&self) -> Value {
        kind_bit(*self).to_value()
    }
}

impl FromRow for JobRow {
    fn from_row(row: &mut Row) -> Result<JobRow> {
        let (id, league, bit): (_, _, i64) = row.read()?;
        Ok(JobRow {
            id,
            league,
            kind: JOB_KINDS
                .into_iter()
                .find(|&kind| kind_bit(kind) == bit)
                .unwrap_or(JobKind::Unknown),
            entries: super::ids(row.read()?),
            languages: Languages(row.read()?),
            games: row.read()?,
            seed: row.read()?,
            lobby: row.read()?,
            player: row.read()?,
            person: row.read()?,
            leased_at: row.read()?,
            attempts: row.read()?,
            problem: row.read()?,
            is_stuck: row.read()?,
        })
    }
}

macro_rules! jobs_where {
    ($condition:literal) => {
        concat!(
            "SELECT id, league, kind, entries, languages, games, seed, lobby, player, person, leased_at,
                attempts, problem, stuck FROM jobs WHERE ",
            $condition
        )
    };
}

pub(in crate::league) async fn insert_jobs(db: &mut Db, jobs: &[JobRow]) -> Result<()> {
    let statement = "INSERT INTO jobs (id, league, kind, entries, languages, games, seed, lobby, player, person,
        available_at, attempts, problem, stuck) VALUES {rows}";
    let now = Timestamp::now();
    let rows = jobs.iter().map(|it| {
        row![
            it.id,
            it.league,
            it.kind,
            it.entries.join(" "),
            it.languages.0,
            it.games,
            it.seed,
            it.lobby,
            it.player,
            it.person,
            now,
            0_u32,
            "",
            false
        ]
    });
    Sql::for_rows(statement, rows).run(db).await
}

/// What a runner can take.
pub(in crate::league) struct Capacity<'a> {
    /// None for any.
    pub(in crate::league) league: Option<&'a str>,
    pub(in crate::league) languages: Languages,
    /// As bits.
    pub(in crate::league) kinds: i64,
}

/// The first few that such a runner could lease now.
pub(in crate::league) async fn jobs_for(
    db: &mut Db,
    capacity: &Capacity<'_>,
    most_attempts: u32,
) -> Result<Vec<JobRow>> {
    let statement = jobs_where!(
        "stuck = 0 AND kind <= $1 AND (kind & $1) > 0 AND (languages & $2) = languages
            AND league = COALESCE($3, league) AND available_at <= $4 AND attempts < $5
        ORDER BY kind, id LIMIT 16"
    );
    let Capacity { league, languages, kinds } = capacity;
    sql!(statement, kinds, languages.0, league, Timestamp::now(), most_attempts).all(db).await
}

/// False if another runner was first.
pub(in crate::league) async fn take_lease(
    db: &mut Db,
    job: &JobRow,
    lease: &str,
    until: Timestamp,
) -> Result<bool> {
    let statement =
        "UPDATE jobs SET lease = $3, leased_at = $4, available_at = $5, attempts = attempts + 1,
            problem = 'Its runner stopped answering.'
        WHERE id = $1 AND attempts = $2 AND available_at <= $4";
    Ok(sql!(statement, job.id, job.attempts, lease, Timestamp::now(), until).count(db).await? > 0)
}

/// A lease that has run out still holds, until another runner takes the job.
pub(in crate::league) async fn leased_job(db: &mut Db, lease: &str) -> Result<Option<JobRow>> {
    sql!(jobs_where!("lease = $1"), lease).first(db).await
}

pub(in crate::league) async fn renew_lease(
    db: &mut Db,
    lease: &str,
    until: Timestamp,
) -> Result<()> {
    sql!("UPDATE jobs SET available_at = $2 WHERE lease = $1", lease, until).run(db).await
}

pub(in crate::league) async fn end_lease(
    db: &mut Db,
    lease: &str,
    problem: &str,
    retry_at: Timestamp,
) -> Result<()> {
    let statement =
        "UPDATE jobs SET lease = NULL, problem = $2, available_at = $3 WHERE lease = $1";
    sql!(statement, lease, problem, retry_at).run(db).await
}

/// False if that lease holds no longer.
pub(in crate::league) async fn delete_leased_job(db: &mut Db, lease: &str) -> Result<bool> {
    Ok(sql!("DELETE FROM jobs WHERE lease = $1", lease).count(db).await? > 0)
}

pub(in crate::league) async fn delete_job(db: &mut Db, id: &str) -> Result<()> {
    sql!("DELETE FROM jobs WHERE id = $1", id).run(db).await
}

pub(in crate::league) async fn jobs_of_kind(
    db: &mut Db,
    league: &str,
    kind: JobKind,
) -> Result<Vec<JobRow>> {
    sql!(jobs_where!("league = $1 AND kind = $2"), league, kind).all(db).await
}

pub(in crate::league) async fn jobs_with(
    db: &mut Db,
    league: &str,
    entry: &str,
) -> Result<Vec<JobRow>> {
    sql!(jobs_where!("league = $1 AND entries LIKE '%' || $2 || '%'"), league, entry).all(db).await
}

/// Oldest first.
pub(in crate::league) async fn stuck_jobs(db: &mut Db, league: &str) -> Result<Vec<JobRow>> {
    sql!(jobs_where!("attempts > 0 AND league = $1 AND stuck = 1 ORDER BY id LIMIT 500"), league)
        .all(db)
        .await
}

pub(in crate::league) async fn stuck_job(
    db: &mut Db,
    league: &str,
    id: &str,
) -> Result<Option<JobRow>> {
    sql!(jobs_where!("league = $1 AND id = $2 AND stuck = 1"), league, id).first(db).await
}

/// In any league: those whose last attempt is over.
pub(in crate::league) async fn exhausted_jobs(
    db: &mut Db,
    most_attempts: u32,
) -> Result<Vec<JobRow>> {
    let statement = jobs_where!(
        "attempts > 0 AND attempts >= $1 AND stuck = 0 AND available_at <= $2 LIMIT 200"
    );
    sql!(statement, most_attempts, Timestamp::now()).all(db).await
}

pub(in crate::league) async fn set_aside(db: &mut Db, id: &str) -> Result<()> {
    sql!("UPDATE jobs SET stuck = 1, lease = NULL WHERE id = $1 AND attempts > 0", id).run(db).await
}

pub(in crate::league) async fn retry_job(db: &mut Db, id: &str) -> Result<()> {
    sql!("UPDATE jobs SET stuck = 0, attempts = 0 WHERE id = $1", id).run(db).await
}

/// How many of a league's jobs there are of each sort.
pub(in crate::league) struct JobCount {
    pub(in crate::league) kind: i64,
    pub(in crate::league) languages: i64,
    pub(in crate::league) is_stuck: bool,
    pub(in crate::league) jobs: u32,
}
columns!(JobCount { kind, languages, is_stuck, jobs });

pub(in crate::league) async fn count_jobs(db: &mut Db, league: &str) -> Result<Vec<JobCount>> {
    let statement = "SELECT kind, languages, stuck, COUNT(*) FROM jobs WHERE league = $1 GROUP BY kind, languages, stuck";
    sql!(statement, league).all(db).await
}

/// The ladder's jobs that no runner has taken since then. Their entries can then be paired anew.
pub(in crate::league) async fn delete_unwanted_jobs(
    db: &mut Db,
    league: &str,
    since: Timestamp,
) -> Result<()> {
    let statement =
        "DELETE FROM jobs WHERE league = $1 AND kind = $2 AND stuck = 0 AND available_at < $3";
    sql!(statement, league, JobKind::Ladder, since).run(db).await
}

pub(in crate::league) async fn delete_jobs_of_kind(
    db: &mut Db,
    league: &str,
    kind: JobKind,
) -> Result<()> {
    sql!("DELETE FROM jobs WHERE league = $1 AND kind = $2", league, kind).run(db).await
}
