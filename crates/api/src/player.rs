use parlor_engine::Level;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::PlayerId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Human,
    Bot,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Player {
    pub id: PlayerId,
    pub name: String,
    pub kind: Kind,
    /// Present for a house player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub house: Option<Level>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewGuest {
    /// 1 to 40 characters, in any script.
    #[schema(min_length = 1, max_length = 40)]
    pub name: String,
    #[serde(default)]
    pub kind: Kind,
}

impl NewGuest {
    pub fn new(name: String, kind: Kind) -> Self {
        Self { name, kind }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Credentials {
    /// Sent as `Authorization: Bearer TOKEN`. The server keeps only its hash.
    pub token: String,
    pub player: Player,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct PlayerChange {
    /// The nickname for lobbies joined from now on.
    #[schema(min_length = 1, max_length = 40)]
    pub name: String,
}
