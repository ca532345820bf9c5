use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// The body of every answer that is no success.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ErrorBody {
    /// What was wrong.
    pub error: Error,
}

/// Why a request was refused. A refused request changes nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = ApiError)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Error {
    /// For programs to tell refusals apart by.
    pub code: ErrorCode,
    /// A sentence for people that says what to do.
    pub message: String,
    /// An administrator has banned the caller from the site. The message gives any reason.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub site_ban: bool,
}

impl Error {
    /// A refusal with this code and sentence.
    pub fn new(code: ErrorCode, message: String) -> Self {
        Self { code, message, site_ban: false }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// The kind of a refusal. Each goes with one HTTP status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The body is not JSON.
    BadRequest,
    /// The token is missing, unknown or expired.
    Unauthorized,
    /// The email address or the password is wrong.
    WrongPassword,
    /// The caller may not do this.
    Forbidden,
    /// Only the lobby's host may do this.
    NotHost,
    /// The caller has no place in that lobby or game.
    NotAPlayer,
    /// The host lets nobody new join.
    LobbyLocked,
    /// The host has banned this player or this name, or an administrator has banned the player.
    Banned,
    /// There is no such route, or nothing with that code or id.
    NotFound,
    /// The route does not take this HTTP method.
    MethodNotAllowed,
    /// The game has moved on from that ply, or is over.
    StaleMove,
    /// Another seat is to move.
    NotYourTurn,
    /// Someone else has that name.
    NameTaken,
    /// An account has that email address.
    EmailTaken,
    /// The lobby holds as many players as it can.
    LobbyFull,
    /// The lobby is closed for good.
    LobbyFinished,
    /// The lobby's match or tournament is still in play.
    AlreadyStarted,
    /// The request makes no sense in the present state.
    Conflict,
    /// The request passes a limit on size.
    TooLarge,
    /// The rules forbid the move, or the text is no move.
    IllegalMove,
    /// A field is missing or has a value that is not allowed.
    Invalid,
    /// Too many requests. Wait, and send it again.
    RateLimited,
    /// A fault of the server's.
    Internal,
    /// The database, or the sign-on provider, cannot be used just now. Send the same request again.
    Unavailable,
    /// A code from a newer server.
    #[serde(other)]
    Unknown,
}

impl ErrorCode {
    /// The HTTP status that goes with this code.
    pub fn status(self) -> u16 {
        match self {
            Self::BadRequest => 400,
            Self::Unauthorized | Self::WrongPassword => 401,
            Self::Forbidden
            | Self::NotHost
            | Self::NotAPlayer
            | Self::LobbyLocked
            | Self::Banned => 403,
            Self::NotFound => 404,
            Self::MethodNotAllowed => 405,
            Self::StaleMove
            | Self::NotYourTurn
            | Self::NameTaken
            | Self::EmailTaken
            | Self::LobbyFull
            | Self::LobbyFinished
            | Self::AlreadyStarted
            | Self::Conflict => 409,
            Self::TooLarge => 413,
            Self::IllegalMove | Self::Invalid => 422,
            Self::RateLimited => 429,
            Self::Internal | Self::Unknown => 500,
            Self::Unavailable => 503,
        }
    }
}
