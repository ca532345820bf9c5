//! The engine's work, kept off the async workers, with live games ahead of analysis.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use parlor_engine::{House, Level};
use parlor_rules::Position;

use crate::problem::Result;
use crate::tasks::BlockingPool;

/// Quick enough that a person is never kept waiting.
const LONGEST_SEARCH: Duration = Duration::from_millis(250);
const SHORTEST_SEARCH: Duration = Duration::from_millis(2);
/// Analysis waits for a busy house in this many steps of this length, and then goes ahead.
const MOST_DEFERRALS: u32 = 25;
const DEFERRAL: Duration = Duration::from_millis(20);

pub(crate) struct SearchPool {
    for_games: BlockingPool,
    for_analysis: BlockingPool,
    threads: u32,
    /// House moves that are being searched or wait to be.
    moves_wanted: AtomicU32,
}

impl SearchPool {
    /// Leaves a core for the network and the database.
    pub(crate) fn new() -> SearchPool {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = (cores - 1).max(1);
        SearchPool {
            for_games: BlockingPool::new(threads),
            for_analysis: BlockingPool::new(1),
            threads: threads as u32,
            moves_wanted: AtomicU32::new(0),
        }
    }

    /// The house's move. The more games wait, the less time each gets, so that the wait stays short.
    pub(crate) async fn choose_move(
        &self,
        position: Position,
        level: Level,
        move_time: Duration,
    ) -> Option<String> {
        let searches_ahead = self.moves_wanted.fetch_add(1, Relaxed) / self.threads;
        let share = move_time.min(LONGEST_SEARCH) / (searches_ahead + 1);
        let limit = share.max(SHORTEST_SEARCH);
        let search =
            move |position: &Position| House::new(level, rand::random()).choose(position, limit);
        let choice = self.search_or_any_move(position, search).await;
        self.moves_wanted.fetch_sub(1, Relaxed);
        choice
    }

    /// A search that has panicked would likely do so again, and the game must go on.
    async fn search_or_any_move(
        &self,
        position: Position,
        search: impl FnOnce(&Position) -> Option<String> + Send + 'static,
    ) -> Option<String> {
        let searched = position.clone();
        self.for_games.run(move || search(&searched)).await.unwrap_or_else(|cause| {
            tracing::error!(%cause, "the house's search failed, so it makes any legal move");
            position.legal().pop()
        })
    }

    /// Analysis has a thread of its own, and steps aside for a while when the house's are all busy.
    pub(crate) async fn analyse<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        for _ in 0..MOST_DEFERRALS {
            if self.moves_wanted.load(Relaxed) < self.threads {
                break;
            }
            tokio::time::sleep(DEFERRAL).await;
        }
        Ok(self.for_analysis.run(work).await?)
    }
}

#[cfg(test)]
mod tests {
    use parlor_rules::Ruleset;

    use super::*;

    #[tokio::test]
    async fn a_search_that_panics_still_gives_a_legal_move_and_frees_its_thread() {
        let pool = SearchPool::new();
        for _ in 0..=pool.threads {
            let mut position = Position::new(Ruleset::Uttt, 2).unwrap();
            let choice =
                pool.search_or_any_move(position.clone(), |_| panic!("lost in thought")).await;
            position.play(&choice.unwrap()).unwrap();
        }
    }
}
