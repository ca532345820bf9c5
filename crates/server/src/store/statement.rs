//! What goes to a driver, and what comes back.

use std::borrow::Cow;

use super::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    /// `(…), (…)` with a parameter for each value.
    pub(super) fn placeholders(self, rows: usize, width: usize) -> String {
        let mut list = match self {
            // SQLite takes quadratic time to look up numbered parameters.
            Dialect::Sqlite => format!("({}),", vec!["?"; width].join(",")).repeat(rows),
            Dialect::Postgres => (0..rows).map(|row| numbered(row * width, width)).collect(),
        };
        list.pop();
        list
    }
}

fn numbered(after: usize, width: usize) -> String {
    let parameters: Vec<String> = (1..=width).map(|place| format!("${}", after + place)).collect();
    format!("({}),", parameters.join(","))
}

/// In its database's own dialect.
pub(super) struct Statement {
    pub(super) text: Cow<'static, str>,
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
