//! Copies of a whole database, taken while it is in use.

use std::path::Path;

use futures_util::{StreamExt, TryStreamExt};
use sqlx::any::{AnyRow, AnyTypeInfoKind};
use sqlx::{AssertSqlSafe, Column, Connection, Row, Value, ValueRef};

use super::schema::TABLES;
use super::{Db, Store, failure, is_postgres, shown, sql};
use crate::Error;

const ROWS_A_STATEMENT: usize = 100;

/// Copies the database at `from`, as it stood at one instant, to a new SQLite file or an empty
/// PostgreSQL database.
pub async fn backup(from: &str, to: &str) -> Result<(), Error> {
    let source = Store::open_existing(from).await?;
    if is_postgres(to) {
        return copy(&source, to).await;
    }
    if Path::new(to).exists() {
        return Err(Error::TargetNotEmpty(shown(to)));
    }
    // Written under another name, so that a copy cut short is never taken for a whole one.
    let partial = format!("{to}.{}.partial", std::process::id());
    let copied = match source.is_shared() {
        true => copy(&source, &partial).await,
        false => {
            sql!("VACUUM INTO $1", partial).list::<()>(&source).await.map(drop).map_err(failure(to))
        }
    };
    source.close().await;
    let keep = || {
        std::fs::OpenOptions::new().write(true).open(&partial)?.sync_all()?;
        std::fs::rename(&partial, to)
    };
    let kept = copied.and_then(|()| keep().map_err(|cause| failure(to)(cause.into())));
    let _ = std::fs::remove_file(&partial);
    kept
}

async fn copy(source: &Store, to: &str) -> Result<(), Error> {
    let target = Store::open(to).await?;
    let copied = copy_tables(source, &target).await;
    target.close().await;
    if copied.map_err(failure(to))? { Ok(()) } else { Err(Error::TargetNotEmpty(shown(to))) }
}

/// False if the target has data already.
async fn copy_tables(source: &Store, target: &Store) -> sqlx::Result<bool> {
    let (mut reader, mut tx) = (source.read().await?, target.begin().await?);
    if sql!("SELECT id FROM players LIMIT 1").first::<String>(&mut tx).await?.is_some() {
        return Ok(false);
    }
    let begin = if source.is_shared() { "BEGIN ISOLATION LEVEL REPEATABLE READ" } else { "BEGIN" };
    let mut snapshot = reader.begin_with(begin).await?;
    for table in TABLES {
        let rows =
            sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch(&mut *snapshot);
        let mut groups = rows.try_chunks(ROWS_A_STATEMENT);
        while let Some(group) = groups.next().await {
            insert(&mut tx, table, &group.map_err(|failed| failed.1)?).await?;
        }
    }
    // Players get the same time to come back as after any restart.
    sql!("INSERT INTO nodes VALUES ('copied', 0)").run(&mut tx).await?;
    tx.commit().await?;
    Ok(true)
}

async fn insert(db: &mut Db, table: &str, rows: &[AnyRow]) -> sqlx::Result<()> {
    let names: Vec<&str> = rows.iter().take(1).flat_map(Row::columns).map(Column::name).collect();
    let (mut lists, mut values) = (Vec::new(), Vec::new());
    for row in rows {
        let mut list = Vec::new();
        for index in 0..names.len() {
            let value = ValueRef::to_owned(&row.try_get_raw(index)?);
            if value.is_null() {
                list.push("NULL".to_owned());
            } else {
                values.push(value);
                list.push(format!("${}", values.len()));
            }
        }
        lists.push(format!("({})", list.join(",")));
    }
    let statement = format!("INSERT INTO {table} ({}) VALUES {}", names.join(","), lists.join(","));
    let mut query = sqlx::query(AssertSqlSafe(statement)).persistent(false);
    for value in values {
        query = match value.type_info().kind() {
            AnyTypeInfoKind::Text => query.bind(value.try_decode::<String>()?),
            AnyTypeInfoKind::Double | AnyTypeInfoKind::Real => {
                query.bind(value.try_decode::<f64>()?)
            }
            _ => query.bind(value.try_decode::<i64>()?),
        };
    }
    query.execute(db).await.map(drop)
}
