//! Routes for lobbies and their players.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use parlor_api::{
    Claim, HostKey, Join, Lobby, LobbyChange, LobbyId, LobbySummary, NewHostKey, NewHousePlayer,
    NewLobby, PlayerId, QuickMatch, SeatHolder, Waiting,
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use super::scripts::WithScripts;
use crate::accounts::Caller;
use crate::edge::{App, AppState, Body, Id, Params, json_response};
use crate::limits::Limit;
use crate::lobby::{FoundLobby, Medium, Removal, Viewer};
use crate::problem::Result;

/// A [`Lobby`], as its caller may see it.
pub(super) type Shown = Result<Response>;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_lobby, listed_lobbies))
        .routes(routes!(lobby, change_lobby))
        .routes(routes!(join))
        .routes(routes!(hold_seat))
        .routes(routes!(add_house_player))
        .routes(routes!(remove_player))
        .routes(routes!(ban, lift_ban))
        .routes(routes!(create_host_key))
        .routes(routes!(claim))
        .routes(routes!(waiting, quick_match))
}

async fn show_to(app: &App, id: &LobbyId, viewer: Viewer) -> Shown {
    let is_member = match &viewer.player {
        Some(player) => app.lobbies.note_request(id, player).await?,
        None => false,
    };
    let request = app.lobbies.view(id, Medium::Http);
    // This is how a polling player learns that a match has begun.
    let view = if is_member { app.health.attend(request).await? } else { request.await? };
    Ok(json_response(view.for_viewer(&viewer).clone().into()))
}

pub(super) async fn show(app: &App, found: &FoundLobby, caller: &Caller) -> Shown {
    show_to(app, found.id(), found.viewer(Some(caller.id()))).await
}

