//! Routes for one game.

use axum::Json;
use axum::extract::State;
use axum::response::IntoResponse;
use parlor_api::{AnalysisProgress, AutoplayChange, Game, GameId, NewForfeit, NewMove};
use parlor_engine::Outlook;
use parlor_rules::Record;
use utoipa_axum::routes;

use super::Routes;
use super::results::download;
use crate::accounts::Caller;
use crate::edge::{App, AppState, BearerToken, Body, Id};
use crate::game::LockedGame;
use crate::limits::Address;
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

/// A player who asks about their game counts as present.
fn show(app: &App, game: &LockedGame, caller: Option<&Caller>) -> Json<Game> {
    if let Some(caller) = caller
        && game.seat_of(caller.id()).is_some()
    {
        app.presence.note_request(&game.config.lobby, caller.id());
    }
    Json(game.view())
}

/// A game as it stands.
#[utoipa::path(get, path = "/games/{id}", responses((status = 200, body = Game)))]
async fn game(State(app): AppState, token: BearerToken, Id(id): Id<GameId>) -> Result<Json<Game>> {
    if token.is_absent() {
        return Ok(show(&app, &app.games.lock(&id).await?, None));
    }
    // This is how a polling player is shown the position.
    let request = async {
        let caller = token.caller_if_any(&app).await?;
        let game = app.games.lock(&id).await?;
        let is_seated = caller.as_ref().is_some_and(|caller| game.seat_of(caller.id()).is_some());
        Ok((show(&app, &game, caller.as_ref()), is_seated))
    };
    let (view, _) = app.health.attend_if(request, |&(_, is_seated)| is_seated).await?;
    Ok(view)
}

/// Makes a move, and answers once it is on disk. Sending it again is harmless.
#[utoipa::path(post, path = "/games/{id}/moves", request_body = NewMove, responses((status = 200, body = Game)))]
async fn make_move(
    State(app): AppState,
    token: BearerToken,
    Id(id): Id<GameId>,
    body: Result<Body<NewMove>>,
) -> Result<Json<Game>> {
    // The move has arrived once its body has, before anything is looked up.
    let request = async {
        let caller = token.caller(&app).await?;
        let Body(new) = body?;
        let game = app.games.play(&id, caller.id(), new.ply, &new.text).await?;
        Ok(show(&app, &game, Some(&caller)))
    };
    app.health.attend(request).await
}

/// The caller loses.
#[utoipa::path(post, path = "/games/{id}/forfeit", request_body = NewForfeit, responses((status = 200, body = Game)))]
async fn forfeit(
    State(app): AppState,
    caller: Caller,
    Id(id): Id<GameId>,
    Body(new): Body<NewForfeit>,
) -> Result<Json<Game>> {
    let game = app.games.forfeit(&id, caller.id(), new).await?;
    Ok(show(&app, &game, Some(&caller)))
}

/// Has the house play for the caller, or stop.
#[utoipa::path(post, path = "/games/{id}/autoplay", request_body = AutoplayChange, responses((status = 200, body = Game)))]
async fn autoplay(
    State(app): AppState,
    caller: Caller,
    Id(id): Id<GameId>,
    Body(change): Body<AutoplayChange>,
) -> Result<Json<Game>> {
    let game = app.games.set_autoplay(&id, caller.id(), change.mode).await?;
    Ok(show(&app, &game, Some(&caller)))
}

/// The game as a record.
#[utoipa::path(get, path = "/games/{id}/record", responses((status = 200, body = Record)))]
async fn record(State(app): AppState, Id(id): Id<GameId>) -> Result<impl IntoResponse> {
    let record = app.games.lock(&id).await?.record();
    let line = serde_json::to_string(&record).map_err(Problem::internal)?;
    Ok(download("application/json", "game.jsonl", line + "\n"))
}

/// As much of a finished game's analysis as is ready.
#[utoipa::path(get, path = "/games/{id}/analysis", responses((status = 200, body = AnalysisProgress)))]
async fn game_analysis(
    State(app): AppState,
    address: Address,
    Id(id): Id<GameId>,
) -> Result<Json<AnalysisProgress>> {
    let position = match app.games.lock(&id).await? {
        game if game.is_over() => game.position().clone(),
        _ => refuse!(Conflict, "This game is still in play. Analyse it once it is over."),
    };
    app.analyser.game(address, &position).await.map(Json)
}

/// The engine's choice, for a player whose turn it is in an unrated game against the house or solo.
#[utoipa::path(get, path = "/games/{id}/hint", responses((status = 200, body = Outlook)))]
async fn hint(
    State(app): AppState,
    address: Address,
    caller: Caller,
    Id(id): Id<GameId>,
) -> Result<Json<Outlook>> {
    let position = app.games.position_for_hint(&id, caller.id()).await?;
    app.analyser.outlook(address, &position).await.map(Json)
}
