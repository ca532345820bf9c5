use parlor_rules::{Ruleset, ScriptRef, may_name_a_script};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{GameId, Player};

/// What anyone may see of a player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Profile {
    /// Whose profile this is.
    pub player: Player,
    /// The account that a bot belongs to.
    #[schema(required)]
    pub owner: Option<Player>,
    /// When the player was made, in milliseconds since 1970.
    pub created_at: i64,
    /// One for each ruleset that they have finished a game of.
    pub records: Vec<RulesetRecord>,
}

/// How a player has done at one ruleset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
#[serde(remote = "Self")]
pub struct RulesetRecord {
    /// What was played.
    #[serde(default = "Ruleset::script", skip_serializing_if = "Ruleset::is_script")]
    #[schema(required)]
    pub ruleset: Ruleset,
    /// Which script, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptRef>,
    /// Games finished.
    pub games: u32,
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
    /// Their most points in a game; null if they have no score.
    #[schema(required)]
    pub best_score: Option<u32>,
    /// Null until a rated game has given them one.
    #[schema(required)]
    pub rating: Option<PlayerRating>,
    /// The rating after each of their latest 500 rated games, oldest first.
    pub history: Vec<RatingPoint>,
}

may_name_a_script!(answer RulesetRecord);

/// A Glicko-2 rating.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct PlayerRating {
    /// The estimate of their strength; more is stronger.
    pub rating: f64,
    /// How uncertain that is, as a standard deviation.
    pub deviation: f64,
    /// Too few games stand behind it.
    pub provisional: bool,
    /// Rated games played.
    pub games: u32,
}

/// A player's rating after one game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct RatingPoint {
    /// When the game ended, in milliseconds since 1970.
    pub at: i64,
    /// The rating that it left them with.
    pub rating: f64,
}

/// A page of a ruleset's rankings: 100 of each list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Rankings {
    /// Settled ratings first, then provisional ones.
    pub ratings: Vec<RankedPlayer>,
    /// Each player's best rated solo game, in a ruleset that has those.
    pub high_scores: Vec<HighScore>,
    /// Pass this as `page` for more; null on the last.
    #[serde(default)]
    #[schema(required)]
    pub next: Option<u32>,
}

/// How many are ranked at one ruleset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
#[serde(remote = "Self")]
pub struct RankingSize {
    /// What is played.
    #[serde(default = "Ruleset::script", skip_serializing_if = "Ruleset::is_script")]
    #[schema(required)]
    pub ruleset: Ruleset,
    /// Which script, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptRef>,
    /// Ratings and high scores together.
    pub lines: u32,
}

may_name_a_script!(answer RankingSize);

/// One line of a ruleset's ratings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct RankedPlayer {
    /// Who is rated.
    pub player: Player,
    /// The account that a bot belongs to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<Player>,
    /// Their rating at this ruleset.
    #[serde(flatten)]
    pub rating: PlayerRating,
}

/// A player's best rated solo game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct HighScore {
    /// Who played it.
    pub player: Player,
    /// The account that a bot belongs to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<Player>,
    /// Their points.
    pub score: u32,
    /// The game's id.
    pub game: GameId,
    /// When it was scored, in milliseconds since 1970.
    pub at: i64,
}
