//! What the house has found in its latest games, kept for its next move in each.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use parlor_api::GameId;
use parlor_engine::House;
use parlor_rules::Position;

/// With [`MOST_GAMES`], at most 64 MiB.
const BYTES_A_GAME: usize = 4 << 20;
const MOST_GAMES: usize = 16;
/// A game that has ended or been left sends no word here, so its search just grows old.
const KEPT_FOR: Duration = Duration::from_mins(2);

/// Oldest first. Only the hard level has a search to keep.
#[derive(Default)]
pub(super) struct KeptSearches(Mutex<VecDeque<Kept>>);

struct Kept {
    game: GameId,
    house: House,
    since: Instant,
}

impl KeptSearches {
    /// The house itself notices if the game has gone elsewhere, as after an undo.
    pub(super) fn take(&self, game: &GameId) -> Option<House> {
        let mut all = self.0.lock();
        let place = all.iter().position(|kept| kept.game == *game)?;
        all.remove(place).map(|kept| kept.house)
    }

    /// `position` is the one after the house's move.
    pub(super) fn keep(&self, game: GameId, mut house: House, position: &Position) {
        if position.result().is_some() || house.shrink_to(position, BYTES_A_GAME) == 0 {
            return;
        }
        let mut all = self.0.lock();
        if all.len() == MOST_GAMES {
            all.pop_front();
        }
        all.push_back(Kept { game, house, since: Instant::now() });
    }

    pub(super) fn forget_the_old(&self, now: Instant) {
        self.0.lock().retain(|kept| now.saturating_duration_since(kept.since) < KEPT_FOR);
    }

    #[cfg(test)]
    pub(super) fn len(&self) -> usize {
        self.0.lock().len()
    }
}
