use parlor_rules::Ruleset;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{GameId, Player};

/// What anyone may see of a player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Profile {
    pub player: Player,
    /// The account that a bot belongs to.
    #[schema(required)]
    pub owner: Option<Player>,
    pub created_at: i64,
    /// One for each ruleset that they have finished a game of.
    pub records: Vec<RulesetRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct RulesetRecord {
    pub ruleset: Ruleset,
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    #[schema(required)]
    pub best_score: Option<u32>,
    #[schema(required)]
    pub rating: Option<PlayerRating>,
    /// The rating after each of their latest 500 rated games, oldest first.
    pub history: Vec<RatingPoint>,
}

/// A Glicko-2 rating.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct PlayerRating {
    pub rating: f64,
    pub deviation: f64,
    /// Too few games stand behind it.
    pub provisional: bool,
    /// Rated games played.
    pub games: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct RatingPoint {
    pub at: i64,
    pub rating: f64,
}

/// The best 100 of a ruleset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Rankings {
    /// Settled ratings first, then provisional ones.
    pub ratings: Vec<RankedPlayer>,
    /// Each player's best rated solo game, in a ruleset that has those.
    pub high_scores: Vec<HighScore>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct RankedPlayer {
    pub player: Player,
    #[serde(flatten)]
    pub rating: PlayerRating,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct HighScore {
    pub player: Player,
    pub score: u32,
    pub game: GameId,
    pub at: i64,
}
