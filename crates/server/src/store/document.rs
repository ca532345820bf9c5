//! JSON in the database, which every later version must still read.
//!
//! Only a [`Document`] can be stored. A wire type may gain a required field at any time, so it is
//! stored through a form of its own here, whose conversion stops compiling when that happens.

use parlor_api::{Kind, Leaving, Player, PlayerId, Settings, SettingsChange};
use parlor_contest::{Bracket, Series};
use parlor_engine::Level;
use parlor_rules::GameResult;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::{DbError, Result};
use super::value::{FromRow, Row, ToValue, Value};

pub(crate) trait Document: Serialize + DeserializeOwned + Send {
    /// The oldest and barest forms in which a release has stored it. They must always read, so a
    /// new field needs a default, and no variant may go. A test of each implementation checks it.
    #[cfg(test)]
    const RELEASED_FORMS: &[&str];
}

/// A column that holds a [`Document`].
pub(crate) struct Json<T>(pub(crate) T);

impl<T: Document> ToValue for Json<&T> {
    fn to_value(&self) -> Value {
        // No document has anything that JSON cannot express.
        Value::Text(serde_json::to_string(self.0).ok())
    }
}

impl<T: Document> FromRow for Json<T> {
    fn from_row(row: &mut Row) -> Result<Self> {
        let text: String = row.read()?;
        let document = serde_json::from_str(&text).map_err(|cause| {
            if cause.to_string().contains(super::rules::NOT_LOADED) {
                return DbError::transient(cause);
            }
            DbError::permanent(format!(
                "a stored {} is damaged: {cause}",
                std::any::type_name::<T>()
            ))
        })?;
        Ok(Json(document))
    }
}

/// Makes types [`Document`]s, with the test that their released forms still read.
macro_rules! documents {
    ($($type:ty: $forms:expr;)*) => {
        $(impl $crate::store::Document for $type {
            #[cfg(test)]
            const RELEASED_FORMS: &[&str] = &$forms;
        })*

        #[test]
        fn every_released_form_still_reads() {
            $(for form in <$type as $crate::store::Document>::RELEASED_FORMS {
                if let Err(cause) = serde_json::from_str::<$type>(form) {
                    panic!("{form} no longer reads as {}: {cause}", stringify!($type));
                }
            })*
        }
    };
}
pub(crate) use documents;

documents! {
    StoredSettings: [
        "{}",
        r#"{"games":3,"move_time_ms":null,"bot_move_time_ms":1000,"grace_ms":250,"on_timeout":"auto",
            "opening":["start 56"],"mark":"o","format":"round-robin","paced":true,"concurrency":2,"rated":false}"#,
        r#"{"on_timeout":"lose","mark":"x","format":"double-elimination"}"#,
        r#"{"format":"swiss"}"#,
    ];
    Series: [
        r#"{"games":1,"wins":[0,0],"draws":0}"#,
        r#"{"games":2,"wins":[1,1],"draws":0,"favourite":0,"withdrawn":[1]}"#,
    ];
    GameResult: [
        r#"{"winner":0,"ranks":[1,2],"reason":"rules"}"#,
        r#"{"winner":null,"ranks":[1,1],"reason":"abandoned"}"#,
    ];
    Option<Bracket>: ["null", r#""winners""#, r#""losers""#, r#""final""#];
    Vec<String>: ["[]", r#"["start 56"]"#];
    Vec<usize>: ["[]", "[0,1]"];
    Vec<Leaving>: ["[]", r#"["left","removed","banned","deleted","revoked","moved","expelled","unknown"]"#];
    Vec<(PlayerId, Leaving)>: ["[]", r#"[["a","left"]]"#];
    Vec<Option<u32>>: ["[210,null]"];
    [String; 9]: [r#"["x","","","","o","","","",""]"#];
}

/// [`Settings`] as they are stored. Any that is missing, being newer than the row, has its default.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct StoredSettings(#[serde(with = "stored_settings")] pub(crate) Settings);

/// For `#[serde(with)]` on a document's [`Settings`].
pub(crate) mod stored_settings {
    use super::*;

    pub(crate) fn serialize<S: Serializer>(
        settings: &Settings,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        settings.serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Settings, D::Error> {
        let given = SettingsChange::deserialize(deserializer)?;
        Ok(Settings::default().with(given))
    }
}

/// For `#[serde(with)]` on a document's list of [`Player`]s.
pub(crate) mod stored_players {
    use super::*;

    #[derive(Serialize, Deserialize)]
    struct StoredPlayer {
        id: PlayerId,
        name: String,
        kind: Kind,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        house: Option<Level>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        guest: bool,
    }

    pub(crate) fn serialize<S: Serializer>(
        players: &[Player],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let store =
            |Player { id, name, kind, house, guest }| StoredPlayer { id, name, kind, house, guest };
        serializer.collect_seq(players.iter().cloned().map(store))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<Player>, D::Error> {
        let restore =
            |StoredPlayer { id, name, kind, house, guest }| Player { id, name, kind, house, guest };
        let stored = Vec::deserialize(deserializer)?;
        Ok(stored.into_iter().map(restore).collect())
    }
}
