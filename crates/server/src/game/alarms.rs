//! When each game on this node next needs a look.

use std::collections::BTreeSet;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_api::GameId;
use tokio::sync::Notify;

use crate::time::Timestamp;

/// The time of day can jump, so no sleep is long.
const LONGEST_SLEEP: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Alarms {
    due: Mutex<BTreeSet<(Timestamp, GameId)>>,
    has_earlier: Notify,
}

impl Alarms {
    pub(super) fn add(&self, game: &GameId, at: Timestamp) {
        let mut due = self.due.lock();
        if due.first().is_none_or(|&(first, _)| at < first) {
            self.has_earlier.notify_one();
        }
        due.insert((at, game.clone()));
    }

    pub(super) fn remove(&self, game: &GameId, at: Timestamp) {
        self.due.lock().remove(&(at, game.clone()));
    }

    /// Waits for the next alarm to ring.
    pub(super) async fn next(&self) -> GameId {
        loop {
            let wait = {
                let mut due = self.due.lock();
                let first = due.first().map_or(Timestamp::NEVER, |&(at, _)| at);
                let wait = first.since(Timestamp::now());
                if wait.is_zero()
                    && let Some((_, game)) = due.pop_first()
                {
                    return game;
                }
                wait
            };
            let _ =
                tokio::time::timeout(wait.min(LONGEST_SLEEP), self.has_earlier.notified()).await;
        }
    }
}
