//! What waits to be sent on one socket. A newer view takes the place of an older one.

use std::collections::VecDeque;

use axum::extract::ws::Utf8Bytes;
use parking_lot::Mutex;
use parlor_api::{Game, ServerMessage};
use tokio::sync::Notify;

use super::Topic;

/// A reader this far behind is dropped. It reconnects to whole views.
const MOST_WAITING: usize = 1024;

/// A message, serialised once for all who get it.
#[derive(Clone)]
pub(crate) struct Update {
    /// What it is a view of, and of which version.
    subject: Option<(Topic, u32)>,
    pub(crate) text: Utf8Bytes,
}

impl Update {
    pub(crate) fn new(message: &ServerMessage) -> Update {
        let (subject, size) = match message {
            ServerMessage::Game { game } => {
                (Some((Topic::Game(game.id.clone()), game.version)), 1024)
            }
            ServerMessage::Lobby { lobby } => (Some((Topic::Lobby(lobby.id.clone()), 0)), 2048),
            _ => (None, 64),
        };
        let mut bytes = Vec::with_capacity(size);
        // These types hold nothing that JSON cannot express.
        let _ = serde_json::to_writer(&mut bytes, message);
        Update { subject, text: Utf8Bytes::try_from(bytes).unwrap_or_default() }
    }

    pub(crate) fn of_game(game: Game) -> Update {
        Update::new(&ServerMessage::Game { game: Box::new(game) })
    }
}

#[derive(Default)]
pub(crate) struct Outbox {
    state: Mutex<State>,
    is_ready: Notify,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Update>,
    is_held: bool,
    is_closed: bool,
}

impl Outbox {
    pub(crate) fn push(&self, update: Update) {
        let mut state = self.state.lock();
        state.is_held = false;
        let same = update.subject.as_ref().and_then(|(topic, _)| {
            state
                .waiting
                .iter()
                .rposition(|older| older.subject.as_ref().is_some_and(|(other, _)| other == topic))
        });
        let version = |update: &Update| update.subject.as_ref().map(|&(_, version)| version);
        match same {
            Some(index) if version(&state.waiting[index]) <= version(&update) => {
                state.waiting[index] = update
            }
            Some(_) => {}
            None if state.waiting.len() >= MOST_WAITING => {
                *state = State { is_closed: true, ..State::default() }
            }
            None => state.waiting.push_back(update),
        }
        drop(state);
        self.is_ready.notify_one();
    }

    /// For the socket's own task, which needs no waking. It does not end a hold.
    pub(super) fn push_answer(&self, answer: Update) {
        self.state.lock().waiting.push_back(answer);
    }

    /// Says that what waits, and the answer to come, may as well leave with the next push.
    pub(super) fn set_held(&self, is_held: bool) {
        self.state.lock().is_held = is_held;
    }

    pub(super) fn is_held(&self) -> bool {
        self.state.lock().is_held
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.state.lock().is_closed
    }

    pub(crate) fn pop(&self) -> Option<Update> {
        self.state.lock().waiting.pop_front()
    }

    /// Returns once something may have been pushed, or the outbox closed.
    pub(crate) async fn changed(&self) {
        self.is_ready.notified().await;
    }
}
