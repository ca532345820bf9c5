//! Routes for finding players and acting on them.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use parlor_api::{ManagedPlayer, NewBan, PlayerChange, PlayerId, ResetLink, RoleChange, Voided};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::accounts::queries::PlayerGroup;
use crate::admin::Admin;
use crate::edge::{AppState, Body, Id, Params};
use crate::http::Routes;
use crate::problem::Result;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(find_players))
        .routes(routes!(managed_player, rename_player))
        .routes(routes!(managed_bots))
        .routes(routes!(ban_player, pardon_player))
        .routes(routes!(set_role))
        .routes(routes!(create_reset_link))
        .routes(routes!(void_games))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// Part of a name or of an email address, or a whole id.
    #[serde(default)]
    q: String,
    /// By default, accounts and their bots.
    #[serde(default)]
    #[param(inline)]
    show: PlayerGroup,
    /// The last id of the page before.
    before: Option<PlayerId>,
}

/// Lists or finds players, newest first, 50 at a time.
#[utoipa::path(get, path = "/admin/players", params(Search), responses((status = 200, body = Vec<ManagedPlayer>)))]
async fn find_players(
    State(app): AppState,
    admin: Admin,
    Params(search): Params<Search>,
) -> Result<Json<Vec<ManagedPlayer>>> {
    app.administration
        .search(&admin, &search.q, search.show, search.before.as_ref())
        .await
        .map(Json)
}

/// One player.
#[utoipa::path(get, path = "/admin/players/{id}", responses((status = 200, body = ManagedPlayer)))]
async fn managed_player(
    State(app): AppState,
    admin: Admin,
    Id(id): Id<PlayerId>,
) -> Result<Json<ManagedPlayer>> {
    app.administration.player(&admin, &id).await.map(Json)
}

/// An account's bots.
#[utoipa::path(get, path = "/admin/players/{id}/bots", responses((status = 200, body = Vec<ManagedPlayer>)))]
async fn managed_bots(
    State(app): AppState,
    admin: Admin,
    Id(id): Id<PlayerId>,
) -> Result<Json<Vec<ManagedPlayer>>> {
    app.administration.bots(&admin, &id).await.map(Json)
}

/// Renames a player, in their lobbies and past games too.
#[utoipa::path(patch, path = "/admin/players/{id}", request_body = PlayerChange, responses((status = 200, body = ManagedPlayer)))]
async fn rename_player(
    State(app): AppState,
    admin: Admin,
    Id(id): Id<PlayerId>,
    Body(change): Body<PlayerChange>,
) -> Result<Json<ManagedPlayer>> {
    app.administration.rename(&admin, &id, &change.name).await?;
    app.administration.player(&admin, &id).await.map(Json)
}

/// Bans a player from the site, which ends their tokens, sockets, seats and hosting, and those of their bots.
#[utoipa::path(put, path = "/admin/players/{id}/ban", request_body = Option<NewBan>, responses((status = 200, body = ManagedPlayer)))]
async fn ban_player(
    State(app): AppState,
    admin: Admin,
    Id(id): Id<PlayerId>,
    Body(ban): Body<NewBan>,
) -> Result<Json<ManagedPlayer>> {
    app.administration.ban(&admin, &id, &ban.reason).await?;
    app.administration.player(&admin, &id).await.map(Json)
}

/// Ends a ban. The account signs in again, and gives its bots new tokens.
#[utoipa::path(delete, path = "/admin/players/{id}/ban", responses((status = 200, body = ManagedPlayer)))]
async fn pardon_player(
    State(app): AppState,
    admin: Admin,
    Id(id): Id<PlayerId>,
) -> Result<Json<ManagedPlayer>> {
    app.administration.pardon(&admin, &id).await?;
    app.administration.player(&admin, &id).await.map(Json)
}

/// Sets another account's role.
#[utoipa::path(put, path = "/admin/players/{id}/role", request_body = RoleChange, responses((status = 200, body = ManagedPlayer)))]
async fn set_role(
    State(app): AppState,
    admin: Admin,
    Id(id): Id<PlayerId>,
    Body(change): Body<RoleChange>,
) -> Result<Json<ManagedPlayer>> {
    app.administration.set_role(&admin, &id, change.role).await?;
    app.administration.player(&admin, &id).await.map(Json)
}

/// Makes a link that sets a new password, once and within a day, in place of any earlier link.
#[utoipa::path(post, path = "/admin/players/{id}/password-reset", responses((status = 201, body = ResetLink)))]
async fn create_reset_link(
    State(app): AppState,
    admin: Admin,
    Id(id): Id<PlayerId>,
) -> Result<(StatusCode, Json<ResetLink>)> {
    Ok((StatusCode::CREATED, Json(app.administration.reset_link(&admin, &id).await?)))
}

/// Takes a player's finished rated matches out of everyone's records, ratings and high scores, for good.
#[utoipa::path(post, path = "/admin/players/{id}/void", responses((status = 200, body = Voided)))]
async fn void_games(
    State(app): AppState,
    admin: Admin,
    Id(id): Id<PlayerId>,
) -> Result<Json<Voided>> {
    app.administration.void_games(&admin, &id).await.map(Json)
}
