use parlor_contest::Format;
use parlor_engine::Level;
use parlor_rules::Ruleset;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Contest, GameId, Kind, LobbyId, Player, Settings, SettingsChange};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Lobby {
    pub id: LobbyId,
    /// Such as `kitten sky lamp`. Null for a watcher who holds only the id.
    #[schema(required)]
    pub code: Option<String>,
    /// Null whenever `code` is.
    #[schema(required)]
    pub invitation: Option<Invitation>,
    pub watch_url: String,
    pub ruleset: Ruleset,
    /// The host's heading for the lobby; may be empty.
    pub title: String,
    pub host: Player,
    pub settings: Settings,
    /// Nobody new may join.
    pub locked: bool,
    /// Shown to everyone among the listed lobbies.
    pub listed: bool,
    /// A quick match that still waits for a stranger.
    pub waiting: bool,
    /// The host has closed the lobby for good.
    pub finished: bool,
    /// In order of joining.
    pub players: Vec<Member>,
    pub banned: Vec<Player>,
    /// Oldest first: the latest 10,000 over HTTP, the latest 100 over the socket.
    pub games: Vec<GameId>,
    /// The latest start; null before the first.
    #[schema(required)]
    pub contest: Option<Contest>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Invitation {
    /// The page at which a person joins.
    pub url: String,
    /// The command with which a bot joins.
    pub connect: String,
    /// The server listens on loopback, so other machines cannot join.
    pub local_only: bool,
}

/// A player in a lobby, under a name that is unique there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Member {
    #[serde(flatten)]
    pub player: Player,
    /// They have no socket playing in this lobby, and have not polled lately.
    pub away: bool,
    /// The foreign client that holds the seat, such as `uabc`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub via: Option<String>,
    /// When that client last took the seat back by its name alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reclaimed_at: Option<i64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewLobby {
    pub ruleset: Ruleset,
    #[serde(flatten)]
    pub change: LobbyChange,
}

impl NewLobby {
    pub fn new(ruleset: Ruleset) -> Self {
        Self { ruleset, change: LobbyChange::default() }
    }
}

/// What to change in a lobby. Whatever is left out stays as it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct LobbyChange {
    /// At most 80 characters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub locked: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub listed: Option<bool>,
    #[serde(flatten)]
    pub settings: SettingsChange,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Join {
    /// A name for this lobby, in place of the caller's nickname.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl Join {
    pub fn new(name: Option<String>) -> Self {
        Self { name }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewHousePlayer {
    pub level: Level,
}

impl NewHousePlayer {
    pub fn new(level: Level) -> Self {
        Self { level }
    }
}

/// The secret that makes its holder a lobby's host.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct HostKey {
    pub key: String,
}

impl HostKey {
    pub fn new(key: String) -> Self {
        Self { key }
    }
}

/// A listed lobby, which anyone may watch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct LobbySummary {
    pub id: LobbyId,
    pub ruleset: Ruleset,
    pub title: String,
    /// The host's name.
    pub host: String,
    pub players: u32,
    /// Set for a tournament, begun or planned.
    #[schema(required)]
    pub format: Option<Format>,
    pub rated: bool,
    pub playing: bool,
    /// The latest game.
    #[schema(required)]
    pub game: Option<GameId>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct QuickMatch {
    pub ruleset: Ruleset,
    /// The lobby that an earlier call answered with, when asking again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lobby: Option<LobbyId>,
    /// The opening, should the caller be the one who waits.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening: Vec<String>,
}

impl QuickMatch {
    pub fn new(ruleset: Ruleset) -> Self {
        Self { ruleset, lobby: None, opening: Vec::new() }
    }
}

/// Someone who waits for a stranger.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Waiting {
    pub ruleset: Ruleset,
    pub name: String,
    pub kind: Kind,
    /// Whether this is the caller.
    pub you: bool,
    pub began_at: i64,
}
