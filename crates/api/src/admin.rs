use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Player, ScriptInfo};

/// What an account may do besides play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Runs the site, and may do all that an organiser may.
    Admin,
    /// Runs leagues.
    Organiser,
    /// One that only a newer server knows.
    #[serde(other)]
    Unknown,
}

/// A player, as an administrator sees them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ManagedPlayer {
    /// What anyone may see of them.
    #[serde(flatten)]
    pub player: Player,
    /// Null for a guest or a bot.
    #[schema(required)]
    pub email: Option<String>,
    /// Null for most accounts.
    #[schema(required)]
    pub role: Option<Role>,
    /// The account that a bot belongs to.
    #[schema(required)]
    pub owner: Option<Player>,
    /// Whether they can sign in with a password.
    pub has_password: bool,
    /// Whether they can sign in by single sign-on.
    pub has_sign_on: bool,
    /// Null unless they, or their owner, are banned.
    #[schema(required)]
    pub ban: Option<Ban>,
    /// When they were made, in milliseconds since 1970.
    pub created_at: i64,
}

/// A ban from the whole site.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Ban {
    /// What the player is told; may be empty.
    pub reason: String,
    /// When it began, in milliseconds since 1970.
    pub at: i64,
    /// It is the ban of the bot's owner, and ends with that.
    pub through_owner: bool,
}

/// Bans a player from the site.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewBan {
    /// What the player is told.
    #[serde(default)]
    #[schema(max_length = 200)]
    pub reason: String,
}

/// Gives an account a role, in place of any other.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct RoleChange {
    /// Null takes their role away.
    // With this, a body that leaves it out is refused.
    #[serde(deserialize_with = "Option::deserialize")]
    #[schema(required)]
    pub role: Option<Role>,
}

/// A link with which an account can be given a new password, once.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ResetLink {
    /// The link. Its key follows the `#`.
    pub url: String,
    /// When it ends, in milliseconds since 1970.
    pub expires_at: i64,
}

/// What came of voiding a player's rated games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Voided {
    /// The games that count no longer.
    pub games: u32,
    /// Their rated matches that are still in play, and were left as they are.
    pub matches_in_play: u32,
}

/// A script that the site has, whether or not it is on offer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ManagedScript {
    /// Its latest version.
    #[serde(flatten)]
    pub script: ScriptInfo,
    /// Where it comes from.
    pub origin: ScriptOrigin,
    /// No new lobby can be made for it.
    pub retired: bool,
}

/// Where a script comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ScriptOrigin {
    /// It comes with Parlor.
    Bundled,
    /// It is in the folder of `--games`.
    Folder,
    /// An administrator has uploaded it.
    Upload,
    /// One that only a newer server knows.
    #[serde(other)]
    Unknown,
}

/// How the server is doing. Figures are of the node that answers, unless they say otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ServerHealth {
    /// What is wrong, as sentences. It is empty when all is well.
    pub problems: Vec<String>,
    /// When it started, in milliseconds since 1970.
    pub started_at: i64,
    /// `SQLite` or `PostgreSQL`.
    pub database: String,
    /// The nodes that serve this database.
    pub nodes: u32,
    /// On the whole site.
    pub accounts: u32,
    /// On the whole site.
    pub games_in_play: u32,
    /// Open now.
    pub sockets: u32,
    /// Since it started.
    pub moves: u64,
    /// Requests since it started.
    pub requests: u64,
    /// Those of them that failed by a fault of the server or its database.
    pub failures: u64,
}
