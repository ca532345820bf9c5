//! Routes for scripts.

use axum::Json;
use axum::extract::State;
use axum::response::IntoResponse;
use parlor_api::ScriptInfo;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use super::downloads::download;
use crate::edge::{AppState, Id};
use crate::problem::Result;
use crate::scripts;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(script)).routes(routes!(script_source))
}

/// A program that knows only the built-in rulesets could not read a list with a script in it.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct WithScripts {
    /// Whether to list those of scripts too.
    #[serde(default)]
    pub(super) scripts: bool,
}

/// Any version of a script that has been on offer, by its hash.
#[utoipa::path(get, path = "/scripts/{id}", responses((status = 200, body = ScriptInfo)))]
async fn script(State(app): AppState, Id(sha256): Id<String>) -> Result<Json<ScriptInfo>> {
    let script = app.scripts.version(&sha256)?;
    Ok(Json(ScriptInfo { source: Some(script.source().to_owned()), ..scripts::info(script) }))
}

/// Its text, as a file to save. No page can run it.
#[utoipa::path(get, path = "/scripts/{id}/source", responses((status = 200, body = String, content_type = "text/plain")))]
async fn script_source(State(app): AppState, Id(sha256): Id<String>) -> Result<impl IntoResponse> {
    let script = app.scripts.version(&sha256)?;
    Ok(download("text/plain; charset=utf-8", &format!("{}.js", script.name()), script.source()))
}
