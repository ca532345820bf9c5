//! The table `scripts`.

use parlor_rules::Script;

use crate::store::{Db, Result, sql};
use crate::time::Timestamp;

/// False if it was there already.
pub(super) async fn insert(db: &mut Db, script: &Script) -> Result<bool> {
    let statement = "INSERT INTO scripts (sha256, source, stored_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
    Ok(sql!(statement, script.sha256(), script.source(), Timestamp::now()).count(db).await? > 0)
}

/// Oldest first.
pub(super) async fn hashes(db: &mut Db) -> Result<Vec<String>> {
    sql!("SELECT sha256 FROM scripts ORDER BY stored_at").all(db).await
}

pub(super) async fn source(db: &mut Db, sha256: &str) -> Result<String> {
    sql!("SELECT source FROM scripts WHERE sha256 = $1", sha256).one(db).await
}