/// Makes a lobby. Its host is not yet a player.
#[utoipa::path(post, path = "/lobbies", request_body = NewLobby, responses((status = 201, body = Lobby)))]
async fn create_lobby(
    State(app): AppState,
    caller: Caller,
    Body(new): Body<NewLobby>,
) -> Result<(StatusCode, Response)> {
    app.limits.spend(Limit::Creations, caller.id())?;
    let rules = app.scripts.on_offer(new.ruleset, new.script.as_ref())?;
    let id = app.lobbies.create(caller.id(), rules, new.change).await?;
    Ok((StatusCode::CREATED, show_to(&app, &id, Viewer { has_code: true, player: None }).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Page {
    /// The last id of the page before.
    before: Option<LobbyId>,
}

/// The listed lobbies, newest first, 50 at a time.
#[utoipa::path(get, path = "/lobbies", params(Page, WithScripts), responses((status = 200, body = Vec<LobbySummary>)))]
async fn listed_lobbies(
    State(app): AppState,
    Params(page): Params<Page>,
    Params(with): Params<WithScripts>,
) -> Result<Json<Vec<LobbySummary>>> {
    Ok(Json(app.lobbies.listed(page.before.as_ref(), with.scripts).await?))
}

/// A lobby, by its code or its id.
#[utoipa::path(get, path = "/lobbies/{code}", responses((status = 200, body = Lobby)))]
async fn lobby(State(app): AppState, caller: Option<Caller>, found: FoundLobby) -> Shown {
    show_to(&app, found.id(), found.viewer(caller.as_ref().map(Caller::id))).await
}

/// Changes a lobby's settings.
#[utoipa::path(patch, path = "/lobbies/{code}", request_body = Option<LobbyChange>, responses((status = 200, body = Lobby)))]
async fn change_lobby(
    State(app): AppState,
    caller: Caller,
    found: FoundLobby,
    Body(change): Body<LobbyChange>,
) -> Shown {
    app.lobbies.change(found.id(), caller.id(), change).await?;
    show(&app, &found, &caller).await
}

/// Makes the caller one of the lobby's players.
#[utoipa::path(post, path = "/lobbies/{code}/join", request_body = Option<Join>, responses((status = 200, body = Lobby)))]
async fn join(
    State(app): AppState,
    caller: Caller,
    found: FoundLobby,
    Body(join): Body<Join>,
) -> Shown {
    app.lobbies.join(&found, &caller.player, join).await?;
    show(&app, &found, &caller).await
}

/// Makes the caller the one copy of a bot that plays its seat, unless another is.
#[utoipa::path(put, path = "/lobbies/{code}/seat-holder", request_body = SeatHolder, responses((status = 200, body = SeatHolder)))]
async fn hold_seat(
    State(app): AppState,
    caller: Caller,
    found: FoundLobby,
    Body(holder): Body<SeatHolder>,
) -> Result<Json<SeatHolder>> {
    // A bot that comes back is shown nothing until this is done.
    app.health.attend(app.lobbies.hold_seat(found.id(), caller.id(), &holder.copy)).await?;
    Ok(Json(holder))
}

/// Adds a house player.
#[utoipa::path(post, path = "/lobbies/{code}/house", request_body = NewHousePlayer, responses((status = 200, body = Lobby)))]
async fn add_house_player(
    State(app): AppState,
    caller: Caller,
    found: FoundLobby,
    Body(house): Body<NewHousePlayer>,
) -> Shown {
    app.limits.spend(Limit::Creations, caller.id())?;
    app.lobbies.add_house_player(found.id(), caller.id(), house.level).await?;
    show(&app, &found, &caller).await
}

/// Removes a player, who is out of the contest under way for good.
#[utoipa::path(delete, path = "/lobbies/{code}/players/{player}", responses((status = 200, body = Lobby)))]
async fn remove_player(
    State(app): AppState,
    caller: Caller,
    found: FoundLobby,
    Id(player): Id<PlayerId>,
) -> Shown {
    app.lobbies.remove(found.id(), caller.id(), &player, Removal::Remove).await?;
    show(&app, &found, &caller).await
}

/// Removes a player, and keeps them and their name out.
#[utoipa::path(put, path = "/lobbies/{code}/bans/{player}", responses((status = 200, body = Lobby)))]
async fn ban(
    State(app): AppState,
    caller: Caller,
    found: FoundLobby,
    Id(player): Id<PlayerId>,
) -> Shown {
    app.lobbies.remove(found.id(), caller.id(), &player, Removal::Ban).await?;
    show(&app, &found, &caller).await
}

/// Lets a banned player join again.
#[utoipa::path(delete, path = "/lobbies/{code}/bans/{player}", responses((status = 200, body = Lobby)))]
async fn lift_ban(
    State(app): AppState,
    caller: Caller,
    found: FoundLobby,
    Id(player): Id<PlayerId>,
) -> Shown {
    app.lobbies.lift_ban(found.id(), caller.id(), &player).await?;
    show(&app, &found, &caller).await
}

/// Makes a secret that makes its holder the host, by default in place of any earlier one.
#[utoipa::path(post, path = "/lobbies/{code}/host-key", request_body = Option<NewHostKey>, responses((status = 200, body = HostKey)))]
async fn create_host_key(
    State(app): AppState,
    caller: Caller,
    found: FoundLobby,
    Body(wish): Body<NewHostKey>,
) -> Result<Json<HostKey>> {
    app.lobbies.new_host_key(found.id(), caller.id(), wish).await.map(Json)
}

/// Makes the caller the host, and gives them the host's seat.
#[utoipa::path(post, path = "/lobbies/{code}/claim", request_body = Claim, responses((status = 200, body = Lobby)))]
async fn claim(
    State(app): AppState,
    caller: Caller,
    found: FoundLobby,
    Body(claim): Body<Claim>,
) -> Shown {
    app.lobbies.claim(found.id(), &caller.player, claim).await?;
    show(&app, &found, &caller).await
}

/// Who waits for a stranger.
#[utoipa::path(get, path = "/quick-match", params(WithScripts), responses((status = 200, body = Vec<Waiting>)))]
async fn waiting(
    State(app): AppState,
    caller: Option<Caller>,
    Params(with): Params<WithScripts>,
) -> Result<Json<Vec<Waiting>>> {
    Ok(Json(app.lobbies.waiting(caller.as_ref().map(Caller::id), with.scripts).await?))
}

/// Starts a game against whoever has waited longest, or else waits.
#[utoipa::path(post, path = "/quick-match", request_body = QuickMatch, responses((status = 200, body = Lobby)))]
async fn quick_match(State(app): AppState, caller: Caller, Body(wish): Body<QuickMatch>) -> Shown {
    let id = app.lobbies.quick_match(&caller.player, wish).await?;
    show_to(&app, &id, Viewer { has_code: false, player: Some(caller.player.id) }).await
}
