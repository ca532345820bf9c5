use parlor_rules::{GameResult, Ruleset, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{GameId, Player};

/// The caller, as only they may see themselves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Me {
    #[serde(flatten)]
    pub player: Player,
    /// Null for a guest or a bot.
    #[schema(required)]
    pub email: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SignUp {
    #[schema(format = Email, max_length = 254)]
    pub email: String,
    #[schema(min_length = 8, max_length = 1024)]
    pub password: String,
    #[schema(min_length = 1, max_length = 40)]
    pub name: String,
}

#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SignIn {
    pub email: String,
    pub password: String,
}

#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct PasswordChange {
    pub old: String,
    #[schema(min_length = 8, max_length = 1024)]
    pub new: String,
}

/// The caller's password, for a step that cannot be undone.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Confirmation {
    pub password: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewBot {
    #[schema(min_length = 1, max_length = 40)]
    pub name: String,
}

/// A bot that belongs to the caller's account.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct OwnBot {
    #[serde(flatten)]
    pub player: Player,
    /// False once its token is revoked.
    pub has_token: bool,
}

/// A page of one player's games: the unfinished first, then the latest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct GamePage {
    pub games: Vec<GameListing>,
    /// Pass this as `after` for the next page; null on the last.
    #[schema(required)]
    pub next: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct GameListing {
    pub id: GameId,
    pub ruleset: Ruleset,
    /// In seat order.
    pub players: Vec<Player>,
    /// The seat of the player whose list this is.
    pub seat: Seat,
    #[schema(required)]
    pub result: Option<GameResult>,
    pub outcome: Outcome,
    /// Their points, in a finished game that has points.
    #[schema(required)]
    pub score: Option<u32>,
    pub rated: bool,
    pub started_at: i64,
}

/// How a game went for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    Unfinished,
    Win,
    Draw,
    Loss,
    /// It was played alone or at one screen, or was called off.
    Other,
}
