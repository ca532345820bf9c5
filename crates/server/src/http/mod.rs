//! The HTTP edge: routes, and what every request passes through.

mod accounts;
mod connection;
pub(crate) mod extract;
mod games;
mod lobbies;
mod openapi;
mod players;
mod replay;
mod results;
mod stakes;
mod steering;
mod web;

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
pub(crate) use connection::accept;
use parlor_api::ErrorCode;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::limits::{Address, Limit};
use crate::problem::{Problem, Result};
use crate::store::sql;
use crate::{WebApp, compat, live, metrics};

type Routes = OpenApiRouter<Arc<App>>;
pub(crate) type AppState = State<Arc<App>>;

const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; \
    form-action 'self'; frame-ancestors 'none'";

pub(crate) fn router(app: &Arc<App>, web_app: WebApp) -> std::io::Result<Router> {
    let parts = [
        players::routes(),
        accounts::routes(),
        lobbies::routes(),
        steering::routes(),
        results::routes(),
        games::routes(),
        replay::routes(),
        stakes::routes(),
    ];
    let (api, document) = parts
        .into_iter()
        .fold(Routes::new().routes(routes!(live::socket::open_socket)), Routes::merge)
        .split_for_parts();
    let document = openapi::complete(document).to_pretty_json().map_err(std::io::Error::other)?;
    let api = api
        .route("/openapi.json", get(([(header::CONTENT_TYPE, "application/json")], document)))
        .fallback(async || Problem::not_found("route"))
        .method_not_allowed_fallback(async || {
            Problem::new(ErrorCode::MethodNotAllowed, "This route does not take that method.")
        });
    // No route uses cookies, so a page from any origin can do no more than curl could.
    let cors = CorsLayer::new()
        .allow_origin(AllowOrigin::any())
        .allow_methods([
            Method::GET,
            Method::HEAD,
            Method::PUT,
            Method::PATCH,
            Method::POST,
            Method::DELETE,
        ])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::LINK, header::RETRY_AFTER])
        .max_age(Duration::from_secs(3600));
    let files = Arc::new(web::Files::new(web_app)?);
    let routes = Router::new()
        .nest("/api/v1", api)
        .merge(compat::routes())
        .route("/healthz", get(health))
        .route(
            "/metrics",
            get(async |State(app): AppState| {
                ([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], metrics::render(&app))
            }),
        )
        .fallback(move |request: Request| std::future::ready(files.answer(&request)))
        .layer(compat::uabc::layer(app))
        .layer(middleware::from_fn_with_state(app.clone(), attend))
        .layer(cors)
        .with_state(app.clone());
    // Paths must be tidied before they are routed, hence a router round the router.
    Ok(Router::new().fallback_service(routes).layer(middleware::from_fn(compat::be_lenient)))
}

async fn health(State(app): AppState) -> Result<&'static str> {
    sql!("SELECT value FROM facts WHERE name = 'schema'").find::<i64>(&app.store).await?;
    Ok("ok\n")
}

async fn attend(State(app): AppState, address: Address, request: Request, next: Next) -> Response {
    // The route's pattern is logged, never the path, which may hold a code or a token.
    let (began, method, route) = (
        Instant::now(),
        request.method().clone(),
        request.extensions().get::<MatchedPath>().cloned(),
    );
    let mut response = match app.limits.spend(Limit::Requests, address) {
        Err(problem) => problem.into_response(),
        Ok(()) if method.is_safe() => next.run(request).await,
        // A write goes on to its end even if the client hangs up.
        Ok(()) => app
            .spawn_to_finish(next.run(request))
            .await
            .unwrap_or_else(|cause| Problem::from(cause).into_response()),
    };
    let status = response.status();
    tracing::debug!(%method, route = route.as_ref().map(MatchedPath::as_str), status = status.as_u16(), ms = began.elapsed().as_millis(), "request");
    app.metrics.requests.add(1);
    app.metrics.refusals.add((status == StatusCode::TOO_MANY_REQUESTS).into());
    app.metrics.failures.add(status.is_server_error().into());
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
