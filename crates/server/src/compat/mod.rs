//! Other programs' APIs, so that their clients work with only the address changed.

mod tictactoe;
mod uabc;
mod yahtzee;

use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
pub(crate) use uabc::layer as uabc_layer;

use crate::edge::App;

const LENIENT_ROOTS: [&str; 6] =
    ["/sign-up", "/sign-in", "/sign-out", "/change-password", "/games", "/api/game"];

pub(crate) fn routes() -> Router<Arc<App>> {
    tictactoe::routes().merge(yahtzee::routes())
}

/// Real clients double their slashes and end paths with one, and know a preflight's answer as 204.
pub(crate) async fn be_lenient(mut request: Request, next: Next) -> Response {
    let path = request.uri().path();
    let is_preflight = request.method() == Method::OPTIONS;
    if path.contains("//") || path.ends_with('/') {
        let tidy: String = path
            .split('/')
            .filter(|segment| !segment.is_empty())
            .flat_map(|segment| ["/", segment])
            .collect();
        if LENIENT_ROOTS.iter().any(|root| tidy.starts_with(root))
            && let Ok(uri) = format!("{tidy}?{}", request.uri().query().unwrap_or_default()).parse()
        {
            *request.uri_mut() = uri;
        }
    }
    let mut response = next.run(request).await;
    if is_preflight && response.status() == StatusCode::OK {
        *response.status_mut() = StatusCode::NO_CONTENT;
    }
    response
}
