//! Routes by which a lobby's games are started, steered and ended.

use axum::extract::State;
use parlor_api::{Lobby, MatchId, Rematch, Start};
use utoipa_axum::routes;

use super::Routes;
use super::lobbies::{Shown, show};
use crate::accounts::Caller;
use crate::edge::{AppState, Body, Id};
use crate::limits::Limit;
use crate::lobby::{FoundLobby, Steer};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(start))
        .routes(routes!(rematch, drop_rematch))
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
    found: FoundLobby,
    Body(start): Body<Start>,
) -> Shown {
    app.limits.spend(Limit::Creations, caller.id())?;
    app.lobbies.start(found.id(), caller.id(), start).await?;
    show(&app, &found, &caller).await
}

/// Offers a rematch, or accepts one. It begins once every person in the match has asked.
#[utoipa::path(post, path = "/lobbies/{code}/rematch", request_body = Rematch, responses((status = 200, body = Lobby)))]
async fn rematch(
    State(app): AppState,
    caller: Caller,
    found: FoundLobby,
    Body(wish): Body<Rematch>,
) -> Shown {
    app.limits.spend(Limit::Creations, caller.id())?;
    app.lobbies.ask_for_rematch(found.id(), caller.id(), wish).await?;
    show(&app, &found, &caller).await
}

/// Turns an offer of a rematch down, or takes the caller's back.
#[utoipa::path(delete, path = "/lobbies/{code}/rematch", responses((status = 200, body = Lobby)))]
async fn drop_rematch(State(app): AppState, caller: Caller, found: FoundLobby) -> Shown {
    app.lobbies.drop_rematch(found.id(), caller.id()).await?;
    show(&app, &found, &caller).await
}

async fn steer(State(app): AppState, caller: Caller, found: FoundLobby, steer: Steer) -> Shown {
    app.lobbies.steer(found.id(), caller.id(), steer).await?;
    show(&app, &found, &caller).await
}

/// Lets the matches in play go on, and no other begin.
#[utoipa::path(post, path = "/lobbies/{code}/pause", responses((status = 200, body = Lobby)))]
async fn pause(app: AppState, caller: Caller, found: FoundLobby) -> Shown {
    steer(app, caller, found, Steer::Pause).await
}

/// Undoes a pause.
#[utoipa::path(post, path = "/lobbies/{code}/resume", responses((status = 200, body = Lobby)))]
async fn resume(app: AppState, caller: Caller, found: FoundLobby) -> Shown {
    steer(app, caller, found, Steer::Resume).await
}

/// Lets a paced round begin.
#[utoipa::path(post, path = "/lobbies/{code}/next-round", responses((status = 200, body = Lobby)))]
async fn next_round(app: AppState, caller: Caller, found: FoundLobby) -> Shown {
    steer(app, caller, found, Steer::NextRound).await
}

/// Strikes a match from the standings, records and ratings, and plays it again.
#[utoipa::path(post, path = "/lobbies/{code}/matches/{match}/replay", responses((status = 200, body = Lobby)))]
async fn replay_match(
    State(app): AppState,
    caller: Caller,
    found: FoundLobby,
    Id(id): Id<MatchId>,
) -> Shown {
    app.limits.spend(Limit::Creations, caller.id())?;
    app.lobbies.replay(found.id(), caller.id(), &id).await?;
    show(&app, &found, &caller).await
}

/// Ends the match or tournament. Games in play end with no winner.
#[utoipa::path(post, path = "/lobbies/{code}/stop", responses((status = 200, body = Lobby)))]
async fn stop(State(app): AppState, caller: Caller, found: FoundLobby) -> Shown {
    app.lobbies.stop(found.id(), caller.id()).await?;
    show(&app, &found, &caller).await
}

/// Stops, and closes the lobby for good.
#[utoipa::path(post, path = "/lobbies/{code}/finish", responses((status = 200, body = Lobby)))]
async fn finish(State(app): AppState, caller: Caller, found: FoundLobby) -> Shown {
    app.lobbies.finish(found.id(), caller.id()).await?;
    show(&app, &found, &caller).await
}
