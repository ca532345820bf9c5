//! One WebSocket: frames in, answers and views out.

use std::pin::pin;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use futures_util::{FutureExt, SinkExt};
use parlor_api::{ClientMessage, Command, ErrorCode, GameId, ServerMessage};
use serde::Deserialize;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::outbox::{Closing, Outbox, Update};
use super::session::Session;
use crate::problem::Problem;

/// Many times the longest command.
const LARGEST_FRAME: usize = 4096;
/// The defaults would cost 128 KiB a connection.
const READ_BUFFER: usize = 512;
const WRITE_BUFFER: usize = 4096;
/// A socket that was silent for one such spell is pinged, and after two is closed. Two are under
/// the minute after which proxies close a silent connection.
const BETWEEN_CHECKS: Duration = Duration::from_secs(27);
/// A client that takes no bytes for this long is dropped.
const TIME_TO_READ: Duration = Duration::from_secs(15);
const TIME_TO_SAY_GOODBYE: Duration = Duration::from_secs(1);
/// A write is the dearest part of a move, so on a busy server a bot's `ok` waits this long to
/// leave in one with its opponent's reply. Nobody's turn comes later for it.
const LONGEST_HOLD: Duration = Duration::from_millis(40);

/// Why a socket's loop ended.
enum End {
    /// Nothing more can be sent.
    Lost,
    /// The server closes it, with this code and reason.
    Close(u16, &'static str),
}

/// What has come from the client since the last check.
#[derive(Clone, Copy)]
enum Liveness {
    Heard,
    Silent,
    SilentSincePing,
}

pub(crate) fn configure(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(WRITE_BUFFER)
        .max_frame_size(LARGEST_FRAME)
        .max_message_size(LARGEST_FRAME)
}

/// Serves the socket until either side ends it.
///
/// Futures that are rarely needed are boxed, to keep the task of an idle socket small.
pub(crate) async fn socket_loop(
    mut socket: WebSocket,
    mut session: Session,
    stopping: CancellationToken,
) {
    let Err(End::Close(code, reason)) = serve(&mut socket, &mut session, &stopping).await else {
        return;
    };
    let goodbye = async {
        send_waiting(&session.outbox, &mut socket).await?;
        socket.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await
    };
    let _ = Box::pin(timeout(TIME_TO_SAY_GOODBYE, goodbye)).await;
}

async fn serve(
    socket: &mut WebSocket,
    session: &mut Session,
    stopping: &CancellationToken,
) -> Result<std::convert::Infallible, End> {
    let outbox = session.outbox.clone();
    let mut stopped = pin!(stopping.cancelled());
    let mut next_check = pin!(sleep(BETWEEN_CHECKS));
    let mut end_of_hold = pin!(sleep(LONGEST_HOLD));
    let mut liveness = Liveness::Silent;
    let mut is_holding = false;
    loop {
        tokio::select! {
            biased;
            // First, or on a slow link a stream of views would leave a move unread.
            frame = socket.recv() => {
                liveness = Liveness::Heard;
                handle_frame(session, frame).await?;
                // Only one answer is ever held.
                if is_holding {
                    outbox.end_hold();
                }
            }
            () = outbox.changed() => {}
            () = &mut end_of_hold, if is_holding => outbox.end_hold(),
            () = &mut next_check => {
                liveness = Box::pin(check(socket, liveness)).await?;
                next_check.as_mut().reset(Instant::now() + BETWEEN_CHECKS);
            }
            () = &mut stopped => {
                return Err(End::Close(close_code::RESTART, "The server is stopping. Connect again."));
            }
        }
        let was_holding = is_holding;
        is_holding = outbox.is_held();
        if !is_holding {
            flush(&outbox, socket).await?;
        } else if !was_holding {
            end_of_hold.as_mut().reset(Instant::now() + LONGEST_HOLD);
        }
    }
}

async fn handle_frame(
    session: &mut Session,
    frame: Option<Result<Message, axum::Error>>,
) -> Result<(), End> {
    match frame.ok_or(End::Lost)? {
        Ok(Message::Text(text)) => {
            let answer = Box::pin(answer(session, &text)).await;
            session.outbox.push_answer(Update::new(&answer));
            Ok(())
        }
        Ok(Message::Binary(_)) => {
            Err(End::Close(close_code::UNSUPPORTED, "Send text frames of JSON."))
        }
        Ok(_) => Ok(()),
        Err(_) => {
            Err(End::Close(close_code::POLICY, "A frame is broken, or longer than 4096 bytes."))
        }
    }
}

async fn answer(session: &mut Session, text: &str) -> ServerMessage {
    let ClientMessage { id, command } = match parse(text) {
        Ok(message) => message,
        Err(cause) => return refusal_of_nonsense(text, &cause),
    };
    match session.handle(command).await {
        Ok(()) => ServerMessage::Ok { id },
        Err(problem) => ServerMessage::Error { id, error: problem.error },
    }
}

/// Nearly every frame is a move, so it is first read as one. serde would copy a `Command`'s fields
/// twice before it looked at the `type`.
fn parse(text: &str) -> serde_json::Result<ClientMessage> {
    #[derive(Deserialize)]
    struct Move<'a> {
        r#type: &'a str,
        id: Option<u64>,
        game: GameId,
        ply: usize,
        r#move: String,
    }
    match serde_json::from_str(text) {
        Ok(Move { r#type: "move", id, game, ply, r#move }) if text.starts_with('{') => {
            Ok(ClientMessage { id, command: Command::Move { game, ply, text: r#move } })
        }
        _ => serde_json::from_str(text),
    }
}

/// It still hands back the frame's `id`, if one can be found.
fn refusal_of_nonsense(text: &str, cause: &serde_json::Error) -> ServerMessage {
    #[derive(Deserialize)]
    struct Numbered {
        id: Option<u64>,
    }
    let id = serde_json::from_str(text).ok().and_then(|Numbered { id }| id);
    let problem = Problem::new(ErrorCode::BadRequest, format!("This is no command: {cause}."));
    ServerMessage::Error { id, error: problem.error }
}

async fn check(socket: &mut WebSocket, liveness: Liveness) -> Result<Liveness, End> {
    match liveness {
        Liveness::Heard => Ok(Liveness::Silent),
        Liveness::Silent => {
            match timeout(TIME_TO_READ, socket.send(Message::Ping(Default::default()))).await {
                Ok(Ok(())) => Ok(Liveness::SilentSincePing),
                _ => Err(End::Lost),
            }
        }
        Liveness::SilentSincePing => Err(End::Lost),
    }
}

async fn flush(outbox: &Outbox, socket: &mut WebSocket) -> Result<(), End> {
    let mut sending = pin!(send_waiting(outbox, socket));
    // Nearly every write is done at once, and needs no timer.
    let sent = match sending.as_mut().now_or_never() {
        Some(sent) => sent,
        None => Box::pin(timeout(TIME_TO_READ, sending)).await.map_err(|_| End::Lost)?,
    };
    sent.map_err(|_| End::Lost)?;
    match outbox.closing() {
        Some(Closing::TooSlow) => {
            Err(End::Close(close_code::AGAIN, "You read too slowly. Connect again."))
        }
        Some(Closing::Banned) => {
            Err(End::Close(close_code::POLICY, "You are banned from this site."))
        }
        None => Ok(()),
    }
}

/// All that waits goes out in one write.
async fn send_waiting(outbox: &Outbox, socket: &mut WebSocket) -> Result<(), axum::Error> {
    let Some(first) = outbox.pop() else {
        return Ok(());
    };
    socket.feed(Message::Text(first.text)).await?;
    while let Some(update) = outbox.pop() {
        socket.feed(Message::Text(update.text)).await?;
    }
    socket.flush().await
}
