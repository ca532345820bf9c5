//! Routes by which a user sees their devices, and downloads their data.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use parlor_api::Device;
use utoipa_axum::routes;

use super::Routes;
use super::downloads::{download, in_parts, part};
use crate::accounts::Caller;
use crate::edge::{App, AppState, Export, Id};
use crate::limits::Limit;
use crate::problem::{Problem, Result};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(devices, end_other_devices))
        .routes(routes!(end_device))
        .routes(routes!(export))
}

/// Where the account is signed in: the 200 that were used last.
#[utoipa::path(get, path = "/me/devices", responses((status = 200, body = Vec<Device>)))]
async fn devices(State(app): AppState, caller: Caller) -> Result<Json<Vec<Device>>> {
    caller.ensure_account()?;
    app.accounts.devices(&caller).await.map(Json)
}

/// Signs the account out everywhere but here.
#[utoipa::path(delete, path = "/me/devices", responses((status = 204)))]
async fn end_other_devices(State(app): AppState, caller: Caller) -> Result<StatusCode> {
    app.accounts.end_other_devices(&caller).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Signs one device out.
#[utoipa::path(delete, path = "/me/devices/{id}", responses((status = 204)))]
async fn end_device(
    State(app): AppState,
    caller: Caller,
    Id(id): Id<String>,
) -> Result<StatusCode> {
    app.accounts.end_device(&caller, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// All that is stored of the caller and their bots, as one file.
#[utoipa::path(get, path = "/me/export", responses((status = 200, body = Object)))]
async fn export(State(app): AppState, caller: Caller) -> Result<Response> {
    app.limits.spend(Limit::Exports, caller.id())?;
    let first = part(app.personal_data.head(&caller).await?)?;
    let body = in_parts(first, move |cursor| part_of_export(app.clone(), cursor));
    Ok(download("application/json", "my-data.json", body))
}

async fn part_of_export(app: Arc<App>, cursor: String) -> Result<Export> {
    let key = format!("personal data {cursor}");
    let cursor = serde_json::from_str(&cursor).map_err(Problem::internal)?;
    let own = app.clone();
    app.exports.make(key, async move { part(own.personal_data.part(cursor).await?) }).await
}
