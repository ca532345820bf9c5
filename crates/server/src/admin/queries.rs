//! The tables `admin_log` and `reports`.

use parlor_api::{Act, LogEntry, Player, PlayerId};
use serde::Serialize;

use crate::ids;
use crate::store::{Db, Result, columns, sql};
use crate::time::Timestamp;

columns!(LogEntry { id, at, actor, actor_name, act, subject, subject_name, detail });

/// What an act was done to.
#[derive(Clone, Copy, Default)]
pub(super) struct Subject<'a> {
    pub(super) id: &'a str,
    pub(super) name: &'a str,
}

impl<'a> From<&'a Player> for Subject<'a> {
    fn from(player: &'a Player) -> Subject<'a> {
        Subject { id: player.id.as_str(), name: &player.name }
    }
}

/// In the act's own transaction. `actor` is none for the operator.
pub(super) async fn log(
    db: &mut Db,
    actor: Option<&Player>,
    act: Act,
    subject: Subject<'_>,
    detail: &str,
) -> Result<()> {
    let statement =
        "INSERT INTO admin_log (id, at, actor, actor_name, act, subject, subject_name, detail)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8)";
    let id: String = ids::id();
    let actor_id = actor.map(|actor| &actor.id);
    let actor_name = actor.map_or("", |actor| &actor.name);
    let now = Timestamp::now();
    sql!(statement, id, now, actor_id, actor_name, act, subject.id, subject.name, detail)
        .run(db)
        .await
}

macro_rules! log_where {
    ($condition:literal) => {
        concat!(
            "SELECT id, at, actor, actor_name, act, subject, subject_name, detail FROM admin_log
            WHERE id < $1 ",
            $condition,
            " ORDER BY id DESC LIMIT $2"
        )
    };
}

/// Newest first.
pub(crate) async fn log_entries(
    db: &mut Db,
    subject: Option<&str>,
    before: Option<&str>,
    most: u32,
) -> Result<Vec<LogEntry>> {
    // A tilde sorts after every id.
    let before = before.unwrap_or("~");
    match subject {
        Some(subject) => sql!(log_where!("AND subject = $3"), before, most, subject).all(db).await,
        None => sql!(log_where!(""), before, most).all(db).await,
    }
}

#[derive(Serialize)]
pub(crate) struct ReportRow {
    pub(super) id: String,
    pub(super) subject: String,
    pub(super) text: String,
    pub(super) player: PlayerId,
    pub(super) reason: String,
    pub(super) at: Timestamp,
}
columns!(ReportRow { id, subject, text, player, reason, at });

/// The same report again changes nothing.
pub(super) async fn insert_report(db: &mut Db, report: &ReportRow, reporter: &str) -> Result<()> {
    let statement = "INSERT INTO reports (id, subject, text, player, reporter, reason, at)
        VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING";
    let ReportRow { id, subject, text, player, reason, at } = report;
    sql!(statement, id, subject, text, player, reporter, reason, at).run(db).await
}

/// Oldest first.
pub(super) async fn reports(db: &mut Db) -> Result<Vec<ReportRow>> {
    sql!("SELECT id, subject, text, player, reason, at FROM reports ORDER BY id").all(db).await
}

pub(crate) async fn reports_by(db: &mut Db, reporter: &PlayerId) -> Result<Vec<ReportRow>> {
    let statement =
        "SELECT id, subject, text, player, reason, at FROM reports WHERE reporter = $1 ORDER BY id";
    sql!(statement, reporter).all(db).await
}

pub(super) async fn count_reports(db: &mut Db) -> Result<u32> {
    sql!("SELECT COUNT(*) FROM reports").one(db).await
}

pub(super) async fn count_reports_of(db: &mut Db, subject: &str, text: &str) -> Result<u32> {
    sql!("SELECT COUNT(*) FROM reports WHERE subject = $1 AND text = $2", subject, text)
        .one(db)
        .await
}

/// With all others of the same name or title. Returns their subject and text, if there were any.
pub(super) async fn delete_report(db: &mut Db, id: &str) -> Result<Option<(String, String)>> {
    let statement = "DELETE FROM reports
        WHERE (subject, text) IN (SELECT subject, text FROM reports WHERE id = $1)
        RETURNING subject, text";
    sql!(statement, id).first(db).await
}

/// False if there were none.
pub(super) async fn delete_reports_of(db: &mut Db, subject: &str) -> Result<bool> {
    Ok(sql!("DELETE FROM reports WHERE subject = $1", subject).count(db).await? > 0)
}

/// Those whose player or lobby is no more.
pub(crate) async fn delete_stale_reports(db: &mut Db) -> Result<()> {
    let statement = "DELETE FROM reports
        WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = reports.player)
            OR subject <> player AND NOT EXISTS (SELECT 1 FROM lobbies WHERE id = reports.subject)";
    sql!(statement).run(db).await
}

/// The log still says what was done to them and by whom, but not what they were called.
pub(crate) async fn erase_player(db: &mut Db, player: &PlayerId) -> Result<()> {
    let statement = "UPDATE admin_log SET subject_name = 'Deleted player',
            detail = CASE WHEN act = 'rename' THEN 'Deleted player' ELSE detail END
        WHERE subject = $1";
    sql!(statement, player).run(db).await?;
    sql!("DELETE FROM reports WHERE subject = $1 OR reporter = $1", player).run(db).await
}
