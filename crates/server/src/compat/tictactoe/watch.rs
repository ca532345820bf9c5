//! A board's changes as an event stream.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::response::sse::{Event, Sse};
use futures_util::Stream;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tokio::sync::watch::Receiver;
use tokio::time::{Instant, sleep, sleep_until};

use super::boards::own_board;
use super::users::{User, hex_id};
use super::{Refusal, Result, iso_time};
use crate::boards::Board;
use crate::edge::{App, AppState, Id, Params};
use crate::limits::{Address, SocketPermit};
use crate::live::Session;

const BETWEEN_HEARTBEATS: Duration = Duration::from_secs(30);
/// How a change made on another node is found.
const BETWEEN_LOOKS: Duration = Duration::from_millis(500);

#[derive(Deserialize)]
pub(super) struct Options {
    timeout: Option<f64>,
}

struct Watch {
    app: Arc<App>,
    seen: Board,
    changes: Receiver<()>,
    heartbeats: u32,
    heartbeat_at: Instant,
    patience: Duration,
    ends_at: Option<Instant>,
    /// It plays and watches nothing, so all that it can be told is of a ban.
    session: Session,
    _permit: SocketPermit,
}

pub(super) async fn watch(
    State(app): AppState,
    address: Address,
    User(caller): User,
    Id(id): Id<String>,
    Params(options): Params<Options>,
) -> Result<Sse<impl Stream<Item = std::result::Result<Event, Infallible>>>> {
    let changes = app.boards.changes();
    let permit = app.limits.sockets.admit(address)?;
    let seen = own_board(&app, &caller, &id).await?;
    if seen.is_over {
        return Err(Refusal::NotFound);
    }
    let patience = Duration::from_secs_f64(
        options.timeout.filter(|&seconds| seconds > 0.0).unwrap_or(120.0).min(3600.0),
    );
    let now = Instant::now();
    let watch = Watch {
        session: Session::of_player(app.hub.clone(), address, caller.player.id),
        app,
        seen,
        changes,
        heartbeats: 0,
        heartbeat_at: now,
        patience,
        ends_at: Some(now + patience),
        _permit: permit,
    };
    Ok(Sse::new(futures_util::stream::unfold(watch, |mut watch| async move {
        let data = watch.next().await?;
        Some((Ok(Event::default().data(data.to_string())), watch))
    })))
}

fn columns(board: &Board) -> [(&'static str, Value); 4] {
    [
        ("cells", json!(board.cells)),
        ("over", board.is_over.into()),
        ("player_o_id", board.player_o.as_ref().map(hex_id).into()),
        ("updated_at", iso_time(board.updated_at).into()),
    ]
}

impl Watch {
    async fn next(&mut self) -> Option<Value> {
        loop {
            tokio::select! {
                biased;
                () = self.app.tasks.stopping().cancelled() => return None,
                () = self.session.outbox.changed() => return None,
                () = sleep_until(self.ends_at?) => {
                    self.ends_at = None;
                    return Some(json!({"timeout": "watch timed out"}));
                }
                () = sleep_until(self.heartbeat_at) => {
                    self.heartbeats += 1;
                    self.heartbeat_at = Instant::now() + BETWEEN_HEARTBEATS;
                    return Some(json!({"heartbeat": self.heartbeats}));
                }
                _ = self.changes.changed() => {}
                () = sleep(BETWEEN_LOOKS), if self.app.boards.may_change_elsewhere() => {}
            }
            let board = self.app.boards.find(&self.seen.id).await.ok()??;
            if board.version != self.seen.version {
                let pairs = columns(&self.seen)
                    .into_iter()
                    .zip(columns(&board))
                    .filter(|(before, after)| before != after);
                let changed: Map<_, _> = pairs
                    .map(|((name, before), (_, after))| (name.to_owned(), json!([before, after])))
                    .collect();
                self.seen = board;
                self.ends_at = Some(Instant::now() + self.patience);
                return Some(json!({"game": changed}));
            }
        }
    }
}
