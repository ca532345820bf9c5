//! The table `nodes`, the fact `outage`, and what only PostgreSQL has: its clock and NOTIFY.

use crate::store::{Db, Result, columns, sql};
use crate::time::Timestamp;

pub(super) const CHANNEL: &str = "parlor";

pub(super) async fn notify(db: &mut Db, payload: &str) -> Result<()> {
    sql!("SELECT 1 FROM pg_notify($1, $2)", CHANNEL, payload).run(db).await
}

pub(super) async fn clock(db: &mut Db) -> Result<Timestamp> {
    sql!("SELECT (EXTRACT(EPOCH FROM clock_timestamp()) * 1000)::BIGINT").one(db).await
}

/// False if the node has no row: it is new, or has been taken for dead.
pub(super) async fn set_seen_at(db: &mut Db, node: &str, at: Timestamp) -> Result<bool> {
    Ok(sql!("UPDATE nodes SET seen_at = $2 WHERE id = $1", node, at).count(db).await? > 0)
}

pub(super) async fn insert_node(db: &mut Db, node: &str, seen_at: Timestamp) -> Result<()> {
    sql!("INSERT INTO nodes (id, seen_at) VALUES ($1, $2)", node, seen_at).run(db).await
}

pub(super) struct OtherNodes {
    /// The end of the latest outage that any node has noted.
    pub(super) outage_ended_at: Timestamp,
    /// The oldest of their heartbeats.
    pub(super) seen_at: Option<Timestamp>,
}
columns!(OtherNodes { outage_ended_at, seen_at });

/// Deletes the nodes not seen since `dead_before`, which is an outage until `now`, and shares the
/// end of this node's own latest. It is one statement so that no node is gone with no outage noted.
pub(super) async fn compare_with_others(
    db: &mut Db,
    node: &str,
    dead_before: Timestamp,
    now: Timestamp,
    own_outage_ended_at: Timestamp,
) -> Result<OtherNodes> {
    let statement = "WITH dead AS (DELETE FROM nodes WHERE seen_at < $1 RETURNING id),
            noted AS (
                UPDATE facts SET value = GREATEST(value, CASE WHEN EXISTS (SELECT 1 FROM dead) THEN $2 ELSE $3 END)
                WHERE name = 'outage' AND (value < $3 OR EXISTS (SELECT 1 FROM dead)) RETURNING value)
        SELECT COALESCE((SELECT value FROM noted), (SELECT value FROM facts WHERE name = 'outage')),
            (SELECT MIN(seen_at) FROM nodes WHERE id <> $4)";
    sql!(statement, dead_before, now, own_outage_ended_at, node).one(db).await
}
