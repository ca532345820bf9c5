//! The tables `league_entries` and `entry_files`.

use parlor_api::{EntryState, Language, PlayerId};
use serde::Serialize;

use crate::league::rows::EntryRow;
use crate::store::{Db, Result, Sql, columns, row, sql, stored_by_name};
use crate::time::Timestamp;

const BYTES_A_PART: usize = 256 * 1024;

stored_by_name!(EntryState, Language);
columns!(EntryRow {
    id,
    league,
    team,
    version,
    file_name,
    sha256,
    size,
    language,
    needs_python_module,
    state,
    takes_openings,
    submitter,
    submitted_at
});

macro_rules! entries_where {
    ($condition:literal) => {
        concat!(
            "SELECT id, league, team, version, file_name, sha256, size, language, needs_python_module, state,
                takes_openings, submitter, submitted_at FROM league_entries WHERE ",
            $condition
        )
    };
}

pub(in crate::league) async fn entry(db: &mut Db, id: &str) -> Result<Option<EntryRow>> {
    sql!(entries_where!("id = $1"), id).first(db).await
}

/// In no order.
pub(in crate::league) async fn entries(db: &mut Db, ids: &[String]) -> Result<Vec<EntryRow>> {
    Sql::for_rows(entries_where!("id IN ({rows})"), ids.iter().map(|id| row![id])).all(db).await
}

/// Newest first.
pub(in crate::league) async fn entries_of(db: &mut Db, team: &str) -> Result<Vec<EntryRow>> {
    sql!(entries_where!("team = $1 ORDER BY version DESC"), team).all(db).await
}

/// Those that play for a team now or played in the final, and all of the staff's.
pub(in crate::league) async fn entries_in_use(db: &mut Db, league: &str) -> Result<Vec<EntryRow>> {
    let statement = entries_where!(
        "id IN (SELECT entry FROM teams WHERE league = $1 UNION SELECT final_entry FROM teams WHERE league = $1
            UNION SELECT e.id FROM teams t JOIN league_entries e ON e.team = t.id WHERE t.league = $1 AND t.number = 0)"
    );
    sql!(statement, league).all(db).await
}

pub(in crate::league) async fn all_entries(db: &mut Db, league: &str) -> Result<Vec<EntryRow>> {
    sql!(entries_where!("league = $1 ORDER BY id"), league).all(db).await
}

pub(in crate::league) async fn entries_by(
    db: &mut Db,
    league: &str,
    player: &PlayerId,
) -> Result<Vec<EntryRow>> {
    sql!(entries_where!("submitter = $2 AND league = $1"), league, player).all(db).await
}

/// The entries whose games count for nobody.
pub(in crate::league) async fn disqualified_entries(
    db: &mut Db,
    league: &str,
) -> Result<Vec<String>> {
    let statement = "SELECT e.id FROM teams t JOIN league_entries e ON e.team = t.id
        WHERE t.league = $1 AND t.disqualified IS NOT NULL";
    sql!(statement, league).all(db).await
}

/// The entries in play whose submitters are banned from the site.
pub(in crate::league) async fn suspended_entries(db: &mut Db, league: &str) -> Result<Vec<String>> {
    let statement = "SELECT e.id FROM teams t JOIN league_entries e ON e.id = t.entry
        JOIN players p ON p.id = e.submitter WHERE t.league = $1 AND p.banned_at IS NOT NULL";
    sql!(statement, league).all(db).await
}

/// For each team that has submitted since then, how often.
pub(in crate::league) async fn submissions_since(
    db: &mut Db,
    league: &str,
    since: Timestamp,
) -> Result<Vec<(String, u32)>> {
    let statement = "SELECT team, COUNT(*) FROM league_entries
        WHERE league = $1 AND submitted_at > $2 AND submitter IS NOT NULL GROUP BY team";
    sql!(statement, league, since).all(db).await
}

pub(in crate::league) async fn log_of(db: &mut Db, entry: &str) -> Result<String> {
    sql!("SELECT log FROM league_entries WHERE id = $1", entry).one(db).await
}

pub(in crate::league) async fn insert_entry(
    db: &mut Db,
    entry: &EntryRow,
    log: &str,
    file: &[u8],
) -> Result<()> {
    let statement =
        "INSERT INTO league_entries (id, league, team, version, file_name, sha256, size, language,
            needs_python_module, state, takes_openings, submitter, submitted_at, log)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)";
    let EntryRow { id, league, team, version, file_name, sha256, size, language, state, .. } =
        entry;
    sql!(
        statement,
        id,
        league,
        team,
        version,
        file_name,
        sha256,
        size,
        language,
        entry.needs_python_module,
        state,
        entry.takes_openings,
        entry.submitter,
        entry.submitted_at,
        log
    )
    .run(db)
    .await?;
    for (part, bytes) in (0_u32..).zip(file.chunks(BYTES_A_PART)) {
        let statement = "INSERT INTO entry_files (entry, part, bytes) VALUES ($1, $2, $3)";
        sql!(statement, id, part, bytes.to_vec()).run(db).await?;
    }
    Ok(())
}

pub(in crate::league) async fn set_verdict(
    db: &mut Db,
    entry: &str,
    state: EntryState,
    log: &str,
    takes_openings: bool,
) -> Result<()> {
    let statement =
        "UPDATE league_entries SET state = $2, log = $3, takes_openings = $4 WHERE id = $1";
    sql!(statement, entry, state, log, takes_openings).run(db).await
}

pub(in crate::league) async fn file_of(db: &mut Db, entry: &str) -> Result<Vec<u8>> {
    let statement = "SELECT bytes FROM entry_files WHERE entry = $1 ORDER BY part";
    Ok(sql!(statement, entry).all::<Vec<u8>>(db).await?.concat())
}

/// Its row stays, for the games that it has played.
pub(in crate::league) async fn erase_entry(db: &mut Db, entry: &str, log: &str) -> Result<()> {
    let statement = "UPDATE league_entries
        SET state = 'failed', log = $2, file_name = 'deleted', size = 0, submitter = NULL WHERE id = $1";
    sql!(statement, entry, log).run(db).await?;
    sql!("DELETE FROM entry_files WHERE entry = $1", entry).run(db).await?;
    sql!("DELETE FROM entry_logs WHERE entry = $1", entry).run(db).await
}

#[derive(Serialize)]
pub(crate) struct OwnEntry {
    id: String,
    league: String,
    file_name: String,
    sha256: String,
    submitted_at: Timestamp,
}
columns!(OwnEntry { id, league, file_name, sha256, submitted_at });

/// In every league, oldest first.
pub(crate) async fn own_entries(db: &mut Db, player: &PlayerId) -> Result<Vec<OwnEntry>> {
    let statement = "SELECT id, league, file_name, sha256, submitted_at FROM league_entries
        WHERE submitter = $1 ORDER BY id";
    sql!(statement, player).all(db).await
}
