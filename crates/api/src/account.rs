use parlor_rules::{GameResult, Ruleset, ScriptRef, Seat, may_name_a_script};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{GameId, Player, Remark, Role};

/// The caller, as only they may see themselves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Me {
    /// What anyone may see of them.
    #[serde(flatten)]
    pub player: Player,
    /// Null for a guest or a bot. It is empty for an account whose provider gave none.
    #[schema(required)]
    pub email: Option<String>,
    /// Absent for most.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// An account that was made by single sign-on has no password.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub no_password: bool,
    /// Whether the account can be entered by single sign-on.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub has_sign_on: bool,
}

/// A new account.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SignUp {
    /// What its holder signs in with. No mail is sent to it.
    #[schema(format = Email, max_length = 254)]
    pub email: String,
    /// 8 to 1,024 characters.
    #[schema(min_length = 8, max_length = 1024)]
    pub password: String,
    /// The nickname that others see.
    #[schema(min_length = 1, max_length = 40)]
    pub name: String,
    /// The key of an invitation, on a site that asks for one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invite: Option<String>,
}

/// Asks for a token for an account.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SignIn {
    /// The account's email address.
    pub email: String,
    /// The account's password.
    pub password: String,
}

/// Replaces the caller's password, and revokes their other tokens.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct PasswordChange {
    /// The present password.
    pub old: String,
    /// 8 to 1,024 characters.
    #[schema(min_length = 8, max_length = 1024)]
    pub new: String,
}

/// The caller's password, for a step that cannot be undone.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Confirmation {
    /// The account's present password. An account that has none sends any text, within ten minutes
    /// of signing on.
    pub password: String,
}

/// The key of a password-reset link.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ResetKey {
    /// What follows the `#`.
    pub key: String,
}

/// Sets a new password by a reset link, and signs the account out everywhere else.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct PasswordReset {
    /// What follows the `#` in the link.
    pub key: String,
    /// 8 to 1,024 characters.
    #[schema(min_length = 8, max_length = 1024)]
    pub password: String,
}

/// A new bot for the caller's account.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewBot {
    /// The nickname that others see.
    #[schema(min_length = 1, max_length = 40)]
    pub name: String,
}

/// A bot that belongs to the caller's account.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct OwnBot {
    /// What anyone may see of it.
    #[serde(flatten)]
    pub player: Player,
    /// False once its token is revoked.
    pub has_token: bool,
    /// An administrator has banned it, so it can be given no token.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub banned: bool,
}

/// A page of one player's games: the unfinished first, then the latest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct GamePage {
    /// At most 20.
    pub games: Vec<GameListing>,
    /// Pass this as `after` for the next page; null on the last.
    #[schema(required)]
    pub next: Option<String>,
}

/// One game in a player's list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
#[serde(remote = "Self")]
pub struct GameListing {
    /// The game's id.
    pub id: GameId,
    /// What is played.
    #[serde(default = "Ruleset::script", skip_serializing_if = "Ruleset::is_script")]
    #[schema(required)]
    pub ruleset: Ruleset,
    /// Which script, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptRef>,
    /// In seat order.
    pub players: Vec<Player>,
    /// The seat of the player whose list this is.
    pub seat: Seat,
    /// Null while the game is in play.
    #[schema(required)]
    pub result: Option<GameResult>,
    /// How it went for the player whose list this is.
    pub outcome: Outcome,
    /// Their points, in a finished game that has points.
    #[schema(required)]
    pub score: Option<u32>,
    /// Whether it counts for the rankings.
    pub rated: bool,
    /// Why it counts for less than other games, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<Remark>,
    /// When it began, in milliseconds since 1970.
    pub started_at: i64,
}

may_name_a_script!(answer GameListing);

/// How a game went for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// It is still in play.
    Unfinished,
    /// They won.
    Win,
    /// They drew.
    Draw,
    /// They lost.
    Loss,
    /// It was played alone or at one screen, or does not count.
    Other,
}
