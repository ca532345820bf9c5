//! Statements with typed parameters and columns, alike on both databases.

use std::fmt::Write;

use parlor_api::{GameId, Kind, LobbyId, MatchId, Outcome, PlayerId};
use parlor_engine::Level;
use parlor_rules::Ruleset;
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, AssertSqlSafe, Row};

pub(crate) type Db = AnyConnection;

/// A statement and its parameters, which are numbered `$1`, `$2` and so on.
macro_rules! sql {
    ($text:expr $(, $parameter:expr)* $(,)?) => {
        $crate::store::Sql::new($text)$(.bind($crate::store::Parameter::value(&$parameter)))*
    };
}
pub(crate) use sql;

/// The values of one row, for [`for_rows`].
macro_rules! row {
    ($($parameter:expr),* $(,)?) => { [$($crate::store::Parameter::value(&$parameter)),*] };
}
pub(crate) use row;

pub(crate) struct Sql(Query<'static, Any, AnyArguments>);

impl Sql {
    /// Only constant text is taken, so nothing from a user can become SQL.
    pub(crate) fn new(text: &'static str) -> Sql {
        Sql(sqlx::query(text))
    }

    pub(crate) fn bind(self, value: Value) -> Sql {
        Sql(match value {
            Value::Integer(number) => self.0.bind(number),
            Value::Real(number) => self.0.bind(number),
            Value::Text(text) => self.0.bind(text),
        })
    }

    /// Returns the number of rows changed.
    pub(crate) async fn run(self, db: &mut Db) -> sqlx::Result<u64> {
        Ok(self.0.execute(db).await?.rows_affected())
    }

    pub(crate) async fn all<T: Columns>(self, db: &mut Db) -> sqlx::Result<Vec<T>> {
        self.0.fetch_all(db).await?.iter().map(|row| T::read(row, &mut 0)).collect()
    }

    /// Reads to the end, since SQLite commits a statement only once it has.
    pub(crate) async fn first<T: Columns>(self, db: &mut Db) -> sqlx::Result<Option<T>> {
        Ok(self.all(db).await?.into_iter().next())
    }

    pub(crate) async fn one<T: Columns>(self, db: &mut Db) -> sqlx::Result<T> {
        self.first(db).await?.ok_or(sqlx::Error::RowNotFound)
    }
}

/// Runs a statement in which `{rows}` stands for a list of rows, `(…), (…)`, and returns its rows.
pub(crate) async fn for_rows<T: Columns, const N: usize>(
    db: &mut Db,
    text: &'static str,
    rows: Vec<[Value; N]>,
) -> sqlx::Result<Vec<T>> {
    let mut returned = Vec::new();
    for statement in statements(db.backend_name(), text, rows) {
        returned.extend(statement.all(db).await?);
    }
    Ok(returned)
}

/// As [`for_rows`], but returns the number of rows changed.
pub(crate) async fn change_rows<const N: usize>(
    db: &mut Db,
    text: &'static str,
    rows: Vec<[Value; N]>,
) -> sqlx::Result<u64> {
    let mut changed = 0;
    for statement in statements(db.backend_name(), text, rows) {
        changed += statement.run(db).await?;
    }
    Ok(changed)
}

/// The rows go in groups of a few fixed sizes, so that few statements need preparing.
fn statements<const N: usize>(backend: &str, text: &str, rows: Vec<[Value; N]>) -> Vec<Sql> {
    const SIZES: [usize; 10] = [128, 64, 32, 24, 16, 12, 8, 4, 2, 1];
    // SQLite takes quadratic time to look up numbered parameters.
    let is_numbered = backend != "SQLite";
    let (mut rows, mut statements) = (rows.into_iter(), Vec::new());
    while let Some(count) = SIZES.into_iter().find(|&size| size <= rows.len()) {
        let mut list = String::from("(");
        for index in 0..count * N {
            if index > 0 {
                list.push_str(if index % N == 0 { "),(" } else { "," });
            }
            let _ = if is_numbered { write!(list, "${}", index + 1) } else { list.write_char('?') };
        }
        list.push(')');
        let statement = Sql(sqlx::query(AssertSqlSafe(text.replace("{rows}", &list))));
        statements.push(rows.by_ref().take(count).flatten().fold(statement, Sql::bind));
    }
    statements
}

/// A null has a type too, since PostgreSQL prepares a statement for the types of its first use.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Integer(Option<i64>),
    Real(Option<f64>),
    Text(Option<String>),
}

pub(crate) trait Parameter {
    const NULL: Value = Value::Text(None);

    fn value(&self) -> Value;
}

/// One column or several, read from `at` on.
pub(crate) trait Columns: Sized + Send {
    fn read(row: &AnyRow, at: &mut usize) -> sqlx::Result<Self>;
}

/// A value that is stored as JSON.
pub(crate) struct Json<T>(pub(crate) T);

fn next<'r, T: sqlx::Decode<'r, Any> + sqlx::Type<Any>>(
    row: &'r AnyRow,
    at: &mut usize,
) -> sqlx::Result<T> {
    *at += 1;
    row.try_get(*at - 1)
}

