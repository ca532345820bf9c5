//! What waits to be sent on one socket. A newer view takes the place of an older one.

use std::collections::VecDeque;

use axum::extract::ws::Utf8Bytes;
use parking_lot::Mutex;
use parlor_api::{GameId, LobbyId, PlayerId, ServerMessage};
use parlor_rules::Audience;
use tokio::sync::Notify;

use crate::game::LockedGame;
use crate::lobby::{LobbyView, Viewer};

/// A reader this far behind is dropped. It reconnects to whole views.
const MOST_WAITING: usize = 1024;
const USUAL_SIZE_OF_A_VIEW: usize = 1024;

/// What a view is of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Game(GameId),
    Lobby(LobbyId),
}

/// A message, serialised once for all who get it.
#[derive(Clone)]
pub(crate) struct Update {
    /// None unless it is a view.
    topic: Option<Topic>,
    /// Of a game's view. A lobby has none, so its latest view wins.
    version: u32,
    pub(crate) text: Utf8Bytes,
}

impl Update {
    /// For any message that is not a view.
    pub(super) fn new(message: &ServerMessage) -> Update {
        // These types hold nothing that JSON cannot express.
        let text = serde_json::to_string(message).unwrap_or_default();
        Update { topic: None, version: 0, text: text.into() }
    }

    /// A [`ServerMessage::Game`].
    pub(super) fn of_game(game: &LockedGame, audience: Audience) -> Update {
        let mut json = Vec::with_capacity(USUAL_SIZE_OF_A_VIEW);
        json.extend_from_slice(br#"{"type":"game","game":"#);
        game.write_view(&mut json, audience);
        json.push(b'}');
        let text = Utf8Bytes::try_from(json).unwrap_or_default();
        Update { topic: Some(Topic::Game(game.id.clone())), version: game.version, text }
    }

    pub(super) fn of_lobby(id: &LobbyId, view: &LobbyView, viewer: &Viewer) -> Update {
        let text = view.for_viewer(viewer).clone();
        Update { topic: Some(Topic::Lobby(id.clone())), version: 0, text }
    }
}

/// One state of a game, serialised once for each audience that sees something else.
pub(super) struct GameUpdates {
    public: Update,
    /// It is empty in an open game.
    by_player: Vec<(PlayerId, Update)>,
}

impl GameUpdates {
    pub(super) fn of(game: &LockedGame) -> GameUpdates {
        let seated =
            game.config.visitors().filter(|_| !game.is_open()).map(|(_, player)| &player.id);
        let own = |player: &PlayerId| {
            (player.clone(), Update::of_game(game, game.audience(Some(player))))
        };
        GameUpdates {
            public: Update::of_game(game, Audience::Watcher),
            by_player: seated.map(own).collect(),
        }
    }

    pub(super) fn for_reader(&self, reader: Option<&PlayerId>) -> Update {
        let own = self.by_player.iter().find(|(player, _)| Some(player) == reader);
        own.map_or(&self.public, |(_, update)| update).clone()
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
    closing: Option<Closing>,
}

/// Why a socket is to be closed, once what waits has been sent.
#[derive(Clone, Copy)]
pub(super) enum Closing {
    TooSlow,
    Banned,
}

impl State {
    fn add(&mut self, update: Update) {
        let is_same_topic =
            |older: &&mut Update| older.topic.is_some() && older.topic == update.topic;
        if let Some(older) = self.waiting.iter_mut().rfind(is_same_topic) {
            if older.version <= update.version {
                *older = update;
            }
        } else if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(update);
        } else {
            self.waiting.clear();
            self.closing = Some(Closing::TooSlow);
        }
    }
}

impl Outbox {
    pub(crate) fn push(&self, update: Update) {
        let mut state = self.state.lock();
        state.is_held = false;
        state.add(update);
        drop(state);
        self.is_ready.notify_one();
    }

    /// For the socket's own task, which needs no waking. It does not end a hold.
    pub(super) fn push_answer(&self, answer: Update) {
        self.state.lock().waiting.push_back(answer);
    }

    /// Says that what waits, and the answer to come, may as well leave with the next push.
    pub(super) fn hold(&self) {
        self.state.lock().is_held = true;
    }

    pub(super) fn end_hold(&self) {
        self.state.lock().is_held = false;
    }

    pub(super) fn is_held(&self) -> bool {
        self.state.lock().is_held
    }

    pub(super) fn close(&self, closing: Closing) {
        self.state.lock().closing = Some(closing);
        self.is_ready.notify_one();
    }

    pub(super) fn closing(&self) -> Option<Closing> {
        self.state.lock().closing
    }

    pub(crate) fn pop(&self) -> Option<Update> {
        self.state.lock().waiting.pop_front()
    }

    /// Returns once something may have been pushed, or the outbox closed.
    pub(crate) async fn changed(&self) {
        self.is_ready.notified().await;
    }
}
