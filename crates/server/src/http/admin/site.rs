//! Routes for the site as a whole: its details, invitations, health and log.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use parlor_api::{Invite, LogEntry, NewInvite, ServerHealth, SiteDetails, SiteInfo};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::admin::Admin;
use crate::cluster::queries as cluster;
use crate::edge::{AppState, Body, Id, Params};
use crate::http::Routes;
use crate::http::operations::check_health;
use crate::http::players::site_info;
use crate::problem::Result;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(change_site))
        .routes(routes!(invites, create_invite))
        .routes(routes!(cancel_invite))
        .routes(routes!(server_health))
        .routes(routes!(admin_log))
}

/// Sets the site's name, notice and contact.
#[utoipa::path(put, path = "/admin/site", request_body = SiteDetails, responses((status = 200, body = SiteInfo)))]
async fn change_site(
    State(app): AppState,
    admin: Admin,
    Body(details): Body<SiteDetails>,
) -> Result<Json<SiteInfo>> {
    app.administration.change_details(&admin, details).await?;
    Ok(Json(site_info(&app).await))
}

/// The invitations that still work, and then the latest others, up to 500.
#[utoipa::path(get, path = "/admin/invites", responses((status = 200, body = Vec<Invite>)))]
async fn invites(State(app): AppState, admin: Admin) -> Result<Json<Vec<Invite>>> {
    app.administration.invites(&admin).await.map(Json)
}

/// Makes an invitation. Only this answer has its link.
#[utoipa::path(post, path = "/admin/invites", request_body = Option<NewInvite>, responses((status = 201, body = Invite)))]
async fn create_invite(
    State(app): AppState,
    admin: Admin,
    Body(wish): Body<NewInvite>,
) -> Result<(StatusCode, Json<Invite>)> {
    Ok((StatusCode::CREATED, Json(app.administration.invite(&admin, wish).await?)))
}

/// Ends an invitation. The accounts that it has made stay.
#[utoipa::path(delete, path = "/admin/invites/{id}", responses((status = 204)))]
async fn cancel_invite(
    State(app): AppState,
    admin: Admin,
    Id(id): Id<String>,
) -> Result<StatusCode> {
    app.administration.cancel_invite(&admin, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// How the server is doing.
#[utoipa::path(get, path = "/admin/health", responses((status = 200, body = ServerHealth)))]
async fn server_health(State(app): AppState, admin: Admin) -> Result<Json<ServerHealth>> {
    let mut checks = vec![check_health(&app).await];
    if let Some(sign_on) = &app.sign_on {
        checks.push(sign_on.check_provider().await);
    }
    let census = app.administration.census(&admin).await?;
    let nodes = cluster::count_nodes(&mut app.store.read().await?).await?;
    Ok(Json(ServerHealth {
        problems: checks.into_iter().filter_map(Result::err).map(|it| it.to_string()).collect(),
        started_at: app.started_at.millis(),
        database: if app.store.is_shared() { "PostgreSQL" } else { "SQLite" }.into(),
        nodes: nodes.max(1),
        accounts: census.accounts,
        games_in_play: census.games_in_play,
        sockets: app.limits.sockets.open() as u32,
        moves: app.metrics.moves.get(),
        requests: app.metrics.http_requests.get(),
        failures: app.metrics.http_failures.get(),
    }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct LogPage {
    /// Only what was done to this player, lobby, invitation or script.
    subject: Option<String>,
    /// The last id of the page before.
    before: Option<String>,
}

/// What administrators and the operator have done, newest first, 50 at a time.
#[utoipa::path(get, path = "/admin/log", params(LogPage), responses((status = 200, body = Vec<LogEntry>)))]
async fn admin_log(
    State(app): AppState,
    admin: Admin,
    Params(page): Params<LogPage>,
) -> Result<Json<Vec<LogEntry>>> {
    app.administration.log(&admin, page.subject.as_deref(), page.before.as_deref()).await.map(Json)
}
