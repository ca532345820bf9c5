//! The table `runners`.

use crate::league::languages::Languages;
use crate::store::{Db, Result, columns, sql};
use crate::time::Timestamp;

pub(in crate::league) struct RunnerRow {
    pub(in crate::league) id: String,
    /// None for a server's own, which serves every league.
    pub(in crate::league) league: Option<String>,
    pub(in crate::league) name: String,
    pub(in crate::league) languages: i64,
    pub(in crate::league) seen_at: Option<Timestamp>,
}
columns!(RunnerRow { id, league, name, languages, seen_at });

pub(in crate::league) async fn insert_runner(
    db: &mut Db,
    runner: &RunnerRow,
    hash: &str,
) -> Result<()> {
    let statement = "INSERT INTO runners (id, hash, league, name, languages, seen_at) VALUES ($1, $2, $3, $4, 0, $5)";
    sql!(statement, runner.id, hash, runner.league, runner.name, runner.seen_at).run(db).await
}

pub(in crate::league) async fn runner_by_token(
    db: &mut Db,
    hash: &str,
) -> Result<Option<RunnerRow>> {
    sql!("SELECT id, league, name, languages, seen_at FROM runners WHERE hash = $1", hash)
        .first(db)
        .await
}

pub(in crate::league) async fn has_runner(db: &mut Db, id: &str) -> Result<bool> {
    Ok(sql!("SELECT 1 FROM runners WHERE id = $1", id).first::<()>(db).await?.is_some())
}

/// The league's own tokens, and those of servers that have been seen since then.
pub(in crate::league) async fn runners(
    db: &mut Db,
    league: &str,
    since: Timestamp,
) -> Result<Vec<RunnerRow>> {
    let statement = "SELECT id, league, name, languages, seen_at FROM runners
        WHERE league = $1 OR league IS NULL AND seen_at > $2 ORDER BY id";
    sql!(statement, league, since).all(db).await
}

pub(in crate::league) async fn note_runner(
    db: &mut Db,
    id: &str,
    languages: Languages,
) -> Result<()> {
    let statement = "UPDATE runners SET seen_at = $2, languages = $3 WHERE id = $1";
    sql!(statement, id, Timestamp::now(), languages.0).run(db).await
}

pub(in crate::league) async fn delete_runner(
    db: &mut Db,
    league: Option<&str>,
    id: &str,
) -> Result<()> {
    let statement = "DELETE FROM runners WHERE id = $1 AND COALESCE(league, '') = $2";
    sql!(statement, id, league.unwrap_or_default()).run(db).await
}

/// Those of servers that have gone.
pub(in crate::league) async fn delete_local_runners(
    db: &mut Db,
    unseen_since: Timestamp,
) -> Result<()> {
    sql!("DELETE FROM runners WHERE league IS NULL AND seen_at < $1", unseen_since).run(db).await
}
