use parlor_contest::Format;
use parlor_engine::Level;
use parlor_rules::Ruleset;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Contest, GameId, Kind, LobbyId, Player, Settings, SettingsChange};

/// A whole view of a lobby: where players gather under a code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Lobby {
    /// The lobby's id, which lets its holder watch.
    pub id: LobbyId,
    /// Such as `kitten sky lamp`. Null for a watcher who holds only the id.
    #[schema(required)]
    pub code: Option<String>,
    /// Null whenever `code` is.
    #[schema(required)]
    pub invitation: Option<Invitation>,
    /// The page at which anyone may watch.
    pub watch_url: String,
    /// What is played.
    pub ruleset: Ruleset,
    /// The host's heading for the lobby; may be empty.
    pub title: String,
    /// Who runs the lobby. They need not play.
    pub host: Player,
    /// How the next start is played, unless it says otherwise.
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
    /// Those whom the host keeps out.
    pub banned: Vec<Player>,
    /// Oldest first: the latest 10,000 over HTTP, the latest 100 over the socket.
    pub games: Vec<GameId>,
    /// The latest start; null before the first.
    #[schema(required)]
    pub contest: Option<Contest>,
}

/// How to join a lobby.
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
    /// Who they are.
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

/// A new lobby, of which the caller is the host but not yet a player.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewLobby {
    /// What is played.
    pub ruleset: Ruleset,
    /// What differs from the defaults.
    #[serde(flatten)]
    pub change: LobbyChange,
}

impl NewLobby {
    /// A lobby with the default settings.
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
    /// Whether to let nobody new join.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub locked: Option<bool>,
    /// Whether to show it among the listed lobbies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub listed: Option<bool>,
    /// The settings to change.
    #[serde(flatten)]
    pub settings: SettingsChange,
}

/// Joins a lobby. Joining again is harmless.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Join {
    /// A name for this lobby, in place of the caller's nickname.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl Join {
    /// Joins under this name, or else under the caller's nickname.
    pub fn new(name: Option<String>) -> Self {
        Self { name }
    }
}

/// Adds a house player to a lobby.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewHousePlayer {
    /// How well it plays.
    pub level: Level,
}

impl NewHousePlayer {
    /// A house player of this level.
    pub fn new(level: Level) -> Self {
        Self { level }
    }
}

/// The secret that makes its holder a lobby's host.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct HostKey {
    /// The secret. A newer one replaces it.
    pub key: String,
}

impl HostKey {
    /// Wraps a secret, to claim a lobby with.
    pub fn new(key: String) -> Self {
        Self { key }
    }
}

/// A listed lobby, which anyone may watch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct LobbySummary {
    /// The lobby's id, which lets its holder watch.
    pub id: LobbyId,
    /// What is played.
    pub ruleset: Ruleset,
    /// The host's heading for the lobby; may be empty.
    pub title: String,
    /// The host's name.
    pub host: String,
    /// How many have joined.
    pub players: u32,
    /// Set for a tournament, begun or planned.
    #[schema(required)]
    pub format: Option<Format>,
    /// Whether its games count for the rankings.
    pub rated: bool,
    /// Whether a match or a tournament is under way.
    pub playing: bool,
    /// The latest game.
    #[schema(required)]
    pub game: Option<GameId>,
}

/// Asks for a game against whoever has waited longest, or else to wait.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct QuickMatch {
    /// What to play.
    pub ruleset: Ruleset,
    /// The lobby that an earlier call answered with, when asking again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lobby: Option<LobbyId>,
    /// The opening, should the caller be the one who waits.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening: Vec<String>,
}

impl QuickMatch {
    /// A first request, with no opening.
    pub fn new(ruleset: Ruleset) -> Self {
        Self { ruleset, lobby: None, opening: Vec::new() }
    }
}

/// Someone who waits for a stranger.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Waiting {
    /// What they want to play.
    pub ruleset: Ruleset,
    /// Their nickname.
    pub name: String,
    /// Whether they are a person or a bot.
    pub kind: Kind,
    /// Whether this is the caller.
    pub you: bool,
    /// When they began to wait, in milliseconds since 1970.
    pub began_at: i64,
}
