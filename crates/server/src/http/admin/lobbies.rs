//! Routes for acting on a lobby, which is named by its id or its code.

use axum::extract::State;
use axum::http::StatusCode;
use utoipa_axum::routes;

use crate::admin::Admin;
use crate::edge::{App, AppState, Id};
use crate::http::Routes;
use crate::limits::Address;
use crate::lobby::moderation::Measure;
use crate::problem::Result;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(close_lobby))
        .routes(routes!(unlist_lobby))
        .routes(routes!(clear_title))
}

async fn take(
    app: &App,
    admin: &Admin,
    address: Address,
    lobby: &str,
    measure: Measure,
) -> Result<StatusCode> {
    let found = app.lobbies.find(lobby, address).await?;
    app.administration.take_measure(admin, found.id(), measure).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Closes and unlists a lobby. Games in play end with no winner.
#[utoipa::path(delete, path = "/admin/lobbies/{id}", responses((status = 204)))]
async fn close_lobby(
    State(app): AppState,
    admin: Admin,
    address: Address,
    Id(id): Id<String>,
) -> Result<StatusCode> {
    take(&app, &admin, address, &id, Measure::Close).await
}

/// Takes a lobby off the public list for good.
#[utoipa::path(delete, path = "/admin/lobbies/{id}/listing", responses((status = 204)))]
async fn unlist_lobby(
    State(app): AppState,
    admin: Admin,
    address: Address,
    Id(id): Id<String>,
) -> Result<StatusCode> {
    take(&app, &admin, address, &id, Measure::Unlist).await
}

/// Removes a lobby's title.
#[utoipa::path(delete, path = "/admin/lobbies/{id}/title", responses((status = 204)))]
async fn clear_title(
    State(app): AppState,
    admin: Admin,
    address: Address,
    Id(id): Id<String>,
) -> Result<StatusCode> {
    take(&app, &admin, address, &id, Measure::ClearTitle).await
}
