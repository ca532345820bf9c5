//! A game written down.

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use crate::{GameResult, Position, RulesError, Ruleset, Script, ScriptRef};

/// One game, stored as one line of JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub struct Record {
    /// The version of this shape: 1.
    pub format: u32,
    /// What was played.
    #[serde(default = "Ruleset::script", skip_serializing_if = "Ruleset::is_script")]
    #[schema(required)]
    pub ruleset: Ruleset,
    /// Which script, if it is one.
    #[serde(default, deserialize_with = "ours_or_none", skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptRef>,
    /// In seat order.
    pub players: Vec<RecordPlayer>,
    /// Every move and chance entry.
    pub moves: Vec<String>,
    /// Null for an unfinished game.
    #[schema(required)]
    pub result: Option<GameResult>,
    /// The milliseconds taken over each entry of `moves`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub times_ms: Option<Vec<u64>>,
    /// The plies at which the house moved for a player.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub automatic: Vec<usize>,
    /// Which start of its lobby it belongs to, from 1.
    #[serde(default, deserialize_with = "ours_or_none", skip_serializing_if = "Option::is_none")]
    pub contest: Option<u32>,
    /// The round of its match, from 1.
    #[serde(default, deserialize_with = "ours_or_none", skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
    /// What the games of its match have in common.
    #[serde(default, deserialize_with = "ours_or_none", skip_serializing_if = "Option::is_none")]
    pub match_id: Option<String>,
    /// Whether its match was struck, to be played again. Only a server says.
    #[serde(default, deserialize_with = "ours_or_none", skip_serializing_if = "Option::is_none")]
    pub struck: Option<bool>,
    /// A server's word for why it counts for less than other games.
    #[serde(default, deserialize_with = "ours_or_none", skip_serializing_if = "Option::is_none")]
    pub remark: Option<String>,
    /// How many of its first moves were set before the players took over.
    #[serde(default, deserialize_with = "ours_or_none", skip_serializing_if = "Option::is_none")]
    pub opening_plies: Option<usize>,
    /// What the mover said with each entry of `moves`; empty where they said nothing.
    #[serde(default, deserialize_with = "ours_or_none", skip_serializing_if = "Option::is_none")]
    pub comments: Option<Vec<String>>,
    /// Decides the order in which a CodinGame bot was given its legal moves.
    #[serde(default, deserialize_with = "ours_or_none", skip_serializing_if = "Option::is_none")]
    pub shuffle_seed: Option<u32>,
    /// The version of the house, if it played as a fixed opponent.
    #[serde(default, deserialize_with = "ours_or_none", skip_serializing_if = "Option::is_none")]
    pub house_version: Option<u32>,
    /// How a script failed, which ended the game with no winner.
    #[serde(default, deserialize_with = "ours_or_none", skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
}

crate::may_name_a_script!(answer Record);

/// Files from elsewhere may use these names for something else, and must still open.
pub(crate) fn ours_or_none<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Field<T> {
        Ours(T),
        Other(IgnoredAny),
    }

    Ok(match Field::deserialize(deserializer)? {
        Field::Ours(value) => Some(value),
        Field::Other(_) => None,
    })
}

/// Who sat in a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct RecordPlayer {
    /// The name under which they played.
    pub name: String,
}

impl Record {
    /// The format that this version writes, and the latest that it reads.
    pub const FORMAT: u32 = 1;

    /// The record of a game that stands at `position`, with the players' names in seat order.
    pub fn new(
        position: &Position,
        names: impl IntoIterator<Item = String>,
        result: Option<GameResult>,
    ) -> Record {
        Record {
            format: Record::FORMAT,
            ruleset: position.ruleset(),
            script: position.rules().script_ref(),
            players: names.into_iter().map(|name| RecordPlayer { name }).collect(),
            moves: position.moves().to_vec(),
            result,
            times_ms: None,
            automatic: Vec::new(),
            contest: None,
            round: None,
            match_id: None,
            struck: None,
            remark: None,
            opening_plies: None,
            comments: None,
            shuffle_seed: None,
            house_version: None,
            failure: position.failure(),
        }
    }

    /// Adds the milliseconds taken, one figure a ply.
    #[must_use]
    pub fn with_times(mut self, times_ms: Vec<u64>) -> Record {
        self.times_ms = Some(times_ms);
        self
    }

    /// Marks the plies at which the house moved for a player.
    #[must_use]
    pub fn with_automatic(mut self, plies: Vec<usize>) -> Record {
        self.automatic = plies;
        self
    }

    /// Adds its script's text, if it has one, so that it can be read where that is not at hand.
    #[must_use]
    pub fn with_source(mut self) -> Record {
        if let Some(script) = &mut self.script {
            let found = script.sha256.as_deref().and_then(Script::find);
            script.source = found.map(|found| found.source().to_owned());
        }
        self
    }

    /// Plays the moves through and returns the last position.
    pub fn position(&self) -> Result<Position, RulesError> {
        let rules = self.rules()?;
        let seats = self.players.len();
        let seats = u8::try_from(seats).map_err(|_| RulesError::seats(rules, seats))?;
        Position::after(rules, seats, &self.moves)
    }
}
