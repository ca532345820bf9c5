use parlor_contest::Format;
use parlor_engine::Level;
use parlor_rules::{Ruleset, ScriptRef, may_name_a_script};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Contest, ContestState, GameId, Kind, LobbyId, Player, PlayerId, Settings, SettingsChange,
};

/// A whole view of a lobby: where players gather under a code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
#[serde(remote = "Self")]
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
    #[serde(default = "Ruleset::script", skip_serializing_if = "Ruleset::is_script")]
    #[schema(required)]
    pub ruleset: Ruleset,
    /// Which script, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptRef>,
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
    /// A quick match has been made here, so its host has no say over the other player.
    #[serde(default)]
    #[schema(required)]
    pub strangers: bool,
    /// The host is deleted, or banned from the site. The lobby closes once what is in play has ended.
    #[serde(default)]
    #[schema(required)]
    pub host_deleted: bool,
    /// The host has closed the lobby for good.
    pub finished: bool,
    /// What an administrator has done to the lobby, if anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sanction: Option<Sanction>,
    /// In order of joining.
    pub players: Vec<Member>,
    /// Those whom the host keeps out.
    pub banned: Vec<Player>,
    /// The latest 32 who have gone and not come back, oldest first.
    #[serde(default)]
    #[schema(required)]
    pub departures: Vec<Departure>,
    /// Oldest first: the latest 10,000 over HTTP, the latest 100 over the socket.
    pub games: Vec<GameId>,
    /// The latest start; null before the first.
    #[schema(required)]
    pub contest: Option<Contest>,
}

may_name_a_script!(answer Lobby);

/// What an administrator has done to a lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sanction {
    /// It is off the public list for good.
    Unlisted,
    /// It is closed, and what was in play has been called off.
    Closed,
    /// One that only a newer server knows.
    #[serde(other)]
    Unknown,
}

/// Someone who has gone from a lobby or a contest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Departure {
    /// Their id.
    pub player: PlayerId,
    /// How they went.
    pub leaving: Leaving,
}

/// How a player went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Leaving {
    /// Of their own will.
    Left,
    /// The host removed them.
    Removed,
    /// The host removed them, and keeps them out.
    Banned,
    /// Their account, or the bot itself, was deleted.
    Deleted,
    /// The bot's token was revoked.
    Revoked,
    /// Their seat has passed to the account that they signed in to, or by the host link.
    Moved,
    /// An administrator has banned them, or their owner, from the site.
    Expelled,
    /// It was not recorded, or is a way that only a newer server knows.
    #[serde(other)]
    Unknown,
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
    /// A bot has said that it can begin a game from an opening.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub takes_openings: bool,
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
#[serde(remote = "Self")]
pub struct NewLobby {
    /// What is played.
    #[serde(default = "Ruleset::script", skip_serializing_if = "Ruleset::is_script")]
    #[schema(required)]
    pub ruleset: Ruleset,
    /// Which script, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptRef>,
    /// What differs from the defaults.
    #[serde(flatten)]
    pub change: LobbyChange,
}

may_name_a_script!(request NewLobby);

impl NewLobby {
    /// A lobby with the default settings.
    pub fn new(ruleset: Ruleset) -> Self {
        Self { ruleset, script: None, change: LobbyChange::default() }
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
    /// A bot says that it can begin a game from an opening. It holds from the next start.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub takes_openings: bool,
}

impl Join {
    /// Joins under this name, or else under the caller's nickname.
    pub fn new(name: Option<String>) -> Self {
        Self { name, takes_openings: false }
    }
}

/// Asks to be the one copy of a bot that plays its seat in a lobby.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SeatHolder {
    /// What tells this copy from others: 1 to 64 letters, digits or hyphens.
    #[schema(min_length = 1, max_length = 64)]
    pub copy: String,
}

