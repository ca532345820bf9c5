use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// The body of every answer that is no success.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ErrorBody {
    pub error: Error,
}

/// Why a request was refused. A refused request changes nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = ApiError)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Error {
    pub code: ErrorCode,
    /// A sentence for people that says what to do.
    pub message: String,
}

impl Error {
    pub fn new(code: ErrorCode, message: String) -> Self {
        Self { code, message }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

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
    Forbidden,
    NotHost,
    NotAPlayer,
    LobbyLocked,
    Banned,
    NotFound,
    MethodNotAllowed,
    /// The game has moved on from that ply, or is over.
    StaleMove,
    NotYourTurn,
    NameTaken,
    EmailTaken,
    LobbyFull,
    LobbyFinished,
    /// The lobby's match or tournament is still in play.
    AlreadyStarted,
    /// The request makes no sense in the present state.
    Conflict,
    TooLarge,
    IllegalMove,
    /// A field is missing or has a value that is not allowed.
    Invalid,
    RateLimited,
    Internal,
    /// The database cannot be reached or written. Send the same request again.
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
