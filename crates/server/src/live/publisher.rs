//! Views for watchers: one task a topic, which sends the latest and then rests.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parlor_api::{GameId, Lobby, LobbyId};
use tokio::sync::Notify;
use tracing::Instrument;

use super::Hub;
use super::feeds::Watcher;
use super::outbox::{Topic, Update};
use crate::lobby::{Medium, Viewer};
use crate::problem::Result;

/// Twenty views a second of a game, and five of a lobby, are all that an eye can follow.
const SHORTEST_REST_OF_A_GAME: Duration = Duration::from_millis(50);
const SHORTEST_REST_OF_A_LOBBY: Duration = Duration::from_millis(200);
const REST_AFTER_A_FAILURE: Duration = Duration::from_secs(1);
/// A lobby's feed rests this many times as long as its view took to make.
const REST_FOR_WORK: u32 = 5;
/// The most that one feed may send.
const BYTES_A_SECOND: f64 = 20e6;
/// A crowd is served a few at a time, so that players' moves get through in between.
const WATCHERS_AT_ONCE: usize = 16;

/// One state of a topic, ready to send.
struct Edition {
    whole: Update,
    /// A lobby, and its view for those who may not see its code, if any such are watching.
    for_outsiders: Option<(Lobby, Update)>,
    shortest_rest: Duration,
}

impl Edition {
    fn for_viewer(&self, viewer: &Viewer) -> &Update {
        match &self.for_outsiders {
            Some((lobby, update)) if !viewer.is_inside(lobby) => update,
            _ => &self.whole,
        }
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
        let mut last_sent: Option<Update> = None;
        loop {
            has_changed.notified().await;
            let mut watchers = self.feeds.take_watchers(&topic);
            if watchers.is_empty() {
                return;
            }
            let edition = match &topic {
                Topic::Game(id) => self.game_edition(id).await,
                Topic::Lobby(id) => self.lobby_edition(id, &watchers).await,
            };
            let rest = match edition {
                Ok(edition) => {
                    let before = last_sent.replace(edition.whole.clone());
                    if before.is_some_and(|before| before.text == edition.whole.text) {
                        watchers.retain(|watcher| watcher.is_new);
                    }
                    send(&edition, &watchers).await
                }
                Err(problem) => {
                    if problem.is_transient() {
                        has_changed.notify_one();
                    }
                    REST_AFTER_A_FAILURE
                }
            };
            tokio::time::sleep(rest).await;
        }
    }

    async fn game_edition(&self, id: &GameId) -> Result<Edition> {
        let whole = Update::of_game(self.games.lock_cached(id).await?.view());
        Ok(Edition { whole, for_outsiders: None, shortest_rest: SHORTEST_REST_OF_A_GAME })
    }

    async fn lobby_edition(&self, id: &LobbyId, watchers: &[Watcher]) -> Result<Edition> {
        let began = Instant::now();
        let lobby = self.lobbies.view(id, Medium::Socket).await?;
        let outsider = watchers.iter().find(|watcher| !watcher.viewer.is_inside(&lobby));
        let for_outsiders = outsider
            .map(|outsider| (lobby.clone(), Update::of_lobby(outsider.viewer.sees(lobby.clone()))));
        let whole = Update::of_lobby(lobby);
        let shortest_rest = SHORTEST_REST_OF_A_LOBBY.max(began.elapsed() * REST_FOR_WORK);
        Ok(Edition { whole, for_outsiders, shortest_rest })
    }
}

/// Returns how long to rest.
async fn send(edition: &Edition, watchers: &[Watcher]) -> Duration {
    for (index, group) in watchers.chunks(WATCHERS_AT_ONCE).enumerate() {
        if index > 0 {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        for watcher in group {
            watcher.outbox.push(edition.for_viewer(&watcher.viewer).clone());
        }
    }
    let bytes = edition.whole.text.len() * watchers.len();
    edition.shortest_rest.max(Duration::from_secs_f64(bytes as f64 / BYTES_A_SECOND))
}
