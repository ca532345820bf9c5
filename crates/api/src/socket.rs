use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Error, Game, GameId, Lobby, LobbyId};

/// One text frame from a client. Each is answered by one `ok` or `error`, in order.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ClientMessage {
    /// Any number, handed back in the answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<u64>,
    /// What is asked.
    #[serde(flatten)]
    pub command: Command,
}

impl ClientMessage {
    /// A command whose answer will carry `id`.
    pub fn new(id: Option<u64>, command: Command) -> Self {
        Self { id, command }
    }
}

/// In these, `lobby` is a lobby's code or its id.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Says who is speaking. Watching needs no `hello`.
    Hello {
        /// The player's token.
        token: String,
    },
    /// Shows the caller as present in a lobby that they have joined, and sends each of their
    /// games there: those in play now, then every change and every new game.
    Play {
        /// The lobby's code or id.
        lobby: String,
    },
    /// Undoes `play`.
    StopPlaying {
        /// The lobby's code or id.
        lobby: String,
    },
    /// Sends the lobby now and as it changes, at a bounded rate.
    WatchLobby {
        /// The lobby's code or id.
        lobby: String,
    },
    /// Undoes `watch_lobby`.
    UnwatchLobby {
        /// The lobby's code or id.
        lobby: String,
    },
    /// Sends the game now and as it changes, at a bounded rate.
    WatchGame {
        /// The game's id.
        game: GameId,
    },
    /// Undoes `watch_game`.
    UnwatchGame {
        /// The game's id.
        game: GameId,
    },
    /// As `POST /games/{id}/moves`; `ok` means committed.
    Move {
        /// The game's id.
        game: GameId,
        /// The length of `moves` in the position being answered.
        ply: usize,
        /// The move, in the ruleset's notation.
        #[serde(rename = "move")]
        text: String,
    },
    /// Asks for nothing but the answer.
    Ping,
    /// As `play`, for every lobby that the caller is in or will join, until the socket closes. It
    /// sends their latest 50 games in play, and then every change, new game and `lobby_news`.
    Follow,
}

/// One text frame from the server.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ServerMessage {
    /// A command is done. The views that it asked for have come before.
    #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
    Ok {
        /// The command's `id`, if it had one.
        #[schema(required)]
        id: Option<u64>,
    },
    /// A command was refused.
    #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
    Error {
        /// The command's `id`, if it had one.
        #[schema(required)]
        id: Option<u64>,
        /// Why it was refused.
        error: Error,
    },
    /// A game that is played or watched has changed.
    #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
    Game {
        /// The whole view, which replaces any earlier one.
        game: Box<Game>,
    },
    /// A watched lobby has changed.
    #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
    Lobby {
        /// The whole view, which replaces any earlier one.
        lobby: Box<Lobby>,
    },
    /// Ends a `play`: no more games will come from that lobby.
    #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
    Unseated {
        /// The lobby's id.
        lobby: LobbyId,
        /// Why no more will come.
        reason: Unseated,
    },
    /// For a socket that follows: its player has been offered a rematch there, has had one turned
    /// down, or has lost their seat. The lobby's view says which.
    #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
    LobbyNews {
        /// The lobby's id.
        lobby: LobbyId,
    },
}

/// Why a player gets no more games from a lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Unseated {
    /// The player left, or the host removed them.
    Removed,
    /// The host removed the player, and keeps them out.
    Banned,
    /// The host closed the lobby.
    Finished,
    /// A reason from a newer server. Only `parlor-client` gives it; no JSON reads as this.
    #[serde(skip_deserializing)]
    Unknown,
}
