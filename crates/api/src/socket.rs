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
    #[serde(flatten)]
    pub command: Command,
}

impl ClientMessage {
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
        token: String,
    },
    /// Shows the caller as present in a lobby that they have joined, and sends each of their
    /// games there: those in play now, then every change and every new game.
    Play {
        lobby: String,
    },
    StopPlaying {
        lobby: String,
    },
    /// Sends the lobby now and as it changes, at a bounded rate.
    WatchLobby {
        lobby: String,
    },
    UnwatchLobby {
        lobby: String,
    },
    /// Sends the game now and as it changes, at a bounded rate.
    WatchGame {
        game: GameId,
    },
    UnwatchGame {
        game: GameId,
    },
    /// As `POST /games/{id}/moves`; `ok` means committed.
    Move {
        game: GameId,
        ply: usize,
        #[serde(rename = "move")]
        text: String,
    },
    Ping,
}

/// One text frame from the server.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ServerMessage {
    #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
    Ok {
        #[schema(required)]
        id: Option<u64>,
    },
    #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
    Error {
        #[schema(required)]
        id: Option<u64>,
        error: Error,
    },
    #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
    Game { game: Box<Game> },
    #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
    Lobby { lobby: Box<Lobby> },
    /// Ends a `play`: no more games will come from that lobby.
    #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
    Unseated { lobby: LobbyId, reason: Unseated },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Unseated {
    /// The player left, or the host removed them.
    Removed,
    Banned,
    /// The host closed the lobby.
    Finished,
    /// A reason from a newer server. Only `parlor-client` gives it; no JSON reads as this.
    #[serde(skip_deserializing)]
    Unknown,
}
