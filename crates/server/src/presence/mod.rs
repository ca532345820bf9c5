//! Which players are at their lobby, on this node or any other.

mod queries;
mod whereabouts;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use parking_lot::Mutex;
use parlor_api::{LobbyId, PlayerId};
pub(crate) use whereabouts::Whereabouts;

use crate::problem::Result;
use crate::store::Store;
use crate::time::Timestamp;

/// Longer than any absence that is forgiven.
const KEPT_AFTER_LEAVING: Duration = Duration::from_mins(10);

/// Stands for every lobby: whoever is present here is present in all of theirs. No id is so short.
pub(crate) static EVERYWHERE: LazyLock<LobbyId> = LazyLock::new(|| "everywhere".into());

pub(crate) trait PresenceListener: Send + Sync {
    /// The player has come to [`EVERYWHERE`] or left it, or other nodes can now read that.
    fn follower_changed(&self, player: &PlayerId);

    /// Someone has come to the lobby or left it, by way of this node.
    fn presence_changed(&self, lobby: &LobbyId);

    /// Other nodes can now read what this one knows of the lobby.
    fn presence_shared(&self, lobby: &LobbyId);
}

pub(crate) struct Presence {
    store: Store,
    node: String,
    listener: Arc<dyn PresenceListener>,
    here: Mutex<HashMap<LobbyId, HashMap<PlayerId, Whereabouts>>>,
    /// What other nodes have not been told.
    unshared: Mutex<HashSet<(LobbyId, PlayerId)>>,
}

impl Presence {
    pub(crate) fn new(store: Store, node: String, listener: Arc<dyn PresenceListener>) -> Presence {
        Presence { store, node, listener, here: Mutex::default(), unshared: Mutex::default() }
    }

    pub(crate) fn note_request(&self, lobby: &LobbyId, player: &PlayerId) {
        self.update(lobby, player, |whereabouts, now| whereabouts.polled_at = Some(now));
    }

    /// The player has a socket playing on this node.
    pub(crate) fn note_connected(&self, lobby: &LobbyId, player: &PlayerId) {
        self.update(lobby, player, |whereabouts, now| {
            whereabouts.connected_at.get_or_insert(now);
            whereabouts.is_connected_here = true;
        });
    }

    /// The player's last socket on this node has closed.
    pub(crate) fn note_dropped(&self, lobby: &LobbyId, player: &PlayerId) {
        self.update(lobby, player, |whereabouts, now| {
            whereabouts.connected_at = None;
            whereabouts.is_connected_here = false;
            whereabouts.dropped_at = Some(now);
        });
    }

    fn update(
        &self,
        lobby: &LobbyId,
        player: &PlayerId,
        change: impl FnOnce(&mut Whereabouts, Timestamp),
    ) {
        let now = Timestamp::now();
        let has_come_or_gone = {
            let mut here = self.here.lock();
            let whereabouts =
                here.entry(lobby.clone()).or_default().entry(player.clone()).or_default();
            let was_away = whereabouts.is_away(now);
            change(whereabouts, now);
            was_away != whereabouts.is_away(now)
        };
        if has_come_or_gone && *lobby == *EVERYWHERE {
            self.listener.follower_changed(player);
        } else if has_come_or_gone {
            self.listener.presence_changed(lobby);
        }
        if self.store.is_shared() {
            self.unshared.lock().insert((lobby.clone(), player.clone()));
        }
    }

    pub(crate) fn on_this_node(&self, lobby: &LobbyId, player: &PlayerId) -> Whereabouts {
        let mut whereabouts = self.noted(lobby, player);
        whereabouts.merge(self.noted(&EVERYWHERE, player));
        whereabouts
    }

    fn noted(&self, lobby: &LobbyId, player: &PlayerId) -> Whereabouts {
        let here = self.here.lock();
        here.get(lobby).and_then(|players| players.get(player)).copied().unwrap_or_default()
    }

