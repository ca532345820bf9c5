//! This node's copies of the games in play. The database has the last word on each.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_api::GameId;
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};

use super::Origin;
use super::state::GameState;
use crate::time::Timestamp;

/// A game that nobody has touched for this long is loaded again when it is next wanted.
const KEPT_IDLE: Duration = Duration::from_mins(2);

/// Empty until its first holder has loaded the game.
type Slot = Arc<AsyncMutex<Option<CachedGame>>>;

#[derive(Default)]
pub(super) struct GameCache(Mutex<HashMap<GameId, Slot>>);

pub(super) struct CachedGame {
    pub(super) state: GameState,
    /// A write has been tried and not confirmed, so the state may be ahead of the database.
    pub(super) is_doubtful: bool,
    /// The version that the listener last heard of.
    pub(super) announced: Option<u32>,
    pub(super) used_at: Timestamp,
    pub(super) alarm_at: Option<Timestamp>,
    /// Of the latest event. That node's house moves next, unless it is gone.
    pub(super) origin: Origin,
    pub(super) is_searching: bool,
}

impl CachedGame {
    pub(super) fn new(state: GameState, origin: Origin) -> CachedGame {
        CachedGame {
            state,
            is_doubtful: false,
            announced: None,
            used_at: Timestamp::now(),
            alarm_at: None,
            origin,
            is_searching: false,
        }
    }

    fn is_wanted(&self, now: Timestamp) -> bool {
        self.alarm_at.is_some() || now.since(self.used_at) < KEPT_IDLE
    }
}

impl GameCache {
    pub(super) async fn lock(&self, id: &GameId) -> OwnedMutexGuard<Option<CachedGame>> {
        let slot = self.0.lock().entry(id.clone()).or_default().clone();
        slot.lock_owned().await
    }

    /// Forgets a game whose lock the caller holds, unless another task waits for it.
    pub(super) fn release(&self, id: &GameId) {
        /// The map's reference, and the caller's.
        const UNCONTENDED: usize = 2;
        let mut slots = self.0.lock();
        if slots.get(id).is_some_and(|slot| Arc::strong_count(slot) <= UNCONTENDED) {
            slots.remove(id);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.0.lock().len()
    }

    pub(super) fn evict_idle(&self, now: Timestamp) {
        self.0.lock().retain(|_, slot| {
            let is_in_use = Arc::strong_count(slot) > 1;
            let is_wanted = |game: &CachedGame| game.is_wanted(now);
            is_in_use || slot.try_lock().is_ok_and(|game| game.as_ref().is_some_and(is_wanted))
        });
    }

    /// The version of each game that is not in use at this moment.
    pub(super) fn versions(&self) -> HashMap<GameId, u32> {
        let version = |slot: &Slot| Some(slot.try_lock().ok()?.as_ref()?.state.version);
        self.0.lock().iter().filter_map(|(id, slot)| Some((id.clone(), version(slot)?))).collect()
    }
}
