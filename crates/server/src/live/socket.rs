//! The WebSocket.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use futures_util::{FutureExt, SinkExt};
use parlor_api::{ClientMessage, Command, ErrorCode, ServerMessage};
use serde::Deserialize;
use tokio::time::{Instant, sleep, timeout};

use super::{Outbox, Session, Update};
use crate::app::App;
use crate::limits::{Address, Limit};
use crate::problem::{Problem, Result, refuse};

const LARGEST_FRAME: usize = 4096;
/// The defaults would cost 128 KiB a connection.
const READ_BUFFER: usize = 512;
const WRITE_BUFFER: usize = 4096;
/// A socket that was silent for one such spell is pinged, and after two is closed. Two are under
/// the minute after which proxies close a silent connection.
const BETWEEN_CHECKS: Duration = Duration::from_secs(27);
const TIME_TO_READ: Duration = Duration::from_secs(15);
/// A write is the dearest part of a move, so on a busy server a bot's `ok` waits this long to
/// leave in one with its opponent's reply.
const LONGEST_HOLD: Duration = Duration::from_millis(40);

/// Opens the WebSocket; `ClientMessage` and `ServerMessage` are its frames.
#[utoipa::path(get, path = "/ws", responses((status = 101, description = "The socket is open")))]
pub(crate) async fn open_socket(
    State(app): State<Arc<App>>,
    address: Address,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let Ok(upgrade) = upgrade else {
        refuse!(BadRequest, "This route is a WebSocket. Open it as one.")
    };
    let admission = app.limits.admit_socket(address)?;
    let upgrade = upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(WRITE_BUFFER)
        .max_frame_size(LARGEST_FRAME)
        .max_message_size(LARGEST_FRAME);
    Ok(upgrade.on_upgrade(async move |socket| {
        // A task of its own is far smaller than the one that upgraded the connection.
        app.clone().spawn_to_finish(async move {
            converse(&app, Session::new(app.clone(), address), address, socket).await;
            drop(admission);
        });
    }))
}

async fn converse(
    app: &App,
    mut session: Session,
    address: Address,
    mut socket: WebSocket,
) -> Option<()> {
    let outbox = session.outbox.clone();
    let (silence, stopping) = (sleep(BETWEEN_CHECKS), app.stopping.child_token().cancelled_owned());
    let hold = sleep(LONGEST_HOLD);
    tokio::pin!(silence, hold, stopping);
    let (mut was_heard, mut was_pinged, mut is_held) = (false, false, false);
    let farewell = loop {
        tokio::select! {
            biased;
            () = outbox.changed() => {}
            frame = socket.recv() => {
                was_heard = true;
                match frame? {
                    Ok(Message::Text(text)) => {
                        outbox.push_answer(Update::new(&Box::pin(answer(app, &mut session, address, &text)).await));
                        // Only one answer is ever held.
                        if is_held {
                            outbox.set_held(false);
                        }
                    }
                    Ok(Message::Binary(_)) => break (close_code::UNSUPPORTED, "Send text frames of JSON."),
                    Ok(_) => {}
                    Err(_) => break (close_code::POLICY, "A frame is broken, or longer than 4096 bytes."),
                }
            }
            () = &mut hold, if is_held => outbox.set_held(false),
            () = &mut silence => {
                if was_pinged && !was_heard {
                    return None;
                }
                was_pinged = !std::mem::take(&mut was_heard);
                if was_pinged {
                    Box::pin(timeout(TIME_TO_READ, socket.send(Message::Ping(Default::default())))).await.ok()?.ok()?;
                }
                silence.as_mut().reset(Instant::now() + BETWEEN_CHECKS);
            }
            () = &mut stopping => break (close_code::RESTART, "The server is stopping. Connect again."),
        }
        let was_held = std::mem::replace(&mut is_held, outbox.is_held());
        if is_held {
            if !was_held {
                hold.as_mut().reset(Instant::now() + LONGEST_HOLD);
            }
            continue;
        }
        let flushing = flush(&outbox, &mut socket);
        tokio::pin!(flushing);
        // Nearly every write is done at once, and needs no timer.
        match flushing.as_mut().now_or_never() {
            Some(flushed) => flushed?,
            None => Box::pin(timeout(TIME_TO_READ, flushing)).await.ok()??,
        }
        if outbox.is_closed() {
            break (close_code::AGAIN, "You read too slowly. Connect again.");
        }
    };
    let (code, reason) = farewell;
    let goodbye = async {
        flush(&outbox, &mut socket).await?;
        socket.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await.ok()
    };
    Box::pin(timeout(Duration::from_secs(1), goodbye)).await.ok()?
}

/// All that waits goes out in one write.
async fn flush(outbox: &Outbox, socket: &mut WebSocket) -> Option<()> {
    let mut is_due = false;
    while let Some(update) = outbox.pop() {
        socket.feed(Message::Text(update.text)).await.ok()?;
        is_due = true;
    }
    if is_due { socket.flush().await.ok() } else { Some(()) }
}

async fn answer(app: &App, session: &mut Session, address: Address, text: &str) -> ServerMessage {
    #[derive(Deserialize)]
    struct Numbered {
        id: Option<u64>,
    }
    let (id, outcome) = match serde_json::from_str(text) {
        Ok(ClientMessage { id, command }) => {
            let allowed = if matches!(command, Command::Move { .. }) {
                Ok(())
            } else {
                app.limits.spend(Limit::Requests, address)
            };
            (id, if allowed.is_ok() { session.obey(command).await } else { allowed })
        }
        Err(cause) => {
            let id = serde_json::from_str(text).ok().and_then(|Numbered { id }| id);
            (id, Err(Problem::new(ErrorCode::BadRequest, format!("This is no command: {cause}."))))
        }
    };
    match outcome {
        Ok(()) => ServerMessage::Ok { id },
        Err(problem) => ServerMessage::Error { id, error: problem.error },
    }
}