    pub(crate) async fn of_player(
        &self,
        lobby: &LobbyId,
        player: &PlayerId,
    ) -> Result<Whereabouts> {
        let mut elsewhere = Vec::new();
        if self.store.is_shared() {
            let mut db = self.store.read_for_play().await?;
            elsewhere = queries::of_player_elsewhere(&mut db, &self.node, lobby, player).await?;
        }
        let mut whereabouts = self.on_this_node(lobby, player);
        for other in elsewhere {
            whereabouts.merge(other);
        }
        Ok(whereabouts)
    }

    /// Where these members of a lobby are.
    pub(crate) async fn of_lobby(
        &self,
        lobby: &LobbyId,
        members: &[&PlayerId],
    ) -> Result<Attendance> {
        let mut elsewhere = Vec::new();
        if self.store.is_shared() {
            let mut db = self.store.read().await?;
            elsewhere = queries::of_members_elsewhere(&mut db, &self.node, lobby).await?;
        }
        let here = |&player: &&PlayerId| (player.clone(), self.on_this_node(lobby, player));
        let mut players: HashMap<PlayerId, Whereabouts> = members.iter().map(here).collect();
        for (player, other) in elsewhere {
            players.entry(player).or_default().merge(other);
        }
        Ok(Attendance { players, at: Timestamp::now() })
    }

    /// The lobbies from which someone has gone within the last `span`.
    pub(crate) fn lately_left(&self, span: Duration) -> Vec<LobbyId> {
        let now = Timestamp::now();
        let has_left = |whereabouts: &Whereabouts| {
            whereabouts.away_since(now).is_some_and(|since| now.since(since) < span)
        };
        let here = self.here.lock();
        let left = here.iter().filter(|(_, players)| players.values().any(has_left));
        left.map(|(lobby, _)| lobby.clone()).collect()
    }

    pub(crate) async fn forget_the_gone(&self) -> Result<()> {
        let now = Timestamp::now();
        let long_ago = now - KEPT_AFTER_LEAVING;
        self.here.lock().retain(|_, players| {
            players.retain(|_, it| it.away_since(now).is_none_or(|since| since > long_ago));
            !players.is_empty()
        });
        Ok(queries::delete_stale(&mut self.store.write().await?, long_ago).await?)
    }

    /// Has the next [`Presence::share`] tell all that this node knows.
    pub(crate) fn mark_all_unshared(&self) {
        let here = self.here.lock();
        let mut unshared = self.unshared.lock();
        for (lobby, players) in here.iter() {
            unshared.extend(players.keys().map(|player| (lobby.clone(), player.clone())));
        }
    }

    /// Tells the other nodes what has changed.
    pub(crate) async fn share(&self) -> Result<()> {
        let changed = std::mem::take(&mut *self.unshared.lock());
        if changed.is_empty() {
            return Ok(());
        }
        let place = |(lobby, player): &(LobbyId, PlayerId)| {
            (lobby.clone(), player.clone(), self.noted(lobby, player))
        };
        let places: Vec<_> = changed.iter().map(place).collect();
        let save = async {
            queries::save(&mut self.store.read_for_play().await?, &self.node, &places).await
        };
        if let Err(cause) = save.await {
            self.unshared.lock().extend(changed);
            return Err(cause.into());
        }
        for (lobby, player) in &changed {
            match *lobby == *EVERYWHERE {
                true => self.listener.follower_changed(player),
                false => self.listener.presence_shared(lobby),
            }
        }
        Ok(())
    }
}

/// Who was at a lobby at one instant.
pub(crate) struct Attendance {
    players: HashMap<PlayerId, Whereabouts>,
    at: Timestamp,
}

impl Attendance {
    pub(crate) fn has_dropped_since(&self, player: &PlayerId, instant: Timestamp) -> bool {
        self.players.get(player).is_some_and(|whereabouts| whereabouts.dropped_at >= Some(instant))
    }

    pub(crate) fn is_away(&self, player: &PlayerId) -> bool {
        self.players.get(player).is_none_or(|whereabouts| whereabouts.is_away(self.at))
    }
}
