//! What every request passes through.

use std::time::{Duration, Instant};

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use tracing::Instrument;
use tracing::field::Empty;

use super::app::{App, AppState};
use crate::limits::{Address, Limit};
use crate::problem::Problem;

const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; img-src 'self' data:; object-src 'none'; \
    base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// Each is added to an answer that does not have its own.
const DEFAULT_HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
];

/// No route uses cookies, so a page from any origin can do no more than curl could.
pub(crate) fn cors() -> CorsLayer {
    let methods =
        [Method::GET, Method::HEAD, Method::PUT, Method::PATCH, Method::POST, Method::DELETE];
    CorsLayer::new()
        .allow_origin(AllowOrigin::any())
        .allow_methods(methods)
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::LINK, header::RETRY_AFTER])
        .max_age(Duration::from_hours(1))
}

/// Limits, logs and counts a request, and adds the default headers to its answer.
pub(crate) async fn observe(
    State(app): AppState,
    address: Address,
    request: Request,
    next: Next,
) -> Response {
    let began = Instant::now();
    // The route's pattern is logged, never the path, which may hold a code or a token.
    let route = request.extensions().get::<MatchedPath>().map(MatchedPath::as_str);
    let span = tracing::error_span!("request", method = %request.method(), route, lobby = Empty);
    let mut response = run(&app, address, request, next).instrument(span.clone()).await;
    let status = response.status();
    tracing::debug!(parent: &span, status = status.as_u16(), ms = began.elapsed().as_millis(), "request");
    app.metrics.http_requests.inc();
    if status == StatusCode::TOO_MANY_REQUESTS {
        app.metrics.http_rate_limited.inc();
    }
    if status.is_server_error() {
        app.metrics.http_failures.inc();
    }
    for (name, value) in DEFAULT_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

async fn run(app: &App, address: Address, request: Request, next: Next) -> Response {
    if let Err(problem) = app.limits.spend(Limit::Requests, address) {
        return problem.into_response();
    }
    if request.method().is_safe() {
        return next.run(request).await;
    }
    // A write goes on to its end even if the client hangs up.
    match app.tasks.spawn_to_finish(next.run(request).in_current_span()).await {
        Ok(response) => response,
        Err(panic) => Problem::from(panic).into_response(),
    }
}
