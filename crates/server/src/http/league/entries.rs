//! Routes for entries and their games.

use axum::Json;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::Response;
use parlor_api::{
    Challenge, Entry, EntryGames, ErrorCode, Exhibition, Language, LeagueGame, Submitted,
};
use parlor_arena::Starter;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::accounts::Caller;
use crate::edge::{AppState, Body, Id, Params, read_body};
use crate::http::Routes;
use crate::http::downloads::download;
use crate::league::{Insider, LARGEST_UPLOAD, Upload};
use crate::limits::Limit;
use crate::problem::{Problem, Result, refuse};
use crate::time::Timestamp;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(starter))
        .routes(routes!(submit))
        .routes(routes!(entry))
        .routes(routes!(entry_source))
        .routes(routes!(entry_games))
        .routes(routes!(league_game))
        .routes(routes!(challenge))
        .routes(routes!(visit))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct StarterWanted {
    language: Language,
    /// For Python: the bot that looks ahead with the module `parlor_games`.
    #[serde(default)]
    search: bool,
}

/// A zip with a working bot, how to try and submit it, and the league's script.
#[utoipa::path(get, path = "/leagues/{code}/starter", params(StarterWanted), responses((status = 200, body = String, content_type = "application/zip")))]
async fn starter(
    State(app): AppState,
    insider: Insider,
    Params(wanted): Params<StarterWanted>,
) -> Result<Response> {
    let starter = match (wanted.language, wanted.search) {
        (Language::Python, true) => Starter::SEARCHING,
        (_, true) => refuse!(Invalid, "search: the searching bot is in Python."),
        (language, false) => Starter::of(language).ok_or_else(|| {
            Problem::new(
                ErrorCode::Invalid,
                "language: choose python, javascript, java, cpp or rust.",
            )
        })?,
    };
    Ok(download("application/zip", "starter.zip", app.leagues.starter(&insider, &starter)?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct FileSent {
    /// The file's name, whose ending tells its language. A zip needs none.
    #[serde(default)]
    name: String,
    /// For the staff: it is their own, to be made a fixed opponent.
    #[serde(default)]
    opponent: bool,
}

/// Uploads an entry: a source file or a zip. It is answered once that is on disk, and is checked afterwards.
#[utoipa::path(post, path = "/leagues/{code}/entries", params(FileSent), request_body(content = String, content_type = "application/octet-stream"), responses((status = 201, body = Submitted)))]
async fn submit(
    State(app): AppState,
    insider: Insider,
    Params(file): Params<FileSent>,
    request: Request,
) -> Result<(StatusCode, Json<Submitted>)> {
    let bytes = read_body(request, LARGEST_UPLOAD).await?;
    let upload =
        Upload { name: file.name, bytes, is_opponent: file.opponent, arrived_at: Timestamp::now() };
    Ok((StatusCode::CREATED, Json(app.leagues.submit(&insider, upload).await?)))
}

/// An entry and its check, for its team and the staff.
#[utoipa::path(get, path = "/entries/{id}", responses((status = 200, body = Entry)))]
async fn entry(State(app): AppState, caller: Caller, Id(id): Id<String>) -> Result<Json<Entry>> {
    app.leagues.entry(&id, caller.id()).await.map(Json)
}

/// The file that was sent.
#[utoipa::path(get, path = "/entries/{id}/source", responses((status = 200, body = String, content_type = "application/octet-stream")))]
async fn entry_source(
    State(app): AppState,
    caller: Caller,
    Id(id): Id<String>,
) -> Result<Response> {
    let (name, bytes) = app.leagues.source(&id, caller.id()).await?;
    Ok(download("application/octet-stream", &name, bytes))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Page {
    /// The `next` of the page before.
    after: Option<String>,
}

/// Its games, losses first.
#[utoipa::path(get, path = "/entries/{id}/games", params(Page), responses((status = 200, body = EntryGames)))]
async fn entry_games(
    State(app): AppState,
    caller: Caller,
    Id(id): Id<String>,
    Params(page): Params<Page>,
) -> Result<Json<EntryGames>> {
    app.leagues.games_of(&id, caller.id(), page.after.as_deref()).await.map(Json)
}

/// A game of a league, for its members and staff, with the logs of the caller's own bots.
#[utoipa::path(get, path = "/league-games/{id}", responses((status = 200, body = LeagueGame)))]
async fn league_game(
    State(app): AppState,
    caller: Caller,
    Id(id): Id<String>,
) -> Result<Json<LeagueGame>> {
    app.leagues.game(&id, caller.id()).await.map(Json)
}

/// Has the caller's entry play another, once from each seat. The games count for nothing.
#[utoipa::path(post, path = "/leagues/{code}/challenges", request_body = Challenge, responses((status = 204)))]
async fn challenge(
    State(app): AppState,
    insider: Insider,
    Body(wish): Body<Challenge>,
) -> Result<StatusCode> {
    app.leagues.challenge(&insider, &wish.entry).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Begins a game between the caller and an entry, and ends any earlier one of theirs in this league.
#[utoipa::path(post, path = "/leagues/{code}/visits", request_body = Challenge, responses((status = 201, body = Exhibition)))]
async fn visit(
    State(app): AppState,
    insider: Insider,
    caller: Caller,
    Body(wish): Body<Challenge>,
) -> Result<(StatusCode, Json<Exhibition>)> {
    app.limits.spend(Limit::Creations, caller.id())?;
    Ok((
        StatusCode::CREATED,
        Json(app.leagues.play_against(&insider, &caller.player, &wish.entry).await?),
    ))
}
