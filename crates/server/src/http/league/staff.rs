//! Routes for a league's staff.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::Response;
use parlor_api::{
    Exhibition, Imported, LeagueRunner, NewBracket, NewRunner, PlayerId, StuckJob, Team,
};
use tokio_util::io::ReaderStream;
use utoipa_axum::routes;

use crate::accounts::Caller;
use crate::edge::{App, AppState, Body, Export, Id, read_body};
use crate::http::Routes;
use crate::http::downloads::{download, in_parts};
use crate::ids;
use crate::league::{LARGEST_DOWNLOAD, LARGEST_UPLOAD, LeagueRow, Staff};
use crate::problem::Result;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(teams))
        .routes(routes!(add_staff, remove_staff))
        .routes(routes!(import_roster))
        .routes(routes!(import_download))
        .routes(routes!(grades))
        .routes(routes!(all_code))
        .routes(routes!(all_games))
        .routes(routes!(bracket))
        .routes(routes!(runners, create_runner))
        .routes(routes!(revoke_runner))
        .routes(routes!(stuck_jobs))
        .routes(routes!(retry_job))
        .routes(routes!(drop_job))
}

/// Every team with its members.
#[utoipa::path(get, path = "/leagues/{code}/teams", responses((status = 200, body = Vec<Team>)))]
async fn teams(State(app): AppState, staff: Staff) -> Result<Json<Vec<Team>>> {
    app.leagues.teams(&staff).await.map(Json)
}

