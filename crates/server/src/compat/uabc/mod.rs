//! socialgorithm's `uabc` client, over Socket.IO.
//!
//! It opens one connection for the lobby, and is handed a token with which it opens another for
//! the games. Both come to this port, and are told apart by that token.

mod relay;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_api::{Command, LobbyId, PlayerId};
use parlor_bots::Protocol;
use relay::{Heard, Relay};
use serde_json::{Value, json};
use socketioxide::SocketIo;
use socketioxide::extract::{SocketRef, TryData};
use socketioxide::layer::SocketIoLayer;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use crate::edge::App;
use crate::ids;
use crate::limits::{Address, Limit};
use crate::live::Session;
use crate::lobby::JoinByName;
use crate::problem::{Result, refuse};

const VIA: &str = "uabc";
const SEAT_PREFIX: &str = "parlor-seat-";
const LARGEST_MESSAGE: usize = 16 * 1024;
/// A dead connection is found within the sum of these two. The second is long enough for a
/// connection to outlast a stall of ten seconds.
const BETWEEN_PINGS: Duration = Duration::from_secs(3);
const TIME_TO_ANSWER_A_PING: Duration = Duration::from_secs(12);
const BETWEEN_JOINS: Duration = Duration::from_millis(500);
const MOST_UNHEARD_LINES: usize = 64;

/// The way to each lobby connection's task, by the token that it handed out.
type Seats = Arc<Mutex<HashMap<String, mpsc::Sender<Heard>>>>;

pub(crate) fn layer(app: &Arc<App>) -> SocketIoLayer {
    let (layer, io) = SocketIo::builder()
        .max_payload(LARGEST_MESSAGE as u64)
        .ws_max_message_size(LARGEST_MESSAGE)
        .ws_max_frame_size(LARGEST_MESSAGE)
        .max_buffer_size(1024)
        .ping_interval(BETWEEN_PINGS)
        .ping_timeout(TIME_TO_ANSWER_A_PING)
        .build_layer();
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
    let address = app.trusted_proxies.client(request);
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
    // It looks at `gone` only while it waits, so no disconnect cuts a commit short.
    app.tasks.clone().spawn_to_finish(async move {
        let seat = format!("{SEAT_PREFIX}{}", ids::secret::<16>());
        seats.lock().insert(seat.clone(), sender);
        let client = Client { app: &app, address, socket: &socket, name: &token, gone: &gone };
        if let Err(problem) = client.serve(&seat, heard).await
            && !gone.is_cancelled()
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

/// One connection for a lobby.
struct Client<'a> {
    app: &'a App,
    address: Address,
    socket: &'a SocketRef,
    name: &'a str,
    gone: &'a CancellationToken,
}

impl Client<'_> {
    async fn serve(&self, seat: &str, mut heard: mpsc::Receiver<Heard>) -> Result<()> {
        let Client { app, address, socket, gone, .. } = *self;
        let _permit = app.limits.sockets.admit(address)?;
        let Some(Some(Heard::Join(code))) = gone.run_until_cancelled(heard.recv()).await else {
            return Ok(());
        };
        app.accounts.ensure_guests_are_admitted()?;
        let found = self.despite_outages(|| app.lobbies.find(&code, address)).await?;
        if !found.by_code {
            refuse!(
                Forbidden,
                "A watch link lets you watch. To join, give the three words with -l."
            );
        }
        if Protocol::Socialgorithm.check(found.lobby.ruleset.ruleset()).is_err() {
            refuse!(
                Invalid,
                "uabc cannot play {}. Use parlor connect.",
                found.lobby.ruleset.title()
            );
        }
        app.limits.spend(Limit::Players, address)?;
        let player = self.join(found.id()).await?;
        let sit_down = || async {
            let mut session = Session::of_player(app.hub.clone(), address, player.clone());
            session.handle(Command::Play { lobby: found.id().to_string() }).await?;
            Ok(session)
        };
        let session = self.despite_outages(sit_down).await?;
        let summary = json!({"token": code});
        let _ = socket.emit("connected", &json!({"lobby": summary}));
        let _ = socket.emit("lobby joined", &json!({"isAdmin": false, "lobby": summary}));
        let handoff = json!({"gameServerAddress": own_address(app, socket), "token": seat});
        let _ = socket.emit("GameServerHandoff", &handoff);
        Relay::new(&app.games, &app.health, gone, player).run(&session.outbox, heard).await
    }

    /// The client exits for good at any refusal, so one that would pass is waited out.
    async fn despite_outages<T, F: Future<Output = Result<T>>>(
        &self,
        step: impl Fn() -> F,
    ) -> Result<T> {
        loop {
            match step().await {
                Err(problem) if problem.is_transient() && !self.gone.is_cancelled() => {
                    sleep(BETWEEN_JOINS).await;
                }
                outcome => return outcome,
            }
        }
    }

    /// After a network blip the client is back long before its old connection is found dead. So a
    /// seat that seems occupied is waited for, until its holder must have answered a ping.
    async fn join(&self, lobby: &LobbyId) -> Result<PlayerId> {
        let give_up_at = Instant::now() + BETWEEN_PINGS + TIME_TO_ANSWER_A_PING + BETWEEN_JOINS;
        loop {
            let is_last_try = Instant::now() >= give_up_at;
            let refusal = match self
                .despite_outages(|| self.app.lobbies.join_by_name(lobby, self.name, VIA))
                .await?
            {
                JoinByName::Seated(player) => return Ok(player),
                JoinByName::Occupied(refusal) => refusal,
            };
            if is_last_try || self.gone.run_until_cancelled(sleep(BETWEEN_JOINS)).await.is_none() {
                return Err(refusal);
            }
        }
    }
}
