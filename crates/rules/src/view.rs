//! A position as JSON.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::ToSchema;

use crate::{GameResult, Picture, Rules, RulesError, Ruleset, ScriptRef, Seat, State};

/// A position as JSON, for one audience.
#[derive(Clone, Debug, PartialEq, ToSchema)]
#[non_exhaustive]
pub struct PositionView {
    /// What is played.
    pub ruleset: Ruleset,
    /// Which script, if it is one.
    pub script: Option<ScriptRef>,
    /// Every move and chance entry so far, as shown to the reader. Its length is the ply.
    pub moves: Vec<String>,
    /// The seat to move; null when the game is over or chance is next.
    #[schema(required)]
    pub turn: Option<Seat>,
    /// The moves open to that seat. In a hidden game, only that seat is told.
    pub legal: Vec<String>,
    /// The board. A script's is any JSON value, and in a hidden game in play the reader's view.
    pub state: State,
    /// Null while the game is in play.
    #[schema(required)]
    pub result: Option<GameResult>,
    /// For a script: how many play.
    pub seats: Option<u8>,
    /// For a script: who made each entry of `moves`; null for chance.
    pub movers: Option<Vec<Option<Seat>>>,
    /// For a script: each seat's score, once the rules have ended the game.
    pub scores: Option<Vec<f64>>,
    /// What a script draws for the reader.
    pub picture: Option<Picture>,
    /// How a script failed, which ended the game with no winner.
    pub failure: Option<String>,
}

/// The same as it travels. What `state` is cannot be known before `ruleset` has been read.
#[derive(Serialize, Deserialize)]
struct Written<S> {
    ruleset: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    script: Option<ScriptRef>,
    moves: Vec<String>,
    turn: Option<Seat>,
    legal: Vec<String>,
    state: S,
    result: Option<GameResult>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seats: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    movers: Option<Vec<Option<Seat>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<f64>>,
    #[serde(
        default,
        deserialize_with = "crate::record::ours_or_none",
        skip_serializing_if = "Option::is_none"
    )]
    picture: Option<Picture>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    failure: Option<String>,
}

impl PositionView {
    /// What is played. A script must be bundled or have been loaded.
    pub fn rules(&self) -> Result<Rules, RulesError> {
        Rules::resolve(self.ruleset, self.script.as_ref())
    }
}

impl Serialize for PositionView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let PositionView {
            ruleset,
            script,
            moves,
            turn,
            legal,
            state,
            result,
            seats,
            movers,
            scores,
            picture,
            failure,
        } = self.clone();
        let ruleset = script.as_ref().map_or(ruleset.name(), |script| &script.name).to_owned();
        Written {
            ruleset,
            script,
            moves,
            turn,
            legal,
            state,
            result,
            seats,
            movers,
            scores,
            picture,
            failure,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PositionView {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<PositionView, D::Error> {
        let Written {
            ruleset,
            script,
            moves,
            turn,
            legal,
            state,
            result,
            seats,
            movers,
            scores,
            picture,
            failure,
        } = Written::<serde_json::Value>::deserialize(deserializer)?;
        let (ruleset, script) = ScriptRef::split(ruleset, script, false)?;
        let state = match script {
            Some(_) => State::Script(state),
            None => State::deserialize(state).map_err(D::Error::custom)?,
        };
        Ok(PositionView {
            ruleset,
            script,
            moves,
            turn,
            legal,
            state,
            result,
            seats,
            movers,
            scores,
            picture,
            failure,
        })
    }
}
