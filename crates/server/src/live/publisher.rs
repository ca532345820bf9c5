//! Views for watchers: one task a topic, which sends the latest and then rests.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::Utf8Bytes;
use parlor_api::{ErrorCode, LobbyId};
use tokio::sync::Notify;
use tracing::Instrument;

use super::Hub;
use super::feeds::Watcher;
use super::outbox::{GameUpdates, Topic, Update};
use crate::lobby::{LobbyView, Medium, Viewer};
use crate::problem::Result;

/// Twenty views a second of a game, and five of a lobby, are all that an eye can follow.
const SHORTEST_REST_OF_A_GAME: Duration = Duration::from_millis(50);
const SHORTEST_REST_OF_A_LOBBY: Duration = Duration::from_millis(200);
const REST_AFTER_A_FAILURE: Duration = Duration::from_secs(1);
/// A lobby's feed rests this many times as long as its view took to make.
const REST_FOR_WORK: u32 = 5;
/// A view that took longer was waiting, not working.
const LONGEST_WORK: Duration = Duration::from_millis(100);
/// The most that one feed may send, which takes about a tenth of a core.
const BYTES_A_SECOND: f64 = 40e6;
/// A crowd is served a few at a time, so that players' moves get through in between.
const WATCHERS_AT_ONCE: usize = 16;

/// One state of a topic, ready to send.
enum Edition {
    Game { updates: GameUpdates, is_over: bool },
    Lobby { id: LobbyId, view: Arc<LobbyView>, work: Duration },
}

impl Edition {
    fn for_viewer(&self, viewer: &Viewer) -> Update {
        match self {
            Edition::Game { updates, .. } => updates.for_reader(viewer.player.as_ref()),
            Edition::Lobby { id, view, .. } => Update::of_lobby(id, view, viewer),
        }
    }

    /// What tells one edition from another.
    fn text(&self) -> Utf8Bytes {
        self.for_viewer(&Viewer::default()).text
    }

    fn rest_after_sending_to(&self, watchers: usize) -> Duration {
        let shortest = match self {
            Edition::Game { .. } => SHORTEST_REST_OF_A_GAME,
            Edition::Lobby { work, .. } => SHORTEST_REST_OF_A_LOBBY.max(*work * REST_FOR_WORK),
        };
        let bytes = self.text().len() * watchers;
        shortest.max(Duration::from_secs_f64(bytes as f64 / BYTES_A_SECOND))
    }
}

impl Hub {
    pub(super) fn watch(self: &Arc<Self>, topic: &Topic, watcher: Watcher) {
        let Some(has_changed) = self.feeds.add_watcher(topic, watcher) else { return };
        let span = match topic {
            Topic::Game(game) => tracing::error_span!(parent: None, "feed", %game),
            Topic::Lobby(lobby) => tracing::error_span!(parent: None, "feed", %lobby),
        };
        self.tasks.spawn(self.clone().run_feed(topic.clone(), has_changed).instrument(span));
    }

    async fn run_feed(self: Arc<Self>, topic: Topic, has_changed: Arc<Notify>) {
        let mut last_sent = None;
        loop {
            has_changed.notified().await;
            let watchers = self.feeds.take_watchers(&topic);
            if watchers.is_empty() {
                return;
            }
            let rest = match self.edition(&topic).await {
                Ok(edition) => {
                    let is_news = last_sent.replace(edition.text()) != Some(edition.text());
                    let sent = send(&edition, is_news, &watchers).await;
                    if matches!(edition, Edition::Game { is_over: true, .. }) {
                        watchers
                            .iter()
                            .for_each(|it| self.feeds.remove_watcher(&topic, &it.outbox));
                    }
                    edition.rest_after_sending_to(sent)
                }
                Err(problem) => {
                    // Those who were new must not be passed over next time.
                    last_sent = None;
                    if matches!(problem.code(), ErrorCode::Unavailable | ErrorCode::RateLimited) {
                        has_changed.notify_one();
                    }
                    REST_AFTER_A_FAILURE
                }
            };
            tokio::time::sleep(rest).await;
        }
    }

    async fn edition(&self, topic: &Topic) -> Result<Edition> {
        match topic {
            Topic::Game(id) => {
                let game = self.games.lock_cached(id).await?;
                Ok(Edition::Game { updates: GameUpdates::of(&game), is_over: game.is_over() })
            }
            Topic::Lobby(id) => {
                let began = Instant::now();
                let view = self.lobbies.view(id, Medium::Socket).await?;
                let work = began.elapsed().min(LONGEST_WORK);
                Ok(Edition::Lobby { id: id.clone(), view, work })
            }
        }
    }
}

/// Sends to those who do not have it, and returns how many they were.
async fn send(edition: &Edition, is_news: bool, watchers: &[Watcher]) -> usize {
    let mut sent = 0;
    for watcher in watchers {
        let update = edition.for_viewer(&watcher.viewer);
        let is_news = match &watcher.first_view {
            Some(first_view) => *first_view != update.text,
            None => is_news,
        };
        if is_news {
            watcher.outbox.push(update);
            sent += 1;
            if sent % WATCHERS_AT_ONCE == 0 {
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
        }
    }
    sent
}
