//! The SQLite driver. Every call here blocks.

use std::path::Path;

use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, OpenFlags};
use tokio::sync::mpsc;

use super::error::{DbError, Result};
use super::statement::{Chunk, Output, ROWS_A_CHUNK, Statement};
use super::value::Value;

/// `FULL` makes a commit survive a power cut. A checkpoint stalls every move under way, and
/// rewrites the same few hot pages, so they are rare: the log grows to about 80 MB. The cache is
/// small, because a commit that has split a page goes through all of it.
const SETUP: &str = "PRAGMA busy_timeout = 4000; PRAGMA page_size = 4096;
    PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
    PRAGMA wal_autocheckpoint = 20000; PRAGMA journal_size_limit = 100000000;
    PRAGMA temp_store = MEMORY; PRAGMA cache_size = -2500";
/// Room for every statement that Parlor has.
const PREPARED_STATEMENTS: usize = 256;

pub(super) fn open(path: &Path) -> Result<Connection> {
    let connection = Connection::open(path)?;
    connection.execute_batch(SETUP)?;
    connection.set_prepared_statement_cache_capacity(PREPARED_STATEMENTS);
    Ok(connection)
}

/// Opens the file without the right to change it, and leaves no new file beside it.
pub(super) fn open_read_only(path: &Path) -> Result<Connection> {
    let escaped: String =
        form_urlencoded::byte_serialize(path.as_os_str().as_encoded_bytes()).collect();
    // Unless told that nobody writes, a reader would make a log, and one that its owner may not
    // be able to write.
    let mode = if has_log(path) { "mode=ro" } else { "immutable=1" };
    let uri = format!("file:{}?{mode}", escaped.replace('+', "%20"));
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    Ok(Connection::open_with_flags(uri, flags)?)
}

/// Whether the file has a write-ahead log, as it does while a server has it open.
pub(super) fn has_log(path: &Path) -> bool {
    // The log lies beside the file itself, not beside a link to it.
    let mut log = path.canonicalize().unwrap_or_else(|_| path.to_owned()).into_os_string();
    log.push("-wal");
    Path::new(&log).exists()
}

pub(super) fn execute(connection: &Connection, statement: &Statement) -> Result<Output> {
    let mut prepared = connection.prepare_cached(&statement.text)?;
    let width = prepared.column_count();
    let mut output = Output::default();
    let mut remaining = &statement.parameters[..];
    loop {
        let (parameters, rest) =
            remaining.split_at(prepared.parameter_count().min(remaining.len()));
        let mut found = prepared.query(rusqlite::params_from_iter(parameters))?;
        while let Some(row) = found.next()? {
            output.rows.push(read(row, width)?);
        }
        output.changed += connection.changes();
        if rest.is_empty() || parameters.is_empty() {
            return Ok(output);
        }
        remaining = rest;
    }
}

/// Sends a query's rows a chunk at a time, until there are no more or nobody wants them.
pub(super) fn stream(
    connection: &Connection,
    query: &str,
    chunks: &mpsc::Sender<Chunk>,
) -> Result<()> {
    let mut prepared = connection.prepare(query)?;
    let columns: Vec<String> = prepared.column_names().map(String::from).collect();
    let mut found = prepared.query_and_then([], |row| read(row, columns.len()))?.fuse();
    loop {
        let rows = found.by_ref().take(ROWS_A_CHUNK).collect::<Result<Vec<_>>>()?;
        if rows.is_empty()
            || chunks.blocking_send(Chunk { columns: columns.clone(), rows }).is_err()
        {
            return Ok(());
        }
    }
}

fn read(row: &rusqlite::Row, width: usize) -> Result<Vec<Value>> {
    let value = |index| {
        Ok(match row.get_ref(index)? {
            ValueRef::Null => Value::Text(None),
            ValueRef::Integer(number) => Value::Integer(Some(number)),
            ValueRef::Real(number) => Value::Real(Some(number)),
            ValueRef::Text(bytes) => {
                Value::Text(Some(str::from_utf8(bytes).map_err(DbError::permanent)?.to_owned()))
            }
            ValueRef::Blob(bytes) => Value::Bytes(Some(bytes.to_vec())),
        })
    };
    (0..width).map(value).collect()
}

impl rusqlite::ToSql for Value {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        match self {
            Value::Integer(number) => number.to_sql(),
            Value::Real(number) => number.to_sql(),
            Value::Text(text) => text.to_sql(),
            Value::Bytes(bytes) => bytes.to_sql(),
        }
    }
}
