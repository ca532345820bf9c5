//! The General Assembly tic-tac-toe API, in its Express and Rails generations at once.

mod boards;
mod form;
mod users;
mod watch;

use std::sync::Arc;
use std::time::UNIX_EPOCH;

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, patch, post};
use axum::{Json, Router};
use serde_json::json;

use crate::edge::App;
use crate::problem::Problem;
use crate::time::Timestamp;

pub(super) fn routes() -> Router<Arc<App>> {
    let script = ([(header::CONTENT_TYPE, "text/javascript")], include_str!("resource-watcher.js"));
    Router::new()
        .route("/sign-up", post(users::sign_up))
        .route("/sign-in", post(users::sign_in))
        .route("/change-password", patch(users::change_password))
        .route("/change-password/{user}", patch(users::change_password))
        .route("/sign-out", delete(users::sign_out))
        .route("/sign-out/{user}", delete(users::sign_out))
        .route("/games", get(boards::list).post(boards::create))
        .route(
            "/games/{id}",
            get(boards::show).patch(boards::update).put(boards::update).delete(boards::remove),
        )
        .route("/games/{id}/watch", get(watch::watch))
        .route("/js/resource-watcher-0.1.0.js", get(script))
}

type Result<T> = std::result::Result<T, Refusal>;

/// Names and messages are the Express generation's, since clients may compare them.
enum Refusal {
    BadParams,
    Validation,
    BadCredentials,
    NotFound,
    MalformedId,
    Unprocessable,
    Unauthorized { had_token: bool },
    Other(Problem),
}

impl<E: Into<Problem>> From<E> for Refusal {
    fn from(cause: E) -> Refusal {
        Refusal::Other(cause.into())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let (status, name, message) = match self {
            Refusal::BadParams => {
                (422, Some("BadParamsError"), "A required parameter was omitted or invalid")
            }
            Refusal::Validation => (422, None, "The receieved params failed a Mongoose validation"),
            Refusal::BadCredentials => {
                (401, Some("BadCredentialsError"), "The provided username or password is incorrect")
            }
            Refusal::NotFound => {
                (404, Some("DocumentNotFoundError"), "The provided ID doesn't match any documents")
            }
            Refusal::MalformedId => {
                (422, Some("CastError"), "A game's id is 24 hexadecimal digits")
            }
            Refusal::Unprocessable => (
                400,
                Some("UnprocessableDataError"),
                "Required request data and/or format is incorrect",
            ),
            Refusal::Unauthorized { had_token } => {
                let challenge = if had_token {
                    r#"Bearer realm="Users", error="invalid_token""#
                } else {
                    r#"Bearer realm="Users""#
                };
                return (
                    StatusCode::UNAUTHORIZED,
                    [(header::WWW_AUTHENTICATE, HeaderValue::from_static(challenge))],
                    "Unauthorized",
                )
                    .into_response();
            }
            Refusal::Other(problem) => {
                return problem.respond_with(Json(json!({"name": "Error", "message": problem.to_string(), "status": problem.code().status()})));
            }
        };
        let mut body = json!({"message": message, "status": status});
        if let Some(name) = name {
            body["name"] = name.into();
        }
        (StatusCode::from_u16(status).unwrap_or(StatusCode::BAD_REQUEST), Json(body))
            .into_response()
    }
}

fn iso_time(at: Timestamp) -> String {
    humantime::format_rfc3339_millis(UNIX_EPOCH + at.since(Timestamp::EPOCH)).to_string()
}
