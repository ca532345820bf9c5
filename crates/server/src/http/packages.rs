//! Routes for installing Parlor from this site. They need no token, since pip has none.

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::Response;
use parlor_api::Package;
use tokio_util::io::ReaderStream;
use utoipa_axum::routes;

use super::Routes;
use super::downloads::download;
use crate::edge::{AppState, Id};
use crate::problem::Result;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(packages)).routes(routes!(package))
}

/// The wheels and archives that the site hands out. Of two for one platform, prefer the earlier.
#[utoipa::path(get, path = "/packages", responses((status = 200, body = Vec<Package>)))]
async fn packages(State(app): AppState) -> Result<Json<Vec<Package>>> {
    Ok(Json(app.packages.list().await?))
}

/// One of them, by its name.
#[utoipa::path(get, path = "/packages/{id}", responses((status = 200, body = String, content_type = "application/octet-stream")))]
async fn package(State(app): AppState, Id(name): Id<String>) -> Result<Response> {
    let (file, size) = app.packages.open(&name).await?;
    let body = Body::from_stream(ReaderStream::with_capacity(file, 64 * 1024));
    Ok(download("application/octet-stream", &name, ([(header::CONTENT_LENGTH, size)], body)))
}
