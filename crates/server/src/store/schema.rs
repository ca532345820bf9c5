//! Versioned migrations. A released one never changes: add another.

use sqlx::{AssertSqlSafe, Executor};

use super::{Errand, Store, sql};

const MIGRATIONS: &[&str] = &[include_str!("schema-1.sql")];
pub(super) const VERSION: u32 = MIGRATIONS.len() as u32;

/// The tables that hold lasting data, as against the state of running nodes.
pub(super) const TABLES: &[&str] = &[
    "players",
    "tokens",
    "lobbies",
    "members",
    "contests",
    "matches",
    "games",
    "events",
    "playing",
    "entries",
    "tallies",
    "ratings",
    "rated_games",
    "high_scores",
    "boards",
];

/// Brings the schema up to date unless it is newer, and returns the version that it had.
pub(super) async fn migrate(store: &Store) -> sqlx::Result<u32> {
    let mut tx = store.begin_alone(Errand::Migration).await?;
    tx.execute("CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value BIGINT NOT NULL)")
        .await?;
    sql!("INSERT INTO facts VALUES ('schema', 0) ON CONFLICT DO NOTHING").run(&mut tx).await?;
    let found: u32 = sql!("SELECT value FROM facts WHERE name = 'schema'").one(&mut tx).await?;
    for (version, script) in (1..=VERSION).zip(MIGRATIONS).skip(found as usize) {
        let script = match store.is_shared() {
            true => script.replace(" WITHOUT ROWID;", ";").replace(" TEXT", " TEXT COLLATE \"C\""),
            false => (*script).to_owned(),
        };
        tx.execute(AssertSqlSafe(script)).await?;
        sql!("UPDATE facts SET value = $1 WHERE name = 'schema'", version).run(&mut tx).await?;
    }
    tx.commit().await?;
    Ok(found)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_table_is_either_copied_or_known_to_be_passing() {
        let script = super::MIGRATIONS.concat();
        let tables =
            script.split("CREATE TABLE ").skip(1).filter_map(|rest| rest.split(' ').next());
        let passing: Vec<_> = tables.filter(|table| !super::TABLES.contains(table)).collect();
        assert_eq!(passing, ["guesses", "nodes", "presence"]);
    }
}
