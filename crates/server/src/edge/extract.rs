//! The parts of a request, each refused in the API's own error shape.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, RawPathParams, Request};
use axum::http::header;
use axum::http::request::Parts;
use parlor_api::ErrorCode;
use serde::de::DeserializeOwned;

use super::app::App;
use crate::accounts::UserAgent;
use crate::league::LeagueRow;
use crate::limits::Address;
use crate::lobby::FoundLobby;
use crate::problem::{Problem, Result, refuse};

pub(crate) const LARGEST_BODY: usize = 64 * 1024;
const TIME_TO_SEND_A_BODY: Duration = Duration::from_secs(60);

impl FromRequestParts<Arc<App>> for Address {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Address> {
        Ok(app.trusted_proxies.client(parts))
    }
}

impl<S: Sync> FromRequestParts<S> for UserAgent {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<UserAgent> {
        let header = parts.headers.get(header::USER_AGENT).and_then(|value| value.to_str().ok());
        Ok(UserAgent::new(header.unwrap_or_default()))
    }
}

async fn path_parameter(parts: &mut Parts, wanted: impl Fn(&str) -> bool) -> Result<String> {
    let parameters = RawPathParams::from_request_parts(parts, &()).await.ok();
    let value =
        parameters.iter().flatten().find(|(name, value)| wanted(name) && !value.contains('\0'));
    value.map(|(_, value)| value.to_owned()).ok_or_else(|| Problem::not_found("thing"))
}

/// The lobby that the path's `{code}` names.
impl FromRequestParts<Arc<App>> for FoundLobby {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<FoundLobby> {
        let code = path_parameter(parts, |name| name == "code").await?;
        app.lobbies.find(&code, app.trusted_proxies.client(parts)).await
    }
}

/// The league that it names.
impl FromRequestParts<Arc<App>> for LeagueRow {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<LeagueRow> {
        let code = path_parameter(parts, |name| name == "code").await?;
        app.leagues.find(&code, app.trusted_proxies.client(parts)).await
    }
}

/// The path's parameter other than `{code}`.
pub(crate) struct Id<T>(pub(crate) T);

impl<T: From<String>, S: Sync> FromRequestParts<S> for Id<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Id<T>> {
        Ok(Id(path_parameter(parts, |name| name != "code").await?.into()))
    }
}

pub(crate) struct Params<T>(pub(crate) T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Params<T>> {
        if parts.uri.query().is_some_and(|query| query.contains("%00")) {
            refuse!(Invalid, "The query holds a NUL character. Leave it out.");
        }
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query
            .map(|query| Params(query.0))
            .map_err(|cause| Problem::new(ErrorCode::Invalid, cause.body_text()))
    }
}

/// As people say it. Every limit is a whole number of one of these.
fn size(bytes: usize) -> String {
    const KIB: usize = 1024;
    const MIB: usize = 1024 * KIB;
    if bytes >= MIB { format!("{} MiB", bytes / MIB) } else { format!("{} KiB", bytes / KIB) }
}

pub(crate) async fn read_body(request: Request, largest: usize) -> Result<Bytes> {
    let too_large = || {
        Problem::new(
            ErrorCode::TooLarge,
            format!("That is too large. Send at most {}.", size(largest)),
        )
    };
    if axum::body::HttpBody::size_hint(request.body()).lower() > largest as u64 {
        return Err(too_large());
    }
    let reading = axum::body::to_bytes(request.into_body(), largest);
    let Ok(body) = tokio::time::timeout(TIME_TO_SEND_A_BODY, reading).await else {
        refuse!(BadRequest, "The body took too long to arrive.");
    };
    body.map_err(|_| too_large())
}

/// A JSON object, whatever type the request declares. No body at all counts as `{}`.
pub(crate) struct Body<T>(pub(crate) T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Body<T>> {
        let body = read_body(request, LARGEST_BODY).await?;
        let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&body).trim_ascii();
        let is_absent = matches!(body, b"" | b"null");
        let object = match serde_json::from_slice(if is_absent { b"{}" } else { body }) {
            Ok(object @ serde_json::Value::Object(_)) => object,
            Ok(_) => refuse!(Invalid, "The body must be a JSON object."),
            Err(cause) => refuse!(BadRequest, "The body is not JSON: {cause}."),
        };
        serde_path_to_error::deserialize(object).map(Body).map_err(|cause| {
            let cause = crate::text::excerpt(&cause.to_string(), 300);
            Problem::new(ErrorCode::Invalid, format!("The body is not as expected: {cause}."))
        })
    }
}
