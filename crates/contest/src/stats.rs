//! The statistics of a match or a tournament, in the shape that outside programs read.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use utoipa::openapi::schema::{ObjectBuilder, OneOfBuilder, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

/// Every match of one start, and the ranking.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Stats {
    /// Play has begun.
    pub started: bool,
    /// Every match is over.
    pub finished: bool,
    /// How it is played.
    pub options: Options,
    /// The matches, without byes.
    pub matches: Vec<MatchStats>,
    /// The players, best first.
    pub ranking: Ranking,
}

/// How the matches are played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = StatsOptions)]
pub struct Options {
    /// Games a match, before any tie-break.
    pub max_games: u32,
}

/// The order of the players.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = StatsRanking)]
pub struct Ranking {
    /// Display names, best first.
    pub players: Vec<String>,
}

/// One match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct MatchStats {
    /// Unique within the statistics.
    pub id: String,
    /// How far it is.
    pub state: MatchState,
    /// Who took the match.
    pub winner: Winner,
    /// Who plays it.
    pub players: Vec<PlayerStats>,
    /// The games begun so far.
    pub games: Vec<GameStats>,
}

/// How far a match is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum MatchState {
    /// It has a result.
    Finished,
    /// It has begun.
    Playing,
    /// It has not begun.
    Upcoming,
}

/// One player of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PlayerStats {
    /// The display name, never a secret.
    pub token: String,
    /// Games won in this match.
    pub games_won: u32,
}

/// One game of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GameStats {
    /// Its number within the match.
    pub id: u32,
    /// It has a result.
    pub finished: bool,
    /// Who won it.
    pub winner: Winner,
    /// Its moves, chance entries included.
    pub moves: Vec<String>,
    /// How long it took, in milliseconds.
    pub timing: u64,
}

/// Who won a game or a match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Winner {
    /// On the wire, the player's display name.
    Player(String),
    /// On the wire, `-1`.
    Tie,
    /// On the wire, `null`.
    #[default]
    Undecided,
}

const TIE: i64 = -1;

impl Serialize for Winner {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Winner::Player(name) => serializer.serialize_str(name),
            Winner::Tie => serializer.serialize_i64(TIE),
            Winner::Undecided => serializer.serialize_none(),
        }
    }
}

impl<'de> Deserialize<'de> for Winner {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Winner, D::Error> {
        deserializer.deserialize_any(WinnerVisitor)
    }
}

struct WinnerVisitor;

impl de::Visitor<'_> for WinnerVisitor {
    type Value = Winner;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name, -1 or null")
    }

    fn visit_str<E>(self, name: &str) -> Result<Winner, E> {
        Ok(Winner::Player(name.to_owned()))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Winner, E> {
        match number {
            TIE => Ok(Winner::Tie),
            _ => Err(E::invalid_value(de::Unexpected::Signed(number), &self)),
        }
    }

    fn visit_unit<E>(self) -> Result<Winner, E> {
        Ok(Winner::Undecided)
    }
}

impl PartialSchema for Winner {
    fn schema() -> RefOr<Schema> {
        let of = |kind| ObjectBuilder::new().schema_type(kind);
        OneOfBuilder::new()
            .description(Some("The winner's display name, -1 for a tie, or null while unfinished."))
            .item(of(Type::String))
            .item(of(Type::Integer).enum_values(Some([TIE])))
            .item(of(Type::Null))
            .into()
    }
}

impl ToSchema for Winner {}
