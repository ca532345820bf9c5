//! Routes by which a host starts, steers and ends a lobby's games.

use axum::extract::State;
use parlor_api::{Lobby, MatchId, Start};
use utoipa_axum::routes;

use super::extract::{Body, Id};
use super::lobbies::{Shown, show};
use super::{AppState, Routes};
use crate::accounts::tokens::Caller;
use crate::limits::Limit;
use crate::lobby::steering::{self, Order};
use crate::lobby::{self, Found};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(start))
        .routes(routes!(pause))
        .routes(routes!(resume))
        .routes(routes!(next_round))
        .routes(routes!(replay_match))
        .routes(routes!(stop))
        .routes(routes!(finish))
}

/// Starts a match or a tournament.
#[utoipa::path(post, path = "/lobbies/{code}/start", request_body = Option<Start>, responses((status = 200, body = Lobby)))]
async fn start(
    State(app): AppState,
    caller: Caller,
    found: Found,
    Body(start): Body<Start>,
) -> Shown {
    app.limits.spend(Limit::Creations, caller.id())?;
    lobby::start::start(&app, &found.lobby.id, caller.id(), start).await?;
    show(&app, &found, &caller).await
}

async fn steer(State(app): AppState, caller: Caller, found: Found, order: Order) -> Shown {
    steering::steer(&app, &found.lobby.id, caller.id(), order).await?;
    show(&app, &found, &caller).await
}

/// Lets the matches in play go on, and no other begin.
#[utoipa::path(post, path = "/lobbies/{code}/pause", responses((status = 200, body = Lobby)))]
async fn pause(app: AppState, caller: Caller, found: Found) -> Shown {
    steer(app, caller, found, Order::Pause).await
}

/// Undoes a pause.
#[utoipa::path(post, path = "/lobbies/{code}/resume", responses((status = 200, body = Lobby)))]
async fn resume(app: AppState, caller: Caller, found: Found) -> Shown {
    steer(app, caller, found, Order::Resume).await
}

/// Lets a paced round begin.
#[utoipa::path(post, path = "/lobbies/{code}/next-round", responses((status = 200, body = Lobby)))]
async fn next_round(app: AppState, caller: Caller, found: Found) -> Shown {
    steer(app, caller, found, Order::NextRound).await
}

/// Strikes a match from the standings and plays it again.
#[utoipa::path(post, path = "/lobbies/{code}/matches/{match}/replay", responses((status = 200, body = Lobby)))]
async fn replay_match(
    State(app): AppState,
    caller: Caller,
    found: Found,
    Id(id): Id<MatchId>,
) -> Shown {
    app.limits.spend(Limit::Creations, caller.id())?;
    steering::replay(&app, &found.lobby.id, caller.id(), &id).await?;
    show(&app, &found, &caller).await
}

/// Ends the match or tournament. Games in play end with no winner.
#[utoipa::path(post, path = "/lobbies/{code}/stop", responses((status = 200, body = Lobby)))]
async fn stop(State(app): AppState, caller: Caller, found: Found) -> Shown {
    steering::stop(&app, &found.lobby.id, caller.id()).await?;
    show(&app, &found, &caller).await
}

/// Stops, and closes the lobby for good.
#[utoipa::path(post, path = "/lobbies/{code}/finish", responses((status = 200, body = Lobby)))]
async fn finish(State(app): AppState, caller: Caller, found: Found) -> Shown {
    lobby::hosting::finish(&app, &found.lobby.id, caller.id()).await?;
    show(&app, &found, &caller).await
}
