//! Statements with typed parameters and columns, alike on both databases.

use std::borrow::Cow;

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

/// Rows go in groups of these sizes, so that few statements need preparing.
const GROUP_SIZES: [usize; 10] = [128, 64, 32, 24, 16, 12, 8, 4, 2, 1];

/// Only constant text is taken, so nothing from a user can become SQL.
#[must_use]
pub(crate) struct Sql {
    text: &'static str,
    parameters: Vec<Value>,
    /// Set if the parameters are rows of this many values each.
    row_width: Option<usize>,
}

impl Sql {
    pub(crate) fn new(text: &'static str, parameters: Vec<Value>) -> Sql {
        Sql { text, parameters, row_width: None }
    }

    /// A statement in which `{rows}` stands for a list of rows, `(…), (…)`. With many rows it is
    /// run several times, and with none, not at all.
    pub(crate) fn for_rows<const N: usize>(
        text: &'static str,
        rows: impl IntoIterator<Item = [Value; N]>,
    ) -> Sql {
        Sql { text, parameters: rows.into_iter().flatten().collect(), row_width: Some(N) }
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
        let Some(width) = self.row_width else {
            let text = match db.dialect() {
                // To SQLite `$2` is a name, whose number depends on where it first stands.
                Dialect::Sqlite => Cow::Owned(self.text.replace('$', "?")),
                Dialect::Postgres => Cow::Borrowed(self.text),
            };
            return db.execute(Statement { text, parameters: self.parameters }).await;
        };
        let mut output = Output::default();
        let mut values = self.parameters.into_iter();
        while let Some(rows) = GROUP_SIZES.into_iter().find(|size| size * width <= values.len()) {
            let text = self.text.replace("{rows}", &db.dialect().placeholders(rows, width));
            let parameters = values.by_ref().take(rows * width).collect();
            let more = db.execute(Statement { text: text.into(), parameters }).await?;
            output.changed += more.changed;
            output.rows.extend(more.rows);
        }
        Ok(output)
    }
}
