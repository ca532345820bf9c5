//! How the database names what is played.

use parlor_rules::{Rules, Ruleset, Script, ScriptRef};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use super::error::{DbError, Result};
use super::value::{FromRow, Row, ToValue, Value};

/// Another node has stored it, and this one loads it within a second.
pub(super) const NOT_LOADED: &str = "this node has not loaded the script";

/// A built-in ruleset's name, or a script's as `NAME@SHA256`.
fn write(rules: Rules) -> String {
    rules.script().map_or(rules.name().to_owned(), |script| format!("{rules}@{}", script.sha256()))
}

fn read(text: &str) -> Result<Rules> {
    match text.split_once('@') {
        Some((_, sha256)) => {
            Script::find(sha256).map(Rules::Script).ok_or_else(|| not_loaded(text))
        }
        None => text.parse().map(Rules::BuiltIn).map_err(DbError::permanent),
    }
}

fn not_loaded(name: &str) -> DbError {
    DbError::transient(format!("{NOT_LOADED} {name}"))
}

impl ToValue for Rules {
    fn to_value(&self) -> Value {
        write(*self).to_value()
    }
}

impl FromRow for Rules {
    fn from_row(row: &mut Row) -> Result<Rules> {
        read(&row.read::<String>()?)
    }
}

/// For `#[serde(with)]` on a document's [`Rules`].
pub(crate) mod stored_rules {
    use super::*;

    pub(crate) fn serialize<S: Serializer>(
        rules: &Rules,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&write(*rules))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Rules, D::Error> {
        read(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// What records and ratings go by: every version of a script is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RulesetName {
    /// First, so that built-in ones keep their order, and scripts follow.
    pub(crate) ruleset: Ruleset,
    name: &'static str,
}

impl RulesetName {
    pub(crate) fn of(rules: Rules) -> RulesetName {
        RulesetName { ruleset: rules.ruleset(), name: rules.name() }
    }

    pub(crate) fn find(name: &str) -> Option<RulesetName> {
        let built_in = name.parse().ok().map(Rules::BuiltIn);
        built_in.or_else(|| Script::find_named(name).map(Rules::Script)).map(RulesetName::of)
    }

    pub(crate) fn as_str(self) -> &'static str {
        self.name
    }

    /// Of its latest version, if it is a script's.
    pub(crate) fn script_ref(self) -> Option<ScriptRef> {
        Script::find_named(self.name).map(ScriptRef::to)
    }
}

impl ToValue for RulesetName {
    fn to_value(&self) -> Value {
        self.as_str().to_value()
    }
}

impl FromRow for RulesetName {
    fn from_row(row: &mut Row) -> Result<RulesetName> {
        let name: String = row.read()?;
        RulesetName::find(&name).ok_or_else(|| not_loaded(&name))
    }
}
