//! Statements with typed parameters and columns, alike on both databases.

use std::borrow::Cow;
use std::fmt::Write;

use super::connection::Db;
use super::error::{DbError, Result};
use super::statement::{Dialect, Output, Statement};
use super::value::{FromRow, Row, Value};

/// A statement and its parameters, which are numbered `$1`, `$2` and so on.
macro_rules! sql {
    ($text:expr $(, $parameter:expr)* $(,)?) => {
        $crate::store::Sql::new($text, vec![$($crate::store::ToValue::to_value(&$parameter)),*])
    };
}
pub(crate) use sql;

/// The values of one row, for [`Sql::for_rows`].
macro_rules! row {
    ($($parameter:expr),* $(,)?) => { [$($crate::store::ToValue::to_value(&$parameter)),*] };
}
pub(crate) use row;

/// Rows go to PostgreSQL in groups of these sizes, so that few statements need preparing.
const GROUP_SIZES: [usize; 10] = [128, 64, 32, 24, 16, 12, 8, 4, 2, 1];

/// Only constant text is taken, so nothing from a user can become SQL.
#[must_use]
pub(crate) struct Sql {
    text: &'static str,
    parameters: Vec<Value>,
    /// Set if the parameters are rows of this many values each.
    row_width: Option<usize>,
    text_for_one_row: Option<&'static str>,
}

impl Sql {
    pub(crate) fn new(text: &'static str, parameters: Vec<Value>) -> Sql {
        Sql { text, parameters, row_width: None, text_for_one_row: None }
    }

    /// A statement in which `{rows}` stands for a list of rows, `(…), (…)`. It is run as often as
    /// the rows need, and with none, not at all.
    ///
    /// PostgreSQL gets many rows at a time, to save round trips. SQLite has none to save, and gets
    /// one at a time, since for more it would copy each page that it changes to a journal.
    pub(crate) fn for_rows<const N: usize>(
        text: &'static str,
        rows: impl IntoIterator<Item = [Value; N]>,
    ) -> Sql {
        Sql { row_width: Some(N), ..Sql::new(text, rows.into_iter().flatten().collect()) }
    }

    /// The same statement for a single row, whose values are `$1`, `$2` and so on. It is worth
    /// giving for a frequent `UPDATE … FROM`, for which SQLite would make a temporary table.
    pub(crate) fn or_for_one_row(self, text: &'static str) -> Sql {
        Sql { text_for_one_row: Some(text), ..self }
    }

    pub(crate) async fn run(self, db: &mut Db) -> Result<()> {
        self.execute(db).await.map(drop)
    }

    /// Runs it, and returns the number of rows changed.
    pub(crate) async fn count(self, db: &mut Db) -> Result<u64> {
        Ok(self.execute(db).await?.changed)
    }

    pub(crate) async fn all<T: FromRow>(self, db: &mut Db) -> Result<Vec<T>> {
        let rows = self.execute(db).await?.rows;
        rows.into_iter().map(|values| Row::new(values).read()).collect()
    }

    pub(crate) async fn first<T: FromRow>(self, db: &mut Db) -> Result<Option<T>> {
        Ok(self.all(db).await?.into_iter().next())
    }

    pub(crate) async fn one<T: FromRow>(self, db: &mut Db) -> Result<T> {
        self.first(db).await?.ok_or_else(|| DbError::permanent("a row is missing"))
    }

    async fn execute(self, db: &mut Db) -> Result<Output> {
        if self.row_width.is_some() && self.parameters.is_empty() {
            return Ok(Output::default());
        }
        if db.dialect() == Dialect::Sqlite {
            return db.execute(self.for_sqlite()).await;
        }
        let Some(width) = self.row_width else {
            return db
                .execute(Statement { text: self.text.into(), parameters: self.parameters })
                .await;
        };
        let mut output = Output::default();
        let mut values = self.parameters.into_iter();
        while let Some(rows) = GROUP_SIZES.into_iter().find(|size| size * width <= values.len()) {
            let text = self.text.replace("{rows}", &placeholders(rows, width)).into();
            let parameters = values.by_ref().take(rows * width).collect();
            let more = db.execute(Statement { text, parameters }).await?;
            output.changed += more.changed;
            output.rows.extend(more.rows);
        }
        Ok(output)
    }

    fn for_sqlite(self) -> Statement {
        let text = match (self.text_for_one_row, self.row_width) {
            (Some(text), _) => Cow::Borrowed(text),
            (None, Some(width)) => Cow::Owned(self.text.replace("{rows}", &placeholders(1, width))),
            (None, None) => Cow::Borrowed(self.text),
        };
        // To SQLite `$2` is a name, whose number depends on where it first stands.
        Statement { text: text.replace('$', "?").into(), parameters: self.parameters }
    }
}

/// Such as `($1,$2),($3,$4)`.
fn placeholders(rows: usize, width: usize) -> String {
    let mut list = String::from("($1");
    for index in 1..rows * width {
        let separator = if index % width == 0 { "),(" } else { "," };
        let _ = write!(list, "{separator}${}", index + 1);
    }
    list + ")"
}
