//! Routes for one game.

use axum::Json;
use axum::extract::State;
use axum::response::IntoResponse;
use parlor_api::{
    AnalysisProgress, AutoplayChange, Company, Game, GameId, NewForfeit, NewMove, Undo,
};
use parlor_engine::Outlook;
use parlor_rules::{Audience, Record};
use utoipa_axum::routes;

use super::Routes;
use super::downloads::download;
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
        .routes(routes!(offer_draw, drop_draw_offer))
        .routes(routes!(call_off))
        .routes(routes!(claim_game))
        .routes(routes!(undo))
        .routes(routes!(company))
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
    Json(game.view(game.audience(caller.map(Caller::id))))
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

/// Offers a draw, or accepts the opponent's offer.
#[utoipa::path(post, path = "/games/{id}/draw", responses((status = 200, body = Game)))]
async fn offer_draw(
    State(app): AppState,
    caller: Caller,
    Id(id): Id<GameId>,
) -> Result<Json<Game>> {
    let game = app.games.offer_draw(&id, caller.id()).await?;
    Ok(show(&app, &game, Some(&caller)))
}

/// Turns the opponent's offer of a draw down, or takes the caller's back.
#[utoipa::path(delete, path = "/games/{id}/draw", responses((status = 200, body = Game)))]
async fn drop_draw_offer(
    State(app): AppState,
    caller: Caller,
    Id(id): Id<GameId>,
) -> Result<Json<Game>> {
    let game = app.games.drop_draw_offer(&id, caller.id()).await?;
    Ok(show(&app, &game, Some(&caller)))
}

/// Ends the match with no winner: before all have moved, or once the opponent has gone.
#[utoipa::path(post, path = "/games/{id}/call-off", responses((status = 200, body = Game)))]
async fn call_off(State(app): AppState, caller: Caller, Id(id): Id<GameId>) -> Result<Json<Game>> {
    let game = app.games.abort(&id, caller.id()).await?;
    Ok(show(&app, &game, Some(&caller)))
}

/// Takes the win from an opponent who has gone from a game with no clock.
#[utoipa::path(post, path = "/games/{id}/claim", responses((status = 200, body = Game)))]
async fn claim_game(
    State(app): AppState,
    caller: Caller,
    Id(id): Id<GameId>,
) -> Result<Json<Game>> {
    let game = app.games.claim(&id, caller.id()).await?;
    Ok(show(&app, &game, Some(&caller)))
}

/// Takes the caller's last move back, against the house or solo. The game is practice from then on.
#[utoipa::path(post, path = "/games/{id}/undo", request_body = Undo, responses((status = 200, body = Game)))]
async fn undo(
    State(app): AppState,
    caller: Caller,
    Id(id): Id<GameId>,
    Body(body): Body<Undo>,
) -> Result<Json<Game>> {
    let game = app.games.undo(&id, caller.id(), body).await?;
    Ok(show(&app, &game, Some(&caller)))
}

/// How many watch, and which players are away.
#[utoipa::path(get, path = "/games/{id}/company", responses((status = 200, body = Company)))]
async fn company(State(app): AppState, Id(id): Id<GameId>) -> Result<Json<Company>> {
    let absences = app.games.absences(&id).await?;
    Ok(Json(Company { watchers: app.hub.audience(&id), absences }))
}

/// The game as a record, with the text of its script if it has one.
#[utoipa::path(get, path = "/games/{id}/record", responses((status = 200, body = Record)))]
async fn record(
    State(app): AppState,
    token: BearerToken,
    Id(id): Id<GameId>,
) -> Result<impl IntoResponse> {
    let caller = token.caller_if_any(&app).await?;
    let game = app.games.lock(&id).await?;
    let record = game.record(game.audience(caller.as_ref().map(Caller::id))).with_source();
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
    let record = match app.games.lock(&id).await? {
        game if game.is_over() => game.record(Audience::Watcher),
        _ => refuse!(Conflict, "This game is still in play. Analyse it once it is over."),
    };
    let opening_plies = record.opening_plies.unwrap_or(0);
    app.analyser.game(address, &record.position()?, opening_plies).await.map(Json)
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
