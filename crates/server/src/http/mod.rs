//! Parlor's own routes. A handler reads the request, calls a service and writes the answer.

mod accounts;
mod admin;
mod downloads;
mod games;
mod league;
mod lobbies;
mod openapi;
mod operations;
mod own_data;
mod packages;
mod players;
mod replay;
mod results;
mod scripts;
mod sign_on;
mod socket;
mod stakes;
mod steering;
mod web;

use std::io;
use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::http::header;
use axum::routing::get;
use parlor_api::ErrorCode;
use utoipa_axum::router::OpenApiRouter;

use crate::config::WebApp;
use crate::edge::App;
use crate::problem::Problem;

type Routes = OpenApiRouter<Arc<App>>;

/// The API, the operator's routes, and the web app on every other path.
pub(crate) fn routes(web_app: WebApp) -> io::Result<Router<Arc<App>>> {
    let files = Arc::new(web::Files::new(web_app)?);
    Ok(Router::new()
        .nest("/api/v1", api()?)
        .merge(operations::routes())
        .fallback(move |request: Request| std::future::ready(files.answer(&request))))
}

fn api() -> io::Result<Router<Arc<App>>> {
    let (routes, document) = socket::routes()
        .merge(players::routes())
        .merge(accounts::routes())
        .merge(sign_on::routes())
        .merge(own_data::routes())
        .merge(admin::routes())
        .merge(league::routes())
        .merge(lobbies::routes())
        .merge(steering::routes())
        .merge(results::routes())
        .merge(games::routes())
        .merge(replay::routes())
        .merge(scripts::routes())
        .merge(packages::routes())
        .merge(stakes::routes())
        .split_for_parts();
    let document = openapi::complete(document).to_pretty_json().map_err(io::Error::other)?;
    Ok(routes
        .route("/openapi.json", get(([(header::CONTENT_TYPE, "application/json")], document)))
        .fallback(async || Problem::not_found("route"))
        .method_not_allowed_fallback(async || {
            Problem::new(ErrorCode::MethodNotAllowed, "This route does not take that method.")
        }))
}
