//! Views for watchers: one task a topic, which sends the latest and then rests.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use parlor_api::{ErrorCode, GameId, LobbyId, ServerMessage};
use tokio::sync::Notify;

use super::{Outbox, Update};
use crate::app::App;
use crate::game::table;
use crate::lobby::{self, Viewer};
use crate::problem::Result;

const SHORTEST_REST_OF_A_GAME: Duration = Duration::from_millis(50);
const SHORTEST_REST_OF_A_LOBBY: Duration = Duration::from_millis(200);
/// A crowd is served a few at a time, so that players' moves get through in between.
const WATCHERS_AT_ONCE: usize = 16;
const BYTES_A_SECOND: f64 = 20e6;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Game(GameId),
    Lobby(LobbyId),
}

#[derive(Default)]
pub(crate) struct Feeds(Mutex<HashMap<Topic, Feed>>);

struct Feed {
    /// By the address of the outbox.
    watchers: HashMap<usize, Watcher>,
    has_changed: Arc<Notify>,
}

#[derive(Clone)]
struct Watcher {
    outbox: Arc<Outbox>,
    viewer: Viewer,
    /// They have had only the view that answered their command, which may be older than the feed's.
    is_new: bool,
}

impl Feeds {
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

    pub(super) fn watch(
        &self,
        app: &Arc<App>,
        topic: &Topic,
        outbox: &Arc<Outbox>,
        viewer: Viewer,
    ) {
        let mut feeds = self.0.lock();
        let feed = feeds.entry(topic.clone()).or_insert_with(|| {
            let has_changed = Arc::new(Notify::new());
            app.spawn(run(app.clone(), topic.clone(), has_changed.clone()));
            Feed { watchers: HashMap::new(), has_changed }
        });
        let is_new = matches!(topic, Topic::Lobby(_));
        feed.watchers
            .insert(Arc::as_ptr(outbox).addr(), Watcher { outbox: outbox.clone(), viewer, is_new });
    }

    pub(super) fn unwatch(&self, topic: &Topic, outbox: &Arc<Outbox>) {
        if let Some(feed) = self.0.lock().get_mut(topic) {
            feed.watchers.remove(&Arc::as_ptr(outbox).addr());
            if feed.watchers.is_empty() {
                feed.has_changed.notify_one();
            }
        }
    }

    /// With none left, the feed is ended.
    fn watchers(&self, topic: &Topic) -> Vec<Watcher> {
        let mut feeds = self.0.lock();
        let watchers = feeds.get_mut(topic).into_iter().flat_map(|feed| feed.watchers.values_mut());
        let watchers: Vec<_> = watchers
            .map(|watcher| Watcher {
                is_new: std::mem::take(&mut watcher.is_new),
                ..watcher.clone()
            })
            .collect();
        if watchers.is_empty() {
            feeds.remove(topic);
        }
        watchers
    }
}

async fn run(app: Arc<App>, topic: Topic, has_changed: Arc<Notify>) {
    let mut sent = None;
    loop {
        has_changed.notified().await;
        let watchers = app.feeds.watchers(&topic);
        if watchers.is_empty() {
            return;
        }
        let rest = send(&app, &topic, &watchers, &mut sent).await.unwrap_or_else(|problem| {
            if problem.code() == ErrorCode::Unavailable {
                has_changed.notify_one();
            }
            Duration::from_secs(1)
        });
        tokio::time::sleep(rest).await;
    }
}

/// Returns how long to rest.
async fn send(
    app: &Arc<App>,
    topic: &Topic,
    watchers: &[Watcher],
    sent: &mut Option<Update>,
) -> Result<Duration> {
    let began = Instant::now();
    let (whole, outside, shortest_rest) = match topic {
        Topic::Game(id) => (
            Update::of_game(table::open_cached(app, id).await?.current_view()),
            None,
            SHORTEST_REST_OF_A_GAME,
        ),
        Topic::Lobby(id) => {
            let lobby = lobby::view::whole(app, id, lobby::view::GAMES_OVER_THE_SOCKET).await?;
            let update = |lobby| Update::new(&ServerMessage::Lobby { lobby: Box::new(lobby) });
            let is_wanted = watchers.iter().any(|watcher| !watcher.viewer.is_inside(&lobby));
            let outside = is_wanted
                .then(|| (update(lobby::view::without_code(lobby.clone())), lobby.clone()));
            (update(lobby), outside, SHORTEST_REST_OF_A_LOBBY)
        }
    };
    let work = if matches!(topic, Topic::Lobby(_)) { began.elapsed() } else { Duration::ZERO };
    let is_news = sent.replace(whole.clone()).is_none_or(|sent| sent.text != whole.text);
    for (index, watcher) in watchers.iter().filter(|watcher| is_news || watcher.is_new).enumerate()
    {
        let hidden = outside.as_ref().filter(|(_, lobby)| !watcher.viewer.is_inside(lobby));
        watcher.outbox.push(hidden.map_or(&whole, |(update, _)| update).clone());
        if (index + 1) % WATCHERS_AT_ONCE == 0 {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    }
    let traffic =
        Duration::from_secs_f64((whole.text.len() * watchers.len()) as f64 / BYTES_A_SECOND);
    Ok(shortest_rest.max(traffic).max(work * 5))
}
