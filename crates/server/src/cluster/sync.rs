//! Showing this node's players and watchers what other nodes have written.

use std::collections::HashMap;
use std::convert::Infallible;
use std::time::Duration;

use futures_util::future::join_all;
use parlor_api::{GameId, LobbyId};
use tokio::time::timeout;

use super::notice::{self, ChangeNotice};
use super::{Cluster, queries};
use crate::game::queries as games;
use crate::live::Topic;
use crate::lobby::queries as lobbies;
use crate::problem::Result;
use crate::results::queries as results;
use crate::store;
use crate::time::Timestamp;

/// Several heartbeats, each of which sends a notice.
const LONGEST_SILENCE: Duration = Duration::from_millis(1500);
const BETWEEN_COMPARISONS: Duration = Duration::from_secs(2);
const BETWEEN_COMPARISONS_WHILE_DEAF: Duration = Duration::from_millis(100);
const NEW_FOR: Duration = Duration::from_mins(1);
const ROUNDS_A_LOBBY_REFRESH: u32 = 5;
const PAUSE_BEFORE_LISTENING_AGAIN: Duration = Duration::from_secs(1);
/// Differs from any that a game has, so that the game counts as changed.
const UNKNOWN_VERSION: u32 = u32::MAX;

impl Cluster {
    /// Sends notices as they queue, for ever.
    pub(crate) async fn send_notices(&self) {
        loop {
            let notices = self.notices.take().await;
            // The failure has been logged, and the other nodes find the changes by comparing.
            let _ = self.send(&notices).await;
        }
    }

    async fn send(&self, notices: &[ChangeNotice]) -> Result<()> {
        let mut db = self.store.read_for_play().await?;
        for payload in notice::encode(&self.node, notices) {
            queries::notify(&mut db, &payload).await?;
        }
        Ok(())
    }

    /// Acts on other nodes' notices, for ever.
    pub(crate) async fn hear_notices(&self) {
        loop {
            let Err(cause) = self.listen().await;
            if !self.is_deaf.send_replace(true) {
                tracing::warn!(%cause, "cannot hear the other nodes, so asking the database instead");
            }
            tokio::time::sleep(PAUSE_BEFORE_LISTENING_AGAIN).await;
        }
    }

    async fn listen(&self) -> store::Result<Infallible> {
        let mut subscription = self.store.subscribe(queries::CHANNEL).await?;
        loop {
            let payload = timeout(LONGEST_SILENCE, subscription.next()).await??;
            if self.is_deaf.send_if_modified(std::mem::take) {
                tracing::info!("hearing the other nodes again");
            }
            let (sender, notices) = notice::decode(&payload);
            if sender != self.node {
                self.act_on(notices).await;
            }
        }
    }

    /// A failure has been logged, and the next comparison makes up for it.
    async fn act_on(&self, notices: Vec<ChangeNotice>) {
        let hub = &self.hub;
        let mut games_by_lobby: HashMap<LobbyId, Vec<GameId>> = HashMap::new();
        let mut lobbies = Vec::new();
        for notice in notices {
            match notice {
                ChangeNotice::Lobby(lobby) => lobbies.push(lobby),
                ChangeNotice::News(lobby, player) => hub.seats.deliver_news(&lobby, &player),
                ChangeNotice::Game(lobby, game, people) => {
                    if hub.seats.has_lobby(&lobby)
                        || hub.seats.has_a_follower_among(&people)
                        || hub.feeds.has(&Topic::Game(game.clone()))
                    {
                        games_by_lobby.entry(lobby).or_default().push(game);
                    }
                }
            }
        }
        // Side by side, but each lobby's in order: a game's end comes before the next one's start.
        join_all(games_by_lobby.values().map(|games| self.read_in_order(games))).await;
        for lobby in &lobbies {
            hub.feeds.changed(&Topic::Lobby(lobby.clone()));
        }
        let _ = hub.unseat_leavers(&lobbies).await;
    }

    async fn read_in_order(&self, games: &[GameId]) {
        for game in games {
            let _ = self.games.read_news(game).await;
        }
    }

    /// Finds whatever lost notices would have told, for ever, and far more often while deaf.
    pub(crate) async fn make_up_for_lost_notices(&self) {
        let mut deafness = self.is_deaf.subscribe();
        let mut rounds = (0..ROUNDS_A_LOBBY_REFRESH).cycle();
        loop {
            // A failure has been logged, and the next round tries again.
            let _ = self.compare_games().await;
            if rounds.next() == Some(0) {
                self.refresh_watched_lobbies();
            }
            let is_deaf = *deafness.borrow();
            let pause = if is_deaf { BETWEEN_COMPARISONS_WHILE_DEAF } else { BETWEEN_COMPARISONS };
            let _ = timeout(pause, deafness.changed()).await;
        }
    }

    async fn compare_games(&self) -> Result<()> {
        let lobbies = self.hub.seats.lobbies();
        let mut versions = self.games.cached_versions();
        for topic in self.hub.feeds.topics() {
            if let Topic::Game(game) = topic {
                versions.entry(game).or_insert(UNKNOWN_VERSION);
            }
        }
        let mut db = self.store.read_for_play().await?;
        let mut in_play = lobbies::games_in_play(&mut db, &lobbies).await?;
        let followed =
            results::games_in_play_anywhere(&mut db, &self.hub.seats.followers()).await?;
        // The older ones were sent when their player came, and need not all stay in memory.
        let is_new =
            |(_, began_at): &(GameId, Timestamp)| Timestamp::now().since(*began_at) < NEW_FOR;
        in_play.extend(followed.into_iter().filter(is_new).map(|(game, _)| game));
        let mut changed = games::changed(&mut db, &versions).await?;
        drop(db);
        changed.extend(in_play.into_iter().filter(|game| !versions.contains_key(game)));
        changed.sort();
        changed.dedup();
        for game in changed {
            match self.games.lock(&game).await.map(drop) {
                Err(problem) if problem.is_transient() => return Err(problem),
                // One damaged game must not hide the news of all the others.
                Err(_) => continue,
                Ok(()) => {}
            }
            // A finished game that was not cached has been announced, unless to its watchers.
            self.hub.feeds.changed(&Topic::Game(game));
        }
        self.hub.unseat_leavers(&lobbies).await
    }

    /// Says how many watch each game here, and learns the same of the other nodes.
    pub(crate) async fn exchange_audiences(&self) -> Result<()> {
        let mut db = self.store.write().await?;
        queries::save_audiences(&mut db, &self.node, &self.hub.feeds.audiences()).await?;
        let mut elsewhere = HashMap::new();
        for (game, count) in queries::others_audiences(&mut db, &self.node).await? {
            *elsewhere.entry(game).or_default() += count;
        }
        *self.hub.audiences_elsewhere.lock() = elsewhere;
        Ok(())
    }

    /// A lobby has no version to compare, so a lost notice is made up for by looking again.
    fn refresh_watched_lobbies(&self) {
        for topic in self.hub.feeds.topics() {
            if matches!(topic, Topic::Lobby(_)) {
                self.hub.feeds.changed(&topic);
            }
        }
    }
}
