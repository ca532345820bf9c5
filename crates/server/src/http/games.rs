//! Routes for one game.

use axum::Json;
use axum::extract::State;
use axum::response::IntoResponse;
use parlor_api::{AnalysisProgress, AutoplayChange, Game, GameId, NewForfeit, NewMove};
use parlor_engine::Outlook;
use parlor_rules::Record;
use utoipa_axum::routes;

use super::extract::{Body, Id};
use super::results::download;
use super::{AppState, Routes};
use crate::accounts::tokens::Caller;
use crate::analysis;
use crate::app::App;
use crate::game::actions;
use crate::game::table::{self, Open};
use crate::limits::Address;
use crate::live::presence;
use crate::problem::{Problem, Result, refuse};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(game))
        .routes(routes!(make_move))
        .routes(routes!(forfeit))
        .routes(routes!(autoplay))
        .routes(routes!(record))
        .routes(routes!(game_analysis))
        .routes(routes!(hint))
}

fn show(app: &App, open: &Open, caller: Option<&Caller>) -> Json<Game> {
    if let Some(caller) = caller.filter(|caller| open.seat_of(caller.id()).is_some()) {
        presence::note_request(app, &open.terms.lobby, caller.id());
    }
    Json(open.current_view())
}

/// A game as it stands.
#[utoipa::path(get, path = "/games/{id}", responses((status = 200, body = Game)))]
async fn game(
    State(app): AppState,
    caller: Option<Caller>,
    Id(id): Id<GameId>,
) -> Result<Json<Game>> {
    Ok(show(&app, &table::open(&app, &id).await?, caller.as_ref()))
}

/// Makes a move, and answers once it is on disk. Sending it again is harmless.
#[utoipa::path(post, path = "/games/{id}/moves", request_body = NewMove, responses((status = 200, body = Game)))]
async fn make_move(
    State(app): AppState,
    caller: Caller,
    Id(id): Id<GameId>,
    Body(new): Body<NewMove>,
) -> Result<Json<Game>> {
    Ok(show(&app, &actions::play(&app, &id, caller.id(), new.ply, &new.text).await?, Some(&caller)))
}

/// The caller loses.
#[utoipa::path(post, path = "/games/{id}/forfeit", request_body = NewForfeit, responses((status = 200, body = Game)))]
async fn forfeit(
    State(app): AppState,
    caller: Caller,
    Id(id): Id<GameId>,
    Body(new): Body<NewForfeit>,
) -> Result<Json<Game>> {
    Ok(show(&app, &actions::forfeit(&app, &id, caller.id(), new).await?, Some(&caller)))
}

/// Has the house play for the caller, or stop.
#[utoipa::path(post, path = "/games/{id}/autoplay", request_body = AutoplayChange, responses((status = 200, body = Game)))]
async fn autoplay(
    State(app): AppState,
    caller: Caller,
    Id(id): Id<GameId>,
    Body(change): Body<AutoplayChange>,
) -> Result<Json<Game>> {
    Ok(show(&app, &actions::autoplay(&app, &id, caller.id(), change.mode).await?, Some(&caller)))
}

/// The game as a record.
#[utoipa::path(get, path = "/games/{id}/record", responses((status = 200, body = Record)))]
async fn record(State(app): AppState, Id(id): Id<GameId>) -> Result<impl IntoResponse> {
    let line = serde_json::to_string(&table::open(&app, &id).await?.record())
        .map_err(Problem::internal)?;
    Ok(download("application/json", "game.jsonl", line + "\n"))
}

/// As much of a finished game's analysis as is ready.
#[utoipa::path(get, path = "/games/{id}/analysis", responses((status = 200, body = AnalysisProgress)))]
async fn game_analysis(
    State(app): AppState,
    address: Address,
    Id(id): Id<GameId>,
) -> Result<Json<AnalysisProgress>> {
    let position = match table::open(&app, &id).await? {
        open if open.is_over() => open.position().clone(),
        _ => refuse!(Conflict, "This game is still in play. Analyse it once it is over."),
    };
    analysis::of_game(&app, address, &position).await.map(Json)
}

/// The engine's choice, for a player whose turn it is in an unrated game against the house or solo.
#[utoipa::path(get, path = "/games/{id}/hint", responses((status = 200, body = Outlook)))]
async fn hint(
    State(app): AppState,
    address: Address,
    caller: Caller,
    Id(id): Id<GameId>,
) -> Result<Json<Outlook>> {
    let open = table::open(&app, &id).await?;
    let seat = actions::seat(&open, caller.id())?;
    if !open.terms.offers_hints() {
        refuse!(Forbidden, "Hints are only for unrated games against the house, or solo.");
    }
    if open.referee.mover() != Some(seat) {
        refuse!(NotYourTurn, "It is not your turn, so there is nothing to hint at.");
    }
    let position = open.position().clone();
    drop(open);
    analysis::outlook(&app, address, &position).await.map(Json)
}
