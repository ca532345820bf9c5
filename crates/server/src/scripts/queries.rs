//! The tables `scripts` and `script_choices`.

use parlor_rules::Script;

use crate::store::{Db, Result, columns, sql};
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

/// What administrators have chosen for a script's name.
pub(super) struct Choice {
    pub(super) name: String,
    /// Of the version that they uploaded last, if any.
    pub(super) sha256: Option<String>,
    pub(super) is_retired: bool,
}
columns!(Choice { name, sha256, is_retired });

pub(super) async fn choices(db: &mut Db) -> Result<Vec<Choice>> {
    sql!("SELECT name, sha256, retired FROM script_choices ORDER BY name").all(db).await
}

/// False if that version was on offer already.
pub(crate) async fn choose_version(db: &mut Db, script: &Script) -> Result<bool> {
    let statement = "INSERT INTO script_choices (name, sha256, retired) VALUES ($1, $2, 0)
        ON CONFLICT (name) DO UPDATE SET sha256 = $2, retired = 0
        WHERE COALESCE(script_choices.sha256, '') <> $2 OR script_choices.retired = 1";
    Ok(sql!(statement, script.name(), script.sha256()).count(db).await? > 0)
}

/// False if it was so already.
pub(crate) async fn set_retired(db: &mut Db, name: &str, is_retired: bool) -> Result<bool> {
    let statement =
        "INSERT INTO script_choices (name, retired) VALUES ($1, 0) ON CONFLICT DO NOTHING";
    sql!(statement, name).run(db).await?;
    let statement = "UPDATE script_choices SET retired = $2 WHERE name = $1 AND retired <> $2";
    Ok(sql!(statement, name, is_retired).count(db).await? > 0)
}
