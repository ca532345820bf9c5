//! The one error type of a request, from the services to the edge.
//!
//! A fault of the server's is logged where it becomes a `Problem`, inside the span that names the
//! game or the lobby.

use std::time::Duration;

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use parlor_api::{Error, ErrorBody, ErrorCode};
use parlor_rules::RulesError;

use crate::store::{DbError, ErrorKind};

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", error.message)]
pub(crate) struct Problem {
    pub(crate) error: Error,
    pub(crate) retry_after_s: Option<u32>,
}

/// Returns a [`Problem`] with an [`ErrorCode`] and a formatted message.
macro_rules! refuse {
    ($code:ident, $($message:tt)+) => {
        return Err($crate::problem::Problem::new(parlor_api::ErrorCode::$code, format!($($message)+)).into())
    };
}
pub(crate) use refuse;

impl Problem {
    pub(crate) fn new(code: ErrorCode, message: impl Into<String>) -> Problem {
        Problem { error: Error::new(code, message.into()), retry_after_s: None }
    }

    pub(crate) fn not_found(what: &str) -> Problem {
        Problem::new(ErrorCode::NotFound, format!("There is no such {what}. Check the address."))
    }

    pub(crate) fn too_many(what: &str, wait: Duration) -> Problem {
        let seconds = wait.as_millis().max(1).div_ceil(1000) as u32;
        let problem = Problem::new(
            ErrorCode::RateLimited,
            format!("Too many {what}. Try again in {}.", in_words(seconds)),
        );
        Problem { retry_after_s: Some(seconds), ..problem }
    }

    /// For someone whom an administrator has banned.
    pub(crate) fn site_ban(code: ErrorCode, reason: &str) -> Problem {
        let mut message = "An administrator has banned you from this site.".to_owned();
        if !reason.is_empty() {
            message += &format!(" The reason given is: {reason}");
        }
        Problem { error: Error { code, message, site_ban: true }, retry_after_s: None }
    }

    /// A fault of ours. Its cause goes to the log, not to the client.
    pub(crate) fn internal(cause: impl std::fmt::Display) -> Problem {
        tracing::error!(%cause, "internal error");
        Problem::new(ErrorCode::Internal, "Something went wrong on the server. Its log says what.")
    }

    pub(crate) fn unavailable() -> Problem {
        let message = "The database cannot be used just now. Send the same request again.";
        Problem { retry_after_s: Some(1), ..Problem::new(ErrorCode::Unavailable, message) }
    }

    pub(crate) fn code(&self) -> ErrorCode {
        self.error.code
    }

    /// Whether the same request may work if it is made again.
    pub(crate) fn is_transient(&self) -> bool {
        self.code() == ErrorCode::Unavailable
    }

    /// This problem's status and headers, with a body of another shape.
    pub(crate) fn respond_with(&self, body: impl IntoResponse) -> Response {
        let status =
            StatusCode::from_u16(self.code().status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut response = (status, body).into_response();
        if let Some(seconds) = self.retry_after_s {
            response.headers_mut().insert(header::RETRY_AFTER, seconds.into());
        }
        if status == StatusCode::UNAUTHORIZED {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}

/// Rounded up.
fn in_words(seconds: u32) -> String {
    match seconds {
        ..=120 => format!("{seconds} s"),
        121..=7200 => format!("{} minutes", seconds.div_ceil(60)),
        _ => format!("{} hours", seconds.div_ceil(3600)),
    }
}

impl From<DbError> for Problem {
    fn from(cause: DbError) -> Problem {
        match cause.kind {
            ErrorKind::Closed => Problem::unavailable(),
            ErrorKind::Transient | ErrorKind::Deadlock => {
                tracing::warn!(%cause, "database error");
                Problem::unavailable()
            }
            ErrorKind::UniqueViolation | ErrorKind::Permanent => Problem::internal(cause),
        }
    }
}

/// For the operator's commands, and for the server's start.
impl From<Problem> for crate::error::Error {
    fn from(problem: Problem) -> crate::error::Error {
        crate::error::Error::Refused(problem.to_string())
    }
}

impl From<RulesError> for Problem {
    fn from(cause: RulesError) -> Problem {
        Problem::new(ErrorCode::IllegalMove, cause.to_string())
    }
}

impl From<tokio::task::JoinError> for Problem {
    fn from(cause: tokio::task::JoinError) -> Problem {
        Problem::internal(cause)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        self.respond_with(axum::Json(ErrorBody { error: self.error.clone() }))
    }
}