/// Adds an account to the staff. An administrator may, if the league has none left.
#[utoipa::path(put, path = "/leagues/{code}/staff/{player}", responses((status = 204)))]
async fn add_staff(
    State(app): AppState,
    caller: Caller,
    league: LeagueRow,
    Id(player): Id<PlayerId>,
) -> Result<StatusCode> {
    app.leagues.add_staff(&league, &caller, &player).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Takes an account off the staff, unless it is the last.
#[utoipa::path(delete, path = "/leagues/{code}/staff/{player}", responses((status = 204)))]
async fn remove_staff(
    State(app): AppState,
    staff: Staff,
    Id(player): Id<PlayerId>,
) -> Result<StatusCode> {
    app.leagues.remove_staff(&staff, &player).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Imports students, ids and teams from a CSV.
#[utoipa::path(post, path = "/leagues/{code}/roster", request_body(content = String, content_type = "application/octet-stream"), responses((status = 200, body = Imported)))]
async fn import_roster(
    State(app): AppState,
    staff: Staff,
    request: Request,
) -> Result<Json<Imported>> {
    app.leagues.import_roster(&staff, read_body(request, LARGEST_UPLOAD).await?).await.map(Json)
}

/// Imports entries from a zip, such as Moodle's or Canvas's download.
#[utoipa::path(post, path = "/leagues/{code}/download", request_body(content = String, content_type = "application/octet-stream"), responses((status = 200, body = Imported)))]
async fn import_download(
    State(app): AppState,
    staff: Staff,
    request: Request,
) -> Result<Json<Imported>> {
    app.leagues.import_download(&staff, read_body(request, LARGEST_DOWNLOAD).await?).await.map(Json)
}

/// A row for each student. Before the final they are the ladder's figures.
#[utoipa::path(get, path = "/leagues/{code}/grades.csv", responses((status = 200, body = String, content_type = "text/csv")))]
async fn grades(State(app): AppState, staff: Staff) -> Result<Response> {
    let (name, file) = app.leagues.grades(&staff).await?;
    Ok(download("text/csv; charset=utf-8", name, file))
}

/// Every entry of every team.
#[utoipa::path(get, path = "/leagues/{code}/code.zip", responses((status = 200, body = String, content_type = "application/zip")))]
async fn all_code(State(app): AppState, staff: Staff) -> Result<Response> {
    let file = tokio::fs::File::from_std(app.leagues.all_code(&staff).await?);
    Ok(download(
        "application/zip",
        "code.zip",
        axum::body::Body::from_stream(ReaderStream::new(file)),
    ))
}

/// Every game as a record, one a line, with `ladder`, `final` or `challenge` as its `remark`.
#[utoipa::path(get, path = "/leagues/{code}/games.jsonl", responses((status = 200, body = String, content_type = "application/x-ndjson")))]
async fn all_games(State(app): AppState, staff: Staff) -> Result<Response> {
    let staff = Arc::new(staff);
    let first = games_after(app.clone(), staff.clone(), String::new()).await?;
    let body = in_parts(first, move |after| games_after(app.clone(), staff.clone(), after));
    Ok(download("application/x-ndjson", "games.jsonl", body))
}

async fn games_after(app: Arc<App>, staff: Arc<Staff>, after: String) -> Result<Export> {
    let key = format!("league games {}", ids::ordinal());
    let leagues = app.leagues.clone();
    let work = async move {
        let (lines, next) = leagues.records(&staff, &after).await?;
        Ok(Export { body: lines.into(), next })
    };
    app.exports.make(key, work).await
}

/// Seats the best entries in a lobby for a double elimination, which the caller then starts. Any earlier bracket is closed.
#[utoipa::path(post, path = "/leagues/{code}/bracket", request_body = NewBracket, responses((status = 201, body = Exhibition)))]
async fn bracket(
    State(app): AppState,
    staff: Staff,
    Body(wish): Body<NewBracket>,
) -> Result<(StatusCode, Json<Exhibition>)> {
    Ok((StatusCode::CREATED, Json(app.leagues.bracket(&staff, wish.size).await?)))
}

/// The league's runners' tokens, and the servers' own runners that are at work.
#[utoipa::path(get, path = "/leagues/{code}/runners", responses((status = 200, body = Vec<LeagueRunner>)))]
async fn runners(State(app): AppState, staff: Staff) -> Result<Json<Vec<LeagueRunner>>> {
    app.leagues.runners(&staff).await.map(Json)
}

/// Makes a token for any number of machines to run this league's jobs with.
#[utoipa::path(post, path = "/leagues/{code}/runners", request_body = Option<NewRunner>, responses((status = 201, body = LeagueRunner)))]
async fn create_runner(
    State(app): AppState,
    staff: Staff,
    Body(wish): Body<NewRunner>,
) -> Result<(StatusCode, Json<LeagueRunner>)> {
    Ok((StatusCode::CREATED, Json(app.leagues.new_runner(&staff, wish).await?)))
}

/// Revokes a runner's token.
#[utoipa::path(delete, path = "/leagues/{code}/runners/{id}", responses((status = 204)))]
async fn revoke_runner(
    State(app): AppState,
    staff: Staff,
    Id(id): Id<String>,
) -> Result<StatusCode> {
    app.leagues.revoke_runner(&staff, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The jobs that failed five times, and were set aside.
#[utoipa::path(get, path = "/leagues/{code}/jobs", responses((status = 200, body = Vec<StuckJob>)))]
async fn stuck_jobs(State(app): AppState, staff: Staff) -> Result<Json<Vec<StuckJob>>> {
    app.leagues.stuck_jobs(&staff).await.map(Json)
}

/// Has such a job tried again.
#[utoipa::path(post, path = "/leagues/{code}/jobs/{id}/retry", responses((status = 204)))]
async fn retry_job(State(app): AppState, staff: Staff, Id(id): Id<String>) -> Result<StatusCode> {
    app.leagues.retry_job(&staff, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Drops such a job. Its games are not played, and an entry that it was to check has failed.
#[utoipa::path(delete, path = "/leagues/{code}/jobs/{id}", responses((status = 204)))]
async fn drop_job(State(app): AppState, staff: Staff, Id(id): Id<String>) -> Result<StatusCode> {
    app.leagues.drop_job(&staff, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}
