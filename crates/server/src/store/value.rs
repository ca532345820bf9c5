//! The four types that both databases share, and how Parlor's own types become them.

use parlor_api::{
    Act, ContestState, GameId, Kind, LobbyId, MatchId, Outcome, Player, PlayerId, Remark, Role,
    Sanction,
};
use parlor_engine::Level;

use serde::de::{DeserializeOwned, IntoDeserializer};

use super::error::{DbError, Result};
use crate::time::Timestamp;

/// A null has a type too, since PostgreSQL prepares a statement for the types of its first use.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Integer(Option<i64>),
    Real(Option<f64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

impl Value {
    pub(super) fn is_null(&self) -> bool {
        use Value::{Bytes, Integer, Real, Text};
        matches!(self, Integer(None) | Real(None) | Text(None) | Bytes(None))
    }
}

/// What can be a statement's parameter.
pub(crate) trait ToValue {
    const NULL: Value = Value::Text(None);

    fn to_value(&self) -> Value;
}

/// The columns of a row that have not been read yet.
pub(crate) struct Row(std::vec::IntoIter<Value>);

/// What can be read from a row's next column, or its next few.
pub(crate) trait FromRow: Sized + Send {
    fn from_row(row: &mut Row) -> Result<Self>;
}

impl Row {
    pub(super) fn new(values: Vec<Value>) -> Row {
        Row(values.into_iter())
    }

    pub(crate) fn read<T: FromRow>(&mut self) -> Result<T> {
        T::from_row(self)
    }

    /// Reads an enum from the name that it has in JSON.
    pub(crate) fn read_variant<T: DeserializeOwned>(&mut self) -> Result<T> {
        let name: String = self.read()?;
        T::deserialize(name.into_deserializer())
            .map_err(|cause: serde::de::value::Error| DbError::permanent(cause))
    }
}

impl<T: ToValue + ?Sized> ToValue for &T {
    const NULL: Value = T::NULL;

    fn to_value(&self) -> Value {
        T::to_value(self)
    }
}

impl<T: ToValue> ToValue for Option<T> {
    fn to_value(&self) -> Value {
        self.as_ref().map_or(T::NULL, T::to_value)
    }
}

impl<T: FromRow> FromRow for Option<T> {
    fn from_row(row: &mut Row) -> Result<Self> {
        if row.0.as_slice().first().is_some_and(Value::is_null) {
            row.0.next();
            return Ok(None);
        }
        row.read().map(Some)
    }
}

impl ToValue for str {
    fn to_value(&self) -> Value {
        Value::Text(Some(self.to_owned()))
    }
}

/// The types that a [`Value`] holds.
macro_rules! primitives {
    ($($variant:ident($type:ty)),*) => {$(
        impl ToValue for $type {
            const NULL: Value = Value::$variant(None);

            fn to_value(&self) -> Value {
                Value::$variant(Some(self.to_owned()))
            }
        }

        impl FromRow for $type {
            fn from_row(row: &mut Row) -> Result<Self> {
                match row.0.next() {
                    Some(Value::$variant(Some(value))) => Ok(value),
                    // The value is left out, since it may be a secret.
                    _ => Err(DbError::permanent(concat!("a column is not ", stringify!($variant)))),
                }
            }
        }
    )*};
}
primitives!(Integer(i64), Real(f64), Text(String), Bytes(Vec<u8>));

/// The types that are stored as one of those: each with its way there, and its way back.
macro_rules! stored_as {
    ($($type:ty as $column:ty: $write:expr, $read:expr;)*) => {$(
        impl ToValue for $type {
            const NULL: Value = <$column>::NULL;

            fn to_value(&self) -> Value {
                $write(self).to_value()
            }
        }

        impl FromRow for $type {
            fn from_row(row: &mut Row) -> Result<Self> {
                row.read::<$column>().and_then($read)
            }
        }
    )*};
}
stored_as! {
    u32 as i64: |&number| i64::from(number), |number| number.try_into().map_err(DbError::permanent);
    bool as i64: |&flag| i64::from(flag), |number| Ok(number != 0);
    Timestamp as i64: |&at| Timestamp::millis(at), |millis| Ok(Timestamp::from_millis(millis));
    GameId as String: GameId::as_str, |text| Ok(text.into());
    LobbyId as String: LobbyId::as_str, |text| Ok(text.into());
    MatchId as String: MatchId::as_str, |text| Ok(text.into());
    PlayerId as String: PlayerId::as_str, |text| Ok(text.into());
}

/// Stores enums as the names that they have in JSON.
macro_rules! stored_by_name {
    ($($type:ty),*) => {$(
        impl $crate::store::ToValue for $type {
            fn to_value(&self) -> $crate::store::Value {
                $crate::store::Value::Text(match serde_json::to_value(self) {
                    Ok(serde_json::Value::String(name)) => Some(name),
                    _ => None,
                })
            }
        }

        impl $crate::store::FromRow for $type {
            fn from_row(row: &mut $crate::store::Row) -> $crate::store::Result<Self> {
                row.read_variant()
            }
        }
    )*};
}
pub(crate) use stored_by_name;
stored_by_name!(Act, ContestState, Kind, Level, Outcome, Remark, Role, Sanction);

/// Reads a struct from columns in the order given. A field marked `as json` is a document.
macro_rules! columns {
    ($type:ty { $($field:ident $(as $json:ident)?),* $(,)? }) => {
        impl $crate::store::FromRow for $type {
            fn from_row(row: &mut $crate::store::Row) -> $crate::store::Result<Self> {
                Ok(Self { $($field: $crate::store::columns!(@read row $($json)?)),* })
            }
        }
    };
    (@read $row:ident) => { $row.read()? };
    (@read $row:ident json) => { $row.read::<$crate::store::Json<_>>()?.0 };
}
pub(crate) use columns;
columns!(Player { id, name, kind, house, guest });

/// A statement with a [`Player`]'s `guest` between its two parts, for the row `p` of `players`. Only
/// the rows of guests and of the house expire.
macro_rules! with_guest_mark {
    ($before:literal, $($after:literal),+) => {
        concat!(
            $before,
            ", CASE WHEN p.expires_at IS NOT NULL AND p.house IS NULL
                AND EXISTS (SELECT 1 FROM players WHERE role = 'admin') THEN 1 ELSE 0 END",
            $($after),+
        )
    };
}
pub(crate) use with_guest_mark;

macro_rules! tuples {
    ($(($($part:ident),*))*) => {$(
        impl<$($part: FromRow),*> FromRow for ($($part,)*) {
            fn from_row(_row: &mut Row) -> Result<Self> {
                Ok(($(_row.read::<$part>()?,)*))
            }
        }
    )*};
}
tuples!(()(A, B)(A, B, C)(A, B, C, D));
