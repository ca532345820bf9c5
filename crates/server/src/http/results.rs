//! Routes for a lobby's results.

use std::num::NonZeroUsize;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use parlor_api::{GameId, MatchDetail, MatchId};
use parlor_contest::stats::Stats;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use crate::edge::{AppState, Id, Params};
use crate::lobby::FoundLobby;
use crate::problem::Result;

const CSV: &str = "text/csv; charset=utf-8";

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(stats))
        .routes(routes!(standings_csv))
        .routes(routes!(matches_csv))
        .routes(routes!(records))
        .routes(routes!(match_detail))
}

/// `name` is ours, never a user's.
pub(super) fn download(
    media_type: &str,
    name: &str,
    body: impl IntoResponse,
) -> axum::response::Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, &disposition)], body)
        .into_response()
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Page {
    #[param(value_type = Option<u32>, minimum = 1)]
    page: Option<NonZeroUsize>,
}

/// The latest start's matches, games and ranking. A `Link` header names any next page.
#[utoipa::path(get, path = "/lobbies/{code}/stats", params(Page), responses((status = 200, body = Stats)))]
async fn stats(
    State(app): AppState,
    FoundLobby { lobby, .. }: FoundLobby,
    Params(Page { page }): Params<Page>,
) -> Result<impl IntoResponse> {
    let page = page.map_or(1, NonZeroUsize::get);
    let found = app.lobbies.stats(&lobby, page).await?;
    let next = || format!("</api/v1/lobbies/{}/stats?page={}>; rel=\"next\"", lobby.id, page + 1);
    let link = found.has_more.then(|| [(header::LINK, next())]);
    Ok((link, Json(found.stats)))
}

/// The latest start's standings, for a spreadsheet.
#[utoipa::path(get, path = "/lobbies/{code}/standings.csv", responses((status = 200, body = String, content_type = "text/csv")))]
async fn standings_csv(State(app): AppState, found: FoundLobby) -> Result<impl IntoResponse> {
    Ok(download(CSV, "standings.csv", app.lobbies.standings_csv(found.id()).await?))
}

/// The latest start's matches, for a spreadsheet.
#[utoipa::path(get, path = "/lobbies/{code}/matches.csv", responses((status = 200, body = String, content_type = "text/csv")))]
async fn matches_csv(State(app): AppState, found: FoundLobby) -> Result<impl IntoResponse> {
    Ok(download(CSV, "matches.csv", app.lobbies.matches_csv(found.id()).await?))
}

/// Every game of the lobby, one record a line.
#[utoipa::path(get, path = "/lobbies/{code}/records", responses((status = 200, body = String, content_type = "text/plain")))]
async fn records(State(app): AppState, found: FoundLobby) -> impl IntoResponse {
    let pages = futures_util::stream::try_unfold(GameId::from(""), move |after| {
        let lobbies = app.lobbies.clone();
        let lobby = found.id().clone();
        async move { lobbies.records(&lobby, &after).await }
    });
    download("text/plain; charset=utf-8", "games.jsonl", Body::from_stream(pages))
}

/// A match's games and their results.
#[utoipa::path(get, path = "/matches/{id}", responses((status = 200, body = MatchDetail)))]
async fn match_detail(State(app): AppState, Id(id): Id<MatchId>) -> Result<Json<MatchDetail>> {
    app.lobbies.match_detail(id).await.map(Json)
}
