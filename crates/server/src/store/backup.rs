//! Copies of a whole database, taken while it is in use.

use std::path::Path;
use std::time::SystemTime;

use tokio::sync::mpsc;

use super::connection::Db;
use super::error::{DbError, Result};
use super::location::Location;
use super::pool::Access;
use super::sql::sql;
use super::statement::{Chunk, Dialect, Statement};
use super::{maintenance, schema, sqlite};
use crate::error::Error;

/// Copies the database at `from`, as it stood at one instant, to a new SQLite file or an empty
/// PostgreSQL database.
///
/// It only reads `from`. The copy has the same schema, so whichever version could serve the one
/// can serve the other.
pub async fn backup(from: &str, to: &str) -> Result<(), Error> {
    let source = Location::parse_existing(from)?;
    let target = Location::parse(to)?;
    match target.file() {
        None => copy_rows(&source, &target).await,
        Some(path) if path.exists() => Err(Error::TargetNotEmpty(target.shown)),
        Some(_) => copy_to_file(&source, &target).await,
    }
}

/// Writes under another name first, so that a copy cut short is never taken for a whole one.
pub(super) async fn copy_to_file(source: &Location, target: &Location) -> Result<(), Error> {
    let partial = target.sibling(&format!(".{}.partial", std::process::id()));
    let (Some(partial), Some(path)) = (&partial, target.file()) else {
        return Err(target.failure("it is not a file"));
    };
    let partial_path = partial.file().unwrap_or(path);
    let copied = match source.file() {
        Some(_) => copy_file(source, partial_path, target).await,
        None => copy_rows(source, partial).await,
    };
    let keep = || {
        std::fs::OpenOptions::new().write(true).open(partial_path)?.sync_all()?;
        std::fs::rename(partial_path, path)
    };
    let kept = copied.and_then(|()| keep().map_err(|cause| target.failure(cause)));
    let _ = std::fs::remove_file(partial_path);
    kept
}

async fn copy_file(source: &Location, path: &Path, target: &Location) -> Result<(), Error> {
    let mut reader = Reader::open(source).await?;
    let copy = sql!("VACUUM INTO $1", *path.to_string_lossy());
    copy.run(&mut reader.db).await.map_err(|cause| target.failure(cause))?;
    reader.resting_file.ensure_unchanged()
}

async fn copy_rows(source: &Location, target: &Location) -> Result<(), Error> {
    let Reader { db, version, resting_file } = Reader::open(source).await?;
    maintenance::ensure_known(version)?;
    let failure = |cause: DbError| target.failure(cause);
    let mut snapshot = db.begin_snapshot().await.map_err(|cause| source.failure(cause))?;
    let pool = maintenance::pool(target, Access::ReadWrite);
    let mut tx = maintenance::begin_migration(&pool).await.map_err(failure)?;
    let found = schema::version(&mut tx).await.map_err(failure)?;
    maintenance::ensure_known(found)?;
    if found > 0 && has_players(&mut tx).await.map_err(failure)? {
        return Err(Error::TargetNotEmpty(target.shown.clone()));
    }
    if found > version {
        return Err(target.failure(format!(
            "it has schema {found} and the source has {version}; name a database with no tables"
        )));
    }
    schema::migrate(&mut tx, found, version).await.map_err(failure)?;
    copy_tables(&mut snapshot, &mut tx).await.map_err(failure)?;
    resting_file.ensure_unchanged()?;
    tx.commit().await.map_err(failure)?;
    pool.close().await;
    Ok(())
}

async fn has_players(db: &mut Db) -> Result<bool> {
    Ok(sql!("SELECT 1 FROM players LIMIT 1").first::<()>(db).await?.is_some())
}

async fn copy_tables(source: &mut Db, target: &mut Db) -> Result<()> {
    // A PostgreSQL database may also hold tables that are not Parlor's.
    let wanted = schema::lasting_tables(target).await?;
    let mut tables = schema::lasting_tables(source).await?;
    tables.retain(|table| wanted.contains(table));
    for table in tables {
        let (sender, mut chunks) = mpsc::channel(4);
        let reading = source.stream(format!("SELECT * FROM {}", quoted(&table)), sender);
        let writing = async {
            while let Some(chunk) = chunks.recv().await {
                target.execute(insertion(target.dialect(), &table, chunk)).await?;
            }
            Ok(())
        };
        tokio::try_join!(reading, writing)?;
    }
    // A dead node: players get the same time to come back as after any restart.
    sql!("INSERT INTO nodes (id, seen_at) VALUES ('copied', 0) ON CONFLICT DO NOTHING")
        .run(target)
        .await
}

/// Nulls are written out, since SQLite does not say what type a null has.
fn insertion(dialect: Dialect, table: &str, chunk: Chunk) -> Statement {
    let mut parameters = Vec::new();
    let mut lists = Vec::new();
    for row in chunk.rows {
        let mut list = Vec::new();
        for value in row {
            if value.is_null() {
                list.push("NULL".to_owned());
                continue;
            }
            parameters.push(value);
            list.push(match dialect {
                Dialect::Sqlite => "?".to_owned(),
                Dialect::Postgres => format!("${}", parameters.len()),
            });
        }
        lists.push(format!("({})", list.join(",")));
    }
    let columns: Vec<String> = chunk.columns.iter().map(|column| quoted(column)).collect();
    let text =
        format!("INSERT INTO {} ({}) VALUES {}", quoted(table), columns.join(","), lists.join(","));
    Statement { text: text.into(), parameters }
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// A database of Parlor's, open for reading alone.
struct Reader<'a> {
    db: Db,
    version: u32,
    resting_file: RestingFile<'a>,
}

impl Reader<'_> {
    async fn open(location: &Location) -> Result<Reader<'_>, Error> {
        let resting_file = RestingFile::note(location);
        let failure = |cause| location.failure(cause);
        let pool = maintenance::pool(location, Access::ReadOnly);
        let mut db = Db::from_pool(&pool).await.map_err(failure)?;
        let version = maintenance::existing_version(&mut db, location).await?;
        Ok(Reader { db, version, resting_file })
    }
}

/// A SQLite file that nobody serves is read without locks, so a server that starts meanwhile could
/// spoil the copy.
struct RestingFile<'a> {
    location: &'a Location,
    /// None unless it is such a file.
    modified_at: Option<SystemTime>,
}

impl RestingFile<'_> {
    fn note(location: &Location) -> RestingFile<'_> {
        let path = location.file().filter(|path| !sqlite::has_log(path));
        RestingFile { location, modified_at: path.and_then(|path| modified_at(path)) }
    }

    fn ensure_unchanged(&self) -> Result<(), Error> {
        let latest = self.location.file().and_then(|path| modified_at(path));
        if self.modified_at.is_some() && latest != self.modified_at {
            return Err(self.location.failure("a server opened it during the copy; try again"));
        }
        Ok(())
    }
}

fn modified_at(path: &Path) -> Option<SystemTime> {
    std::fs::metadata(path).and_then(|file| file.modified()).ok()
}
