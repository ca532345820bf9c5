//! The table `nodes`, the fact `outage`, and what only PostgreSQL has: its clock and NOTIFY.

use std::collections::HashMap;

use parlor_api::GameId;

use crate::health::Gap;
use crate::store::{Db, Json, Result, columns, documents, sql};
use crate::time::Timestamp;

pub(super) const CHANNEL: &str = "parlor";

pub(super) async fn notify(db: &mut Db, payload: &str) -> Result<()> {
    sql!("SELECT 1 FROM pg_notify($1, $2)", CHANNEL, payload).run(db).await
}

pub(super) async fn clock(db: &mut Db) -> Result<Timestamp> {
    sql!("SELECT (EXTRACT(EPOCH FROM clock_timestamp()) * 1000)::BIGINT").one(db).await
}

/// What a node says in each heartbeat.
pub(super) struct Report {
    pub(super) known_until: Timestamp,
    pub(super) gaps: Vec<Gap>,
}
columns!(Report { known_until, gaps as json });

/// False if the node had no row: it is new, or has been taken for dead.
pub(super) async fn save_report(
    db: &mut Db,
    node: &str,
    now: Timestamp,
    report: &Report,
) -> Result<bool> {
    let with_report =
        |statement| sql!(statement, node, now, report.known_until, Json(&report.gaps));
    let update = "UPDATE nodes SET seen_at = $2, known_until = $3, gaps = $4 WHERE id = $1";
    if with_report(update).count(db).await? > 0 {
        return Ok(true);
    }
    let insert = "INSERT INTO nodes (id, seen_at, known_until, gaps) VALUES ($1, $2, $3, $4)";
    with_report(insert).run(db).await?;
    Ok(false)
}

pub(super) async fn mark_dead(db: &mut Db, node: &str) -> Result<()> {
    sql!("UPDATE nodes SET seen_at = 0 WHERE id = $1", node).run(db).await
}

/// Shares the end of this node's latest outage, and deletes the nodes not seen since `dead_before`,
/// which is an outage until `now`. It is one statement so that none is gone with no outage noted.
pub(super) async fn note_outages(
    db: &mut Db,
    own_ended_at: Timestamp,
    dead_before: Timestamp,
    now: Timestamp,
) -> Result<()> {
    let statement = "WITH dead AS (DELETE FROM nodes WHERE seen_at < $2 RETURNING id)
        UPDATE facts SET value = GREATEST(value, CASE WHEN EXISTS (SELECT 1 FROM dead) THEN $3 ELSE $1 END)
        WHERE name = 'outage' AND (value < $1 OR EXISTS (SELECT 1 FROM dead))";
    sql!(statement, own_ended_at, dead_before, now).run(db).await
}

pub(super) async fn others_reports(db: &mut Db, node: &str) -> Result<Vec<Report>> {
    sql!("SELECT COALESCE(known_until, seen_at), gaps FROM nodes WHERE id <> $1", node)
        .all(db)
        .await
}

/// None are counted on SQLite.
pub(crate) async fn count_nodes(db: &mut Db) -> Result<u32> {
    sql!("SELECT COUNT(*) FROM nodes WHERE seen_at > 0").one(db).await
}

/// The end of the latest outage that any node has noted.
pub(super) async fn outage_ended_at(db: &mut Db) -> Result<Timestamp> {
    sql!("SELECT value FROM facts WHERE name = 'outage'").one(db).await
}

/// How many watch each game.
type Audiences = HashMap<GameId, u32>;

documents! {
    Audiences: ["{}", r#"{"a":2}"#];
}

pub(super) async fn save_audiences(db: &mut Db, node: &str, audiences: &Audiences) -> Result<()> {
    let statement = "UPDATE nodes SET audiences = $2 WHERE id = $1 AND audiences <> $2";
    sql!(statement, node, Json(audiences)).run(db).await
}

/// A game stands once for each node through which it is watched.
pub(super) async fn others_audiences(db: &mut Db, node: &str) -> Result<Vec<(GameId, u32)>> {
    let rows: Vec<Json<Audiences>> =
        sql!("SELECT audiences FROM nodes WHERE id <> $1", node).all(db).await?;
    Ok(rows.into_iter().flat_map(|Json(audiences)| audiences).collect())
}
