//! Routes for whoever runs the server.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;

use crate::edge::{App, AppState};
use crate::metrics::MEDIA_TYPE;
use crate::problem::{Problem, Result, refuse};

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new().route("/healthz", get(health)).route("/metrics", get(metrics))
}

async fn health(State(app): AppState) -> Result<&'static str> {
    check_health(&app).await.map(|()| "ok\n")
}

pub(super) async fn check_health(app: &App) -> Result<()> {
    if let Some(task) = app.tasks.dead() {
        refuse!(Unavailable, "The background task \"{task}\" has died. Restart the server.");
    }
    app.write_probe.check().await
}

async fn metrics(State(app): AppState) -> Result<impl IntoResponse> {
    let metrics = &app.metrics;
    // Gauges are read when they are asked for, so that nothing need keep them up to date.
    for (gauge, value) in [
        (&metrics.sockets, app.limits.sockets.open()),
        (&metrics.games_in_memory, app.games.cached_count()),
        (&metrics.feeds, app.hub.feeds.topics().len()),
        (&metrics.write_queue_depth, app.writer.queue_depth()),
    ] {
        gauge.set(value as i64);
    }
    Ok(([(header::CONTENT_TYPE, MEDIA_TYPE)], metrics.render().map_err(Problem::internal)?))
}
