//! Versioned migrations. A released one never changes: add another.

use super::connection::Db;
use super::error::Result;
use super::sql::sql;
use super::statement::Dialect;

/// One step of the schema, written out for each database and run as it stands.
///
/// Columns are `BIGINT`, `DOUBLE PRECISION`, `TEXT` (with `COLLATE "C"` on PostgreSQL), and `BLOB`
/// (`BYTEA` on PostgreSQL). A test compares the tables that the two scripts leave.
struct Migration {
    sqlite: &'static str,
    postgres: &'static str,
}

const MIGRATIONS: &[Migration] = &[
    Migration {
        sqlite: include_str!("schema-1.sql"),
        postgres: include_str!("schema-1.postgres.sql"),
    },
    Migration {
        sqlite: include_str!("schema-2.sql"),
        postgres: include_str!("schema-2.postgres.sql"),
    },
    Migration {
        sqlite: include_str!("schema-3.sql"),
        postgres: include_str!("schema-3.postgres.sql"),
    },
    Migration {
        sqlite: include_str!("schema-4.sql"),
        postgres: include_str!("schema-4.postgres.sql"),
    },
    Migration {
        sqlite: include_str!("schema-5.sql"),
        postgres: include_str!("schema-5.postgres.sql"),
    },
    Migration {
        sqlite: include_str!("schema-6.sql"),
        postgres: include_str!("schema-6.postgres.sql"),
    },
    Migration {
        sqlite: include_str!("schema-7.sql"),
        postgres: include_str!("schema-7.postgres.sql"),
    },
    Migration {
        sqlite: include_str!("schema-8.sql"),
        postgres: include_str!("schema-8.postgres.sql"),
    },
];

pub(super) const LATEST: u32 = MIGRATIONS.len() as u32;

/// The tables that hold the state of running nodes. Every other holds lasting data.
const PASSING_TABLES: [&str; 5] = ["facts", "guesses", "nodes", "presence", "sign_ons"];

/// The database's schema, which is 0 if it has no tables of Parlor's. It only reads.
pub(super) async fn version(db: &mut Db) -> Result<u32> {
    if !tables(db).await?.iter().any(|table| table == "facts") {
        return Ok(0);
    }
    let version = sql!("SELECT value FROM facts WHERE name = 'schema'").first(db).await?;
    Ok(version.unwrap_or(0))
}

/// Brings the schema from `found` to `wanted`. The caller has a transaction and the migration lock.
pub(super) async fn migrate(db: &mut Db, found: u32, wanted: u32) -> Result<()> {
    if found == 0 {
        db.execute_script(
            "CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value BIGINT NOT NULL);
            INSERT INTO facts VALUES ('schema', 0) ON CONFLICT DO NOTHING",
        )
        .await?;
    }
    for (version, migration) in (1..=wanted).zip(MIGRATIONS).skip(found as usize) {
        let script = match db.dialect() {
            Dialect::Sqlite => migration.sqlite,
            Dialect::Postgres => migration.postgres,
        };
        db.execute_script(script).await?;
        sql!("UPDATE facts SET value = $1 WHERE name = 'schema'", version).run(db).await?;
    }
    Ok(())
}

/// The tables that a copy must have, whatever the schema.
pub(super) async fn lasting_tables(db: &mut Db) -> Result<Vec<String>> {
    let mut tables = tables(db).await?;
    tables.retain(|table| !PASSING_TABLES.contains(&table.as_str()));
    Ok(tables)
}

async fn tables(db: &mut Db) -> Result<Vec<String>> {
    let query = match db.dialect() {
        Dialect::Sqlite => {
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        }
        Dialect::Postgres => {
            "SELECT CAST(relname AS TEXT) FROM pg_class WHERE relkind = 'r'
            AND relnamespace <> CAST('pg_catalog' AS regnamespace) AND pg_table_is_visible(oid)"
        }
    };
    sql!(query).all(db).await
}
