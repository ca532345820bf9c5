//! Who watches each game and lobby. Each topic's feed has a task, which `publisher` runs.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;
use parking_lot::Mutex;
use parlor_api::GameId;
use tokio::sync::Notify;

use super::outbox::{Outbox, Topic};
use crate::lobby::Viewer;

#[derive(Default)]
pub(crate) struct Feeds(Mutex<HashMap<Topic, Feed>>);

#[derive(Default)]
struct Feed {
    /// By the address of the outbox.
    watchers: HashMap<usize, Watcher>,
    has_changed: Arc<Notify>,
}

#[derive(Clone)]
pub(super) struct Watcher {
    pub(super) outbox: Arc<Outbox>,
    /// For a game, it names a player only if they have a seat there.
    pub(super) viewer: Viewer,
    /// The view that answered their command, until the feed has served them.
    pub(super) first_view: Option<Utf8Bytes>,
}

impl Feed {
    fn audience(&self) -> u32 {
        self.watchers.values().filter(|watcher| watcher.viewer.player.is_none()).count() as u32
    }
}

impl Feeds {
    /// How many sockets here watch a game, other than its players'.
    pub(crate) fn audience(&self, game: &GameId) -> u32 {
        self.0.lock().get(&Topic::Game(game.clone())).map_or(0, Feed::audience)
    }

    /// The same for every game that has any.
    pub(crate) fn audiences(&self) -> HashMap<GameId, u32> {
        let of_game = |(topic, feed): (&Topic, &Feed)| match topic {
            Topic::Game(game) => Some((game.clone(), feed.audience())),
            Topic::Lobby(_) => None,
        };
        self.0.lock().iter().filter_map(of_game).filter(|&(_, count)| count > 0).collect()
    }

    /// Has the topic's watchers, if any, sent its latest view.
    pub(crate) fn changed(&self, topic: &Topic) {
        if let Some(feed) = self.0.lock().get(topic) {
            feed.has_changed.notify_one();
        }
    }

    pub(crate) fn topics(&self) -> Vec<Topic> {
        self.0.lock().keys().cloned().collect()
    }

    pub(crate) fn has(&self, topic: &Topic) -> bool {
        self.0.lock().contains_key(topic)
    }

    pub(super) fn has_watcher(&self, topic: &Topic, outbox: &Arc<Outbox>) -> bool {
        let feeds = self.0.lock();
        feeds.get(topic).is_some_and(|feed| feed.watchers.contains_key(&Arc::as_ptr(outbox).addr()))
    }

    /// If the feed is new, returns the signal of its changes, for the caller to start its task.
    pub(super) fn add_watcher(&self, topic: &Topic, watcher: Watcher) -> Option<Arc<Notify>> {
        let mut feeds = self.0.lock();
        let is_new = !feeds.contains_key(topic);
        let feed = feeds.entry(topic.clone()).or_default();
        feed.watchers.insert(Arc::as_ptr(&watcher.outbox).addr(), watcher);
        is_new.then(|| feed.has_changed.clone())
    }

    pub(super) fn remove_watcher(&self, topic: &Topic, outbox: &Arc<Outbox>) {
        if let Some(feed) = self.0.lock().get_mut(topic) {
            feed.watchers.remove(&Arc::as_ptr(outbox).addr());
            if feed.watchers.is_empty() {
                feed.has_changed.notify_one();
            }
        }
    }

    /// From now on the socket sees only what anyone may.
    pub(super) fn forget_player(&self, outbox: &Arc<Outbox>) {
        for feed in self.0.lock().values_mut() {
            if let Some(watcher) = feed.watchers.get_mut(&Arc::as_ptr(outbox).addr()) {
                watcher.viewer.player = None;
            }
        }
    }

    /// The watchers, who count as served from now on. With none left, the feed is ended.
    pub(super) fn take_watchers(&self, topic: &Topic) -> Vec<Watcher> {
        let mut feeds = self.0.lock();
        let mut watchers = Vec::new();
        for watcher in feeds.get_mut(topic).into_iter().flat_map(|feed| feed.watchers.values_mut())
        {
            watchers.push(watcher.clone());
            watcher.first_view = None;
        }
        if watchers.is_empty() {
            feeds.remove(topic);
        }
        watchers
    }
}
