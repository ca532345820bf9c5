//! Routes for a lobby's results.

use std::num::NonZeroUsize;

use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use futures_util::{StreamExt, stream};
use parlor_api::{LobbyId, MatchDetail, MatchId};
use parlor_contest::stats::Stats;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use crate::edge::{App, AppState, Export, Id, Params, json_response};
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
    let id = lobby.id.clone();
    let lobbies = app.lobbies.clone();
    let work = async move {
        let found = lobbies.stats(&lobby, page).await?;
        let next =
            found.has_more.then(|| format!("/api/v1/lobbies/{}/stats?page={}", lobby.id, page + 1));
        Ok(Export { next, ..Export::json(&found.stats)? })
    };
    let export = app.exports.make(format!("stats {id} {page}"), work).await?;
    let link = export.next.map(|next| [(header::LINK, format!("<{next}>; rel=\"next\""))]);
    Ok((link, json_response(export.body)))
}

/// The latest start's standings, for a spreadsheet.
#[utoipa::path(get, path = "/lobbies/{code}/standings.csv", responses((status = 200, body = String, content_type = "text/csv")))]
async fn standings_csv(State(app): AppState, found: FoundLobby) -> Result<impl IntoResponse> {
    let key = format!("standings {}", found.id());
    let lobbies = app.lobbies.clone();
    let work = async move { lobbies.standings_csv(found.id()).await.map(Export::text) };
    Ok(download(CSV, "standings.csv", app.exports.make(key, work).await?.body))
}

/// The latest start's matches, for a spreadsheet.
#[utoipa::path(get, path = "/lobbies/{code}/matches.csv", responses((status = 200, body = String, content_type = "text/csv")))]
async fn matches_csv(State(app): AppState, found: FoundLobby) -> Result<impl IntoResponse> {
    let key = format!("matches {}", found.id());
    let lobbies = app.lobbies.clone();
    let work = async move { lobbies.matches_csv(found.id()).await.map(Export::text) };
    Ok(download(CSV, "matches.csv", app.exports.make(key, work).await?.body))
}

/// Every game of the lobby, one record a line.
#[utoipa::path(get, path = "/lobbies/{code}/records", responses((status = 200, body = String, content_type = "text/plain")))]
async fn records(State(app): AppState, found: FoundLobby) -> Result<impl IntoResponse> {
    // The first part is read now, while a refusal can still have a status of its own.
    let first = part_of_records(&app, found.id(), String::new()).await?;
    let rest = stream::try_unfold(first.next, move |after| {
        let app = app.clone();
        let lobby = found.id().clone();
        async move {
            let Some(after) = after else { return Ok(None) };
            let part = part_of_records(&app, &lobby, after).await?;
            Result::<_>::Ok(Some((part.body, part.next)))
        }
    });
    let body = Body::from_stream(stream::iter([Ok(first.body)]).chain(rest));
    Ok(download("text/plain; charset=utf-8", "games.jsonl", body))
}

async fn part_of_records(app: &App, lobby: &LobbyId, after: String) -> Result<Export> {
    let key = format!("records {lobby} {after}");
    let lobbies = app.lobbies.clone();
    let lobby = lobby.clone();
    let work = async move {
        let (lines, last) = lobbies.records(&lobby, &after.into()).await?.unzip();
        Ok(Export {
            body: lines.unwrap_or_default().into(),
            next: last.map(|game| game.to_string()),
        })
    };
    app.exports.make(key, work).await
}

/// A match's games and their results.
#[utoipa::path(get, path = "/matches/{id}", responses((status = 200, body = MatchDetail)))]
async fn match_detail(State(app): AppState, Id(id): Id<MatchId>) -> Result<impl IntoResponse> {
    let key = format!("match {id}");
    let lobbies = app.lobbies.clone();
    let work = async move { Export::json(&lobbies.match_detail(id).await?) };
    Ok(json_response(app.exports.make(key, work).await?.body))
}
