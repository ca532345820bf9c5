//! socialgorithm's `uabc` client, over Socket.IO.
//!
//! It opens one connection for the lobby, and is handed a token with which it opens another for
//! the games. Both come to this port, and are told apart by that token.

mod relay;

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_api::Command;
use parlor_bots::Protocol;
use relay::{Heard, Relay};
use serde_json::{Value, json};
use socketioxide::SocketIo;
use socketioxide::extract::{SocketRef, TryData};
use socketioxide::layer::SocketIoLayer;
use tokio::sync::mpsc;

use crate::edge::{App, client_address};
use crate::ids;
use crate::limits::{Address, Limit};
use crate::live::Session;
use crate::problem::{Result, refuse};

const VIA: &str = "uabc";
const SEAT_PREFIX: &str = "parlor-seat-";
const LARGEST_PAYLOAD: u64 = 16 * 1024;
const MOST_UNHEARD_LINES: usize = 64;

/// The way to each lobby connection's task, by the token that it handed out.
type Seats = Arc<Mutex<HashMap<String, mpsc::Sender<Heard>>>>;

pub(crate) fn layer(app: &Arc<App>) -> SocketIoLayer {
    let (layer, io) =
        SocketIo::builder().max_payload(LARGEST_PAYLOAD).max_buffer_size(1024).build_layer();
    let own = app.clone();
    let seats = Seats::default();
    // Handlers are set before this returns, since the client speaks the moment it is connected.
    io.ns("/", move |socket: SocketRef| {
        greet(&own, &seats, socket);
        async {}
    });
    let stopping = app.tasks.stopping().clone();
    app.tasks.spawn_to_finish(async move {
        stopping.cancelled().await;
        io.close().await;
    });
    layer
}

fn greet(app: &Arc<App>, seats: &Seats, socket: SocketRef) {
    let request = socket.req_parts();
    let address = client_address(app, &request.extensions, &request.headers);
    let mut query = form_urlencoded::parse(request.uri.query().unwrap_or_default().as_bytes());
    let token = query
        .find_map(|(name, value)| (name == "token").then(|| value.into_owned()))
        .unwrap_or_default();
    if token.starts_with(SEAT_PREFIX) {
        let Some(seat) = seats.lock().get(&token).cloned() else {
            return drop(socket.disconnect());
        };
        forward(&socket, "Game__Player", &seat, |data| {
            Some(Heard::Line(data["payload"].as_str()?.to_owned()))
        });
        return drop(seat.try_send(Heard::GameSocket(socket)));
    }
    let (sender, heard) = mpsc::channel(MOST_UNHEARD_LINES);
    forward(&socket, "lobby join", &sender, |data| {
        Some(Heard::Join(data["token"].as_str().unwrap_or_default().to_owned()))
    });
    let app = app.clone();
    let seats = seats.clone();
    let gone = app.tasks.stopping().child_token();
    let leave = gone.clone();
    socket.on_disconnect(move || {
        leave.cancel();
        async {}
    });
    tokio::spawn(async move {
        let seat = format!("{SEAT_PREFIX}{}", ids::secret::<16>());
        seats.lock().insert(seat.clone(), sender);
        if let Some(Err(problem)) =
            gone.run_until_cancelled(serve(&app, address, &socket, &token, &seat, heard)).await
        {
            // The client prints this and exits.
            let _ = socket.emit("lobby exception", &json!({"error": problem.to_string()}));
        }
        seats.lock().remove(&seat);
    });
}

/// The handler itself is called in order, though its future is not.
fn forward(
    socket: &SocketRef,
    event: &'static str,
    to: &mpsc::Sender<Heard>,
    read: fn(&Value) -> Option<Heard>,
) {
    let to = to.clone();
    socket.on(event, move |TryData(data): TryData<Value>| {
        if let Some(heard) = data.ok().as_ref().and_then(read) {
            let _ = to.try_send(heard);
        }
        async {}
    });
}

/// The address by which this client reached us, which may not be the one in invitations.
fn own_address(app: &App, socket: &SocketRef) -> String {
    let host = socket.req_parts().headers.get("host").and_then(|host| host.to_str().ok());
    host.filter(|_| app.site.url.starts_with("http://"))
        .map_or_else(|| app.site.url.clone(), |host| format!("http://{host}"))
}

async fn serve(
    app: &Arc<App>,
    address: Address,
    socket: &SocketRef,
    name: &str,
    seat: &str,
    mut heard: mpsc::Receiver<Heard>,
) -> Result<()> {
    let _permit = app.limits.sockets.admit(address)?;
    let Some(Heard::Join(code)) = heard.recv().await else { return Ok(()) };
    let found = app.lobbies.find(&code, address).await?;
    if !found.by_code {
        refuse!(Forbidden, "A watch link lets you watch. To join, give the three words with -l.");
    }
    if Protocol::Socialgorithm.check(found.lobby.ruleset).is_err() {
        refuse!(Invalid, "uabc cannot play {}. Use parlor connect.", found.lobby.ruleset.title());
    }
    app.limits.spend(Limit::Players, address)?;
    let player = app.lobbies.join_by_name(found.id(), name, VIA).await?;
    let mut session = Session::of_player(app.hub.clone(), address, player.clone());
    session.handle(Command::Play { lobby: found.lobby.id.to_string() }).await?;
    let summary = json!({"token": code});
    let _ = socket.emit("connected", &json!({"lobby": summary}));
    let _ = socket.emit("lobby joined", &json!({"isAdmin": false, "lobby": summary}));
    let _ = socket.emit(
        "GameServerHandoff",
        &json!({"gameServerAddress": own_address(app, socket), "token": seat}),
    );
    Relay::new(&app.games, player).run(&session.outbox, heard).await
}
