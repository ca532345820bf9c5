use parlor_engine::Level;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::PlayerId;

/// Whether a player is a person or a program, which decides the clock that they get.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A person.
    #[default]
    Human,
    /// A program.
    Bot,
}

/// A person or a bot, as anyone may see them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Player {
    /// The player's id. It is no secret.
    pub id: PlayerId,
    /// Their nickname, or within a lobby the name that they have there.
    pub name: String,
    /// Whether they are a person or a bot.
    pub kind: Kind,
    /// Present for a house player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub house: Option<Level>,
    /// They have no account and belong to none. It is said only on a site that has an administrator,
    /// and in a match it is as at the start.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub guest: bool,
}

/// A new player who has no account.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewGuest {
    /// 1 to 40 characters, in any script.
    #[schema(min_length = 1, max_length = 40)]
    pub name: String,
    /// A person by default.
    #[serde(default)]
    pub kind: Kind,
}

impl NewGuest {
    /// A guest of this name and kind.
    pub fn new(name: String, kind: Kind) -> Self {
        Self { name, kind }
    }
}

/// A player, and the token with which to act as them.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Credentials {
    /// Sent as `Authorization: Bearer TOKEN`. The server keeps only its hash.
    pub token: String,
    /// Whom the token belongs to.
    pub player: Player,
}

/// Changes the caller's nickname.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct PlayerChange {
    /// The nickname for lobbies joined from now on.
    #[schema(min_length = 1, max_length = 40)]
    pub name: String,
}
