//! Routes for a lobby's results.

use std::num::NonZeroUsize;
use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use parlor_api::{Contest, ContestPage, LobbyId, MatchDetail, MatchId};
use parlor_contest::stats::Stats;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use super::downloads::{download, in_parts, part};
use crate::edge::{App, AppState, Export, Id, Params, json_response};
use crate::lobby::FoundLobby;
use crate::problem::{Problem, Result};

const CSV: &str = "text/csv; charset=utf-8";

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(contests))
        .routes(routes!(contest))
        .routes(routes!(stats))
        .routes(routes!(whole_stats))
        .routes(routes!(standings_csv))
        .routes(routes!(matches_csv))
        .routes(routes!(records))
        .routes(routes!(match_detail))
}

/// With the contest's number, so that the files of two can be told apart.
fn file_name(stem: &str, contest: Option<u32>, extension: &str) -> String {
    match contest {
        Some(number) => format!("{stem}-{number}.{extension}"),
        None => format!("{stem}.{extension}"),
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Page {
    #[param(value_type = Option<u32>, minimum = 1)]
    page: Option<NonZeroUsize>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Choice {
    /// The `number` of a start. By default it is the latest, and for records, all.
    #[param(minimum = 1)]
    contest: Option<u32>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Earlier {
    /// The `next` of the page before.
    before: Option<u32>,
}

/// The lobby's starts with their winners, newest first.
#[utoipa::path(get, path = "/lobbies/{code}/contests", params(Earlier), responses((status = 200, body = ContestPage)))]
async fn contests(
    State(app): AppState,
    found: FoundLobby,
    Params(Earlier { before }): Params<Earlier>,
) -> Result<impl IntoResponse> {
    let key = format!("contests {} {before:?}", found.id());
    let lobbies = app.lobbies.clone();
    let work = async move { Export::json(&lobbies.contests(found.id(), before).await?) };
    Ok(json_response(app.exports.make(key, work).await?.body))
}

/// Any of the lobby's starts.
#[utoipa::path(get, path = "/lobbies/{code}/contests/{number}", responses((status = 200, body = Contest)))]
async fn contest(
    State(app): AppState,
    FoundLobby { lobby, .. }: FoundLobby,
    Id(number): Id<String>,
) -> Result<impl IntoResponse> {
    let number = number.parse().map_err(|_| Problem::not_found("contest"))?;
    let key = format!("contest {} {number}", lobby.id);
    let lobbies = app.lobbies.clone();
    let work = async move { Export::json(&lobbies.contest(&lobby, number).await?) };
    Ok(json_response(app.exports.make(key, work).await?.body))
}

/// A start's matches, games and ranking. A `Link` header names any next page.
#[utoipa::path(get, path = "/lobbies/{code}/stats", params(Choice, Page), responses((status = 200, body = Stats)))]
async fn stats(
    State(app): AppState,
    FoundLobby { lobby, .. }: FoundLobby,
    Params(Choice { contest }): Params<Choice>,
    Params(Page { page }): Params<Page>,
) -> Result<impl IntoResponse> {
    let page = page.map_or(1, NonZeroUsize::get);
    let key = format!("stats {} {contest:?} {page}", lobby.id);
    let lobbies = app.lobbies.clone();
    let work = async move {
        let found = lobbies.stats(&lobby, contest, page).await?;
        // It names the contest, since another may have been started by the time it is followed.
        let next = found.continued_in.map(|contest| {
            format!("/api/v1/lobbies/{}/stats?contest={contest}&page={}", lobby.id, page + 1)
        });
        Ok(Export { next, ..Export::json(&found.stats)? })
    };
    let export = app.exports.make(key, work).await?;
    let link = export.next.map(|next| [(header::LINK, format!("<{next}>; rel=\"next\""))]);
    Ok((link, json_response(export.body)))
}

/// The same as one file, however many games there are.
#[utoipa::path(get, path = "/lobbies/{code}/stats.json", params(Choice), responses((status = 200, body = Stats)))]
async fn whole_stats(
    State(app): AppState,
    FoundLobby { lobby, .. }: FoundLobby,
    Params(Choice { contest }): Params<Choice>,
) -> Result<impl IntoResponse> {
    let id = lobby.id.clone();
    let lobbies = app.lobbies.clone();
    let work = async move { part(lobbies.stats_head(&lobby, contest).await?) };
    let first = app.exports.make(format!("stats head {id} {contest:?}"), work).await?;
    let body = in_parts(first, move |cursor| part_of_stats(app.clone(), id.clone(), cursor));
    Ok(download("application/json", &file_name("stats", contest, "json"), body))
}

async fn part_of_stats(app: Arc<App>, lobby: LobbyId, cursor: String) -> Result<Export> {
    let key = format!("stats part {lobby} {cursor}");
    let cursor = serde_json::from_str(&cursor).map_err(Problem::internal)?;
    let lobbies = app.lobbies.clone();
    let work = async move { part(lobbies.stats_part(&lobby, cursor).await?) };
    app.exports.make(key, work).await
}

/// A start's standings, for a spreadsheet.
#[utoipa::path(get, path = "/lobbies/{code}/standings.csv", params(Choice), responses((status = 200, body = String, content_type = "text/csv")))]
async fn standings_csv(
    State(app): AppState,
    found: FoundLobby,
    Params(Choice { contest }): Params<Choice>,
) -> Result<impl IntoResponse> {
    let key = format!("standings {} {contest:?}", found.id());
    let lobbies = app.lobbies.clone();
    let work = async move { lobbies.standings_csv(found.id(), contest).await.map(Export::text) };
    Ok(download(
        CSV,
        &file_name("standings", contest, "csv"),
        app.exports.make(key, work).await?.body,
    ))
}

/// A start's matches, for a spreadsheet.
#[utoipa::path(get, path = "/lobbies/{code}/matches.csv", params(Choice), responses((status = 200, body = String, content_type = "text/csv")))]
async fn matches_csv(
    State(app): AppState,
    found: FoundLobby,
    Params(Choice { contest }): Params<Choice>,
) -> Result<impl IntoResponse> {
    let key = format!("matches {} {contest:?}", found.id());
    let lobbies = app.lobbies.clone();
    let work = async move { lobbies.matches_csv(found.id(), contest).await.map(Export::text) };
    Ok(download(
        CSV,
        &file_name("matches", contest, "csv"),
        app.exports.make(key, work).await?.body,
    ))
}

/// Every game of the lobby, or of one start, one record a line.
#[utoipa::path(get, path = "/lobbies/{code}/records", params(Choice), responses((status = 200, body = String, content_type = "text/plain")))]
async fn records(
    State(app): AppState,
    found: FoundLobby,
    Params(Choice { contest }): Params<Choice>,
) -> Result<impl IntoResponse> {
    let part_after = move |game| part_of_records(app.clone(), found.id().clone(), contest, game);
    let first = part_after(String::new()).await?;
    Ok(download(
        "text/plain; charset=utf-8",
        &file_name("games", contest, "jsonl"),
        in_parts(first, part_after),
    ))
}

async fn part_of_records(
    app: Arc<App>,
    lobby: LobbyId,
    contest: Option<u32>,
    after: String,
) -> Result<Export> {
    let key = format!("records {lobby} {contest:?} {after}");
    let lobbies = app.lobbies.clone();
    let work = async move {
        let (lines, last) = lobbies.records(&lobby, contest, &after.into()).await?.unzip();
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
