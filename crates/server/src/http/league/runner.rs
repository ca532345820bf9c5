//! Routes for runners, which take a runner's token.

use axum::Json;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::Response;
use parlor_api::{JobResult, Lease, LeaseWish};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::edge::{AppState, Body, Id, Params, read_body};
use crate::http::Routes;
use crate::http::downloads::download;
use crate::league::Runner;
use crate::problem::{Result, refuse};

/// Twelve long games at a table of six, with all their logs.
const LARGEST_RESULT: usize = 16 << 20;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(lease_job))
        .routes(routes!(renew_lease))
        .routes(routes!(leased_file))
        .routes(routes!(report_result))
}

/// Leases the most urgent job that the runner can do.
#[utoipa::path(post, path = "/runner/leases", request_body = LeaseWish, responses((status = 200, body = Lease)))]
async fn lease_job(
    State(app): AppState,
    runner: Runner,
    Body(wish): Body<LeaseWish>,
) -> Result<Json<Lease>> {
    Ok(Json(Lease { job: app.leagues.lease(&runner, wish).await? }))
}

/// Keeps a lease. 409 means that the job is to be dropped.
#[utoipa::path(post, path = "/runner/leases/{lease}/renewal", responses((status = 204)))]
async fn renew_lease(
    State(app): AppState,
    runner: Runner,
    Id(lease): Id<String>,
) -> Result<StatusCode> {
    app.leagues.renew(&runner, &lease).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct FileWanted {
    /// The id of one of the job's entries.
    entry: String,
}

/// The file of one of the job's entries.
#[utoipa::path(get, path = "/runner/leases/{lease}/file", params(FileWanted), responses((status = 200, body = String, content_type = "application/octet-stream")))]
async fn leased_file(
    State(app): AppState,
    runner: Runner,
    Id(lease): Id<String>,
    Params(wanted): Params<FileWanted>,
) -> Result<Response> {
    let bytes = app.leagues.file_for(&runner, &lease, &wanted.entry).await?;
    Ok(download("application/octet-stream", "entry", bytes))
}

/// Ends a job. Its games are played through before they count, and sending them again gives 409.
#[utoipa::path(post, path = "/runner/leases/{lease}/result", request_body = JobResult, responses((status = 204)))]
async fn report_result(
    State(app): AppState,
    runner: Runner,
    Id(lease): Id<String>,
    request: Request,
) -> Result<StatusCode> {
    let result: JobResult = match serde_json::from_slice(&read_body(request, LARGEST_RESULT).await?)
    {
        Ok(result) => result,
        Err(cause) => refuse!(Invalid, "The body is no job's result: {cause}."),
    };
    app.leagues.report(&runner, &lease, result).await?;
    Ok(StatusCode::NO_CONTENT)
}
