use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{LobbyId, ManagedPlayer, PlayerId};

/// Tells the administrators of a name, or with only `lobby`, of that lobby's title.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewReport {
    /// Whose name it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<PlayerId>,
    /// The lobby whose title it is, or in which the player has that name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lobby: Option<LobbyId>,
    /// What is wrong with it; may be empty.
    #[serde(default)]
    #[schema(max_length = 300)]
    pub reason: String,
}

/// A name or a title that has been reported, by one or by many.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Report {
    /// Names it, for dismissing it.
    pub id: String,
    /// The name or title, as it was when it was reported.
    pub text: String,
    /// Set for a title: its lobby.
    #[schema(required)]
    pub lobby: Option<LobbyId>,
    /// Whose name it is, or the lobby's host.
    pub player: ManagedPlayer,
    /// How many have reported it, up to 20.
    pub count: u32,
    /// What they wrote, oldest first.
    pub reasons: Vec<String>,
    /// When it was first reported, in milliseconds since 1970.
    pub at: i64,
}
