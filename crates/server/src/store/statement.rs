//! What goes to a driver, and what comes back.

use std::borrow::Cow;

use super::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Sqlite,
    Postgres,
}

/// In its database's own dialect.
pub(super) struct Statement {
    pub(super) text: Cow<'static, str>,
    /// SQLite may be given several times as many as the text has, to run it that often.
    pub(super) parameters: Vec<Value>,
}

#[derive(Default)]
pub(super) struct Output {
    pub(super) rows: Vec<Vec<Value>>,
    /// Rows inserted, updated or deleted.
    pub(super) changed: u64,
}

/// Some of a table's rows.
pub(super) struct Chunk {
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<Vec<Value>>,
}

/// Few enough that their values fit one statement's parameters on either database.
pub(super) const ROWS_A_CHUNK: usize = 100;