impl SeatHolder {
    /// A request by this copy.
    pub fn new(copy: String) -> Self {
        Self { copy }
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

/// Asks for a [`HostKey`].
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewHostKey {
    /// Whether the earlier keys stay good. By default the new one replaces them.
    #[serde(default)]
    pub keep_earlier: bool,
}

/// Makes the caller a lobby's host.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Claim {
    /// One of the lobby's host keys.
    pub key: String,
    /// Whether to leave the present host their seat. By default it passes to the caller too.
    #[serde(default)]
    pub leave_seat: bool,
}

/// The secret that makes its holder a lobby's host.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct HostKey {
    /// The secret.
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
#[serde(remote = "Self")]
pub struct LobbySummary {
    /// The lobby's id, which lets its holder watch.
    pub id: LobbyId,
    /// What is played.
    #[serde(default = "Ruleset::script", skip_serializing_if = "Ruleset::is_script")]
    #[schema(required)]
    pub ruleset: Ruleset,
    /// Which script, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptRef>,
    /// The host's heading for the lobby; may be empty.
    pub title: String,
    /// The host's name.
    pub host: String,
    /// Whether the host is a guest.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub host_guest: bool,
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

may_name_a_script!(answer LobbySummary);

/// An open lobby that the caller hosts or sits in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
#[serde(remote = "Self")]
pub struct OwnLobby {
    /// The lobby's id.
    pub id: LobbyId,
    /// What is played.
    #[serde(default = "Ruleset::script", skip_serializing_if = "Ruleset::is_script")]
    #[schema(required)]
    pub ruleset: Ruleset,
    /// Which script, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptRef>,
    /// The host's heading for the lobby; may be empty.
    pub title: String,
    /// The host's name.
    pub host: String,
    /// Whether the host is a guest.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub host_guest: bool,
    /// Whether the caller is the host.
    pub hosting: bool,
    /// Whether the caller is one of its players.
    pub seated: bool,
    /// How many have joined.
    pub players: u32,
    /// Of its latest start; null before the first.
    #[schema(required)]
    pub state: Option<ContestState>,
    /// Set for a tournament, begun or planned.
    #[schema(required)]
    pub format: Option<Format>,
    /// Whether someone else there has offered the caller a rematch.
    pub rematch_offered: bool,
}

may_name_a_script!(answer OwnLobby);

/// Asks for a game against whoever has waited longest, or else to wait.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
#[serde(remote = "Self")]
pub struct QuickMatch {
    /// What to play.
    #[serde(default = "Ruleset::script", skip_serializing_if = "Ruleset::is_script")]
    #[schema(required)]
    pub ruleset: Ruleset,
    /// Which script, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptRef>,
    /// The lobby that an earlier call answered with, when asking again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lobby: Option<LobbyId>,
    /// The opening, if the stranger asks for the same or the caller takes the house instead.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening: Vec<String>,
    /// Whether to meet only someone who wants a rated game too. It takes an account.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub rated: bool,
}

may_name_a_script!(request QuickMatch);

impl QuickMatch {
    /// A first request, with no opening.
    pub fn new(ruleset: Ruleset) -> Self {
        Self { ruleset, script: None, lobby: None, opening: Vec::new(), rated: false }
    }
}

/// Someone who waits for a stranger.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
#[serde(remote = "Self")]
pub struct Waiting {
    /// What they want to play.
    #[serde(default = "Ruleset::script", skip_serializing_if = "Ruleset::is_script")]
    #[schema(required)]
    pub ruleset: Ruleset,
    /// Which script, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptRef>,
    /// Their nickname.
    pub name: String,
    /// Whether they are a person or a bot.
    pub kind: Kind,
    /// Their id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<PlayerId>,
    /// Whether they are a guest.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub guest: bool,
    /// Whether they want a rated game.
    #[serde(default)]
    #[schema(required)]
    pub rated: bool,
    /// Whether this is the caller.
    pub you: bool,
    /// When they began to wait, in milliseconds since 1970.
    pub began_at: i64,
}

may_name_a_script!(answer Waiting);