fn undecodable(cause: impl std::error::Error + Send + Sync + 'static) -> sqlx::Error {
    sqlx::Error::Decode(Box::new(cause))
}

impl<T: Parameter + ?Sized> Parameter for &T {
    const NULL: Value = T::NULL;

    fn value(&self) -> Value {
        T::value(self)
    }
}

impl<T: Parameter> Parameter for Option<T> {
    fn value(&self) -> Value {
        self.as_ref().map_or(T::NULL, T::value)
    }
}

impl<T: Columns> Columns for Option<T> {
    fn read(row: &AnyRow, at: &mut usize) -> sqlx::Result<Self> {
        if sqlx::ValueRef::is_null(&row.try_get_raw(*at)?) {
            *at += 1;
            return Ok(None);
        }
        T::read(row, at).map(Some)
    }
}

impl<T: Serialize> Parameter for Json<T> {
    fn value(&self) -> Value {
        Value::Text(serde_json::to_string(&self.0).ok())
    }
}

impl<T: DeserializeOwned + Send> Columns for Json<T> {
    fn read(row: &AnyRow, at: &mut usize) -> sqlx::Result<Self> {
        serde_json::from_str(&next::<String>(row, at)?).map(Json).map_err(undecodable)
    }
}

impl Parameter for str {
    fn value(&self) -> Value {
        Value::Text(Some(self.to_owned()))
    }
}

impl Parameter for f64 {
    const NULL: Value = Value::Real(None);

    fn value(&self) -> Value {
        Value::Real(Some(*self))
    }
}

impl Columns for f64 {
    fn read(row: &AnyRow, at: &mut usize) -> sqlx::Result<Self> {
        next(row, at)
    }
}

macro_rules! integers {
    ($($type:ty: $convert:expr),*) => {$(
        impl Parameter for $type {
            const NULL: Value = Value::Integer(None);

            fn value(&self) -> Value {
                Value::Integer(Some((*self).into()))
            }
        }

        impl Columns for $type {
            fn read(row: &AnyRow, at: &mut usize) -> sqlx::Result<Self> {
                next::<i64>(row, at).and_then($convert)
            }
        }
    )*};
}
integers!(i64: Ok, u32: |number| number.try_into().map_err(undecodable), bool: |number| Ok(number != 0));

macro_rules! texts {
    ($($type:ty),*) => {$(
        impl Parameter for $type {
            fn value(&self) -> Value {
                self.as_str().value()
            }
        }

        impl Columns for $type {
            fn read(row: &AnyRow, at: &mut usize) -> sqlx::Result<Self> {
                next::<String>(row, at).map(Self::from)
            }
        }
    )*};
}
texts!(String, GameId, LobbyId, MatchId, PlayerId);

pub(crate) fn read_variant<T: DeserializeOwned>(row: &AnyRow, at: &mut usize) -> sqlx::Result<T> {
    T::deserialize(next::<String>(row, at)?.into_deserializer())
        .map_err(|cause: serde::de::value::Error| undecodable(cause))
}

/// Stores enums as the names that they have in JSON.
macro_rules! variants {
    ($($type:ty),*) => {$(
        impl $crate::store::Parameter for $type {
            fn value(&self) -> $crate::store::Value {
                $crate::store::Value::Text(match serde_json::to_value(self) {
                    Ok(serde_json::Value::String(name)) => Some(name),
                    _ => None,
                })
            }
        }

        impl $crate::store::Columns for $type {
            fn read(row: &sqlx::any::AnyRow, at: &mut usize) -> sqlx::Result<Self> {
                $crate::store::read_variant(row, at)
            }
        }
    )*};
}
pub(crate) use variants;
variants!(Kind, Level, Outcome, Ruleset, parlor_api::ContestState);

/// Reads a struct from columns in the order given. A field marked `as json` is stored as JSON.
macro_rules! columns {
    ($type:ty { $($field:ident $(as $json:ident)?),* $(,)? }) => {
        impl $crate::store::Columns for $type {
            fn read(row: &sqlx::any::AnyRow, at: &mut usize) -> sqlx::Result<Self> {
                Ok(Self { $($field: $crate::store::columns!(@read row at $($json)?)),* })
            }
        }
    };
    (@read $row:ident $at:ident) => { $crate::store::Columns::read($row, $at)? };
    (@read $row:ident $at:ident json) => { <$crate::store::Json<_> as $crate::store::Columns>::read($row, $at)?.0 };
}
pub(crate) use columns;
columns!(parlor_api::Player { id, name, kind, house });

macro_rules! tuples {
    ($(($($part:ident),*))*) => {$(
        impl<$($part: Columns),*> Columns for ($($part,)*) {
            fn read(_row: &AnyRow, _at: &mut usize) -> sqlx::Result<Self> {
                Ok(($($part::read(_row, _at)?,)*))
            }
        }
    )*};
}
tuples!(()(A, B)(A, B, C)(A, B, C, D)(A, B, C, D, E));
