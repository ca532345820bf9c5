//! The route that opens a WebSocket.

use axum::extract::State;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::response::Response;
use utoipa_axum::routes;

use super::Routes;
use crate::edge::AppState;
use crate::limits::Address;
use crate::live::{self, Session};
use crate::problem::{Result, refuse};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(open_socket))
}

/// Opens the WebSocket; `ClientMessage` and `ServerMessage` are its frames.
#[utoipa::path(get, path = "/ws", responses((status = 101, description = "The socket is open")))]
async fn open_socket(
    State(app): AppState,
    address: Address,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let Ok(upgrade) = upgrade else {
        refuse!(BadRequest, "This route is a WebSocket. Open it as one.")
    };
    let permit = app.limits.sockets.admit(address)?;
    Ok(live::configure(upgrade).on_upgrade(async move |socket| {
        let session = Session::new(app.hub.clone(), address);
        // A token of its own, so that sockets do not contend for the one that they all wait on.
        let stopping = app.tasks.stopping().child_token();
        // A task of its own is far smaller than the one that upgraded the connection.
        app.tasks.spawn_to_finish(async move {
            live::socket_loop(socket, session, stopping).await;
            drop(permit);
        });
    }))
}
