//! How a record or a message names a script.
//!
//! In JSON, `ruleset` is the script's name, and `script` says which version. In Rust the field
//! `ruleset` is then [`Ruleset::Script`], and the name is in the field `script`.

use serde::de::{Error, IntoDeserializer};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Ruleset, Script};

/// One script, or one version of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct ScriptRef {
    /// The same as `ruleset`.
    #[serde(default)]
    #[schema(required)]
    pub name: String,
    /// Its name for people.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Of its text. A request without one means the version that is on offer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sha256: Option<String>,
    /// Its text, where the reader may have no other way to it: in the first record of a file, and in
    /// a bot's turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

impl ScriptRef {
    /// Whichever version is on offer.
    pub fn named(name: String) -> ScriptRef {
        ScriptRef { name, ..ScriptRef::default() }
    }

    /// This version.
    pub fn to(script: &Script) -> ScriptRef {
        ScriptRef {
            name: script.name().to_owned(),
            title: Some(script.title().to_owned()),
            sha256: Some(script.sha256().to_owned()),
            source: None,
        }
    }

    /// This version, with its text.
    pub fn with_source(script: &Script) -> ScriptRef {
        ScriptRef { source: Some(script.source().to_owned()), ..ScriptRef::to(script) }
    }

    /// The two fields for the JSON's `ruleset` and `script`. Unless `is_a_request`, a name that is
    /// not built in and has no hash beside it is of a ruleset that this version does not know.
    #[doc(hidden)]
    pub fn split<E: Error>(
        name: String,
        script: Option<ScriptRef>,
        is_a_request: bool,
    ) -> Result<(Ruleset, Option<ScriptRef>), E> {
        let script = script.unwrap_or_default();
        let is_a_script =
            crate::script::is_name(&name) && (is_a_request || script.sha256.is_some());
        match Ruleset::deserialize(name.as_str().into_deserializer()) {
            Err(_) if is_a_script => Ok((Ruleset::Script, Some(ScriptRef { name, ..script }))),
            built_in => Ok((built_in?, None)),
        }
    }
}

/// Completes `Serialize` and `Deserialize` for a struct that derives them with `#[serde(remote = "Self")]`,
/// and has these fields:
///
/// ```text
/// #[serde(default = "Ruleset::script", skip_serializing_if = "Ruleset::is_script")]
/// ruleset: Ruleset,
/// script: Option<ScriptRef>,
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! may_name_a_script {
    (request $type:ty) => { $crate::may_name_a_script!(@both $type, true); };
    (answer $type:ty) => { $crate::may_name_a_script!(@both $type, false); };
    (@both $type:ty, $is_a_request:expr) => {
        impl $type {
            /// What is played. A script must be bundled or have been loaded.
            pub fn rules(&self) -> Result<$crate::Rules, $crate::RulesError> {
                $crate::Rules::resolve(self.ruleset, self.script.as_ref())
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                fn derived<S: serde::Serializer>(rest: &&$type, serializer: S) -> Result<S::Ok, S::Error> {
                    <$type>::serialize(rest, serializer)
                }
                #[derive(serde::Serialize)]
                struct Named<'a> {
                    #[serde(flatten, serialize_with = "derived")]
                    rest: &'a $type,
                    ruleset: &'a str,
                }
                match self.script.as_ref().filter(|_| self.ruleset.is_script()) {
                    Some(script) => Named { rest: self, ruleset: &script.name }.serialize(serializer),
                    None => derived(&self, serializer),
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                fn derived<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<$type, D::Error> {
                    <$type>::deserialize(deserializer)
                }
                #[derive(serde::Deserialize)]
                struct Named {
                    ruleset: String,
                    #[serde(flatten, deserialize_with = "derived")]
                    rest: $type,
                }
                let Named { ruleset, mut rest } = Named::deserialize(deserializer)?;
                (rest.ruleset, rest.script) = $crate::ScriptRef::split(ruleset, rest.script.take(), $is_a_request)?;
                Ok(rest)
            }
        }
    };
}
