//! The engine's work, kept off the async workers, with live games ahead of analysis.

mod kept;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parlor_api::GameId;
use parlor_engine::{House, Level};
use parlor_rules::Position;

use crate::problem::Result;
use crate::tasks::BlockingPool;
use kept::KeptSearches;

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
    kept: Arc<KeptSearches>,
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
            kept: Arc::default(),
        }
    }

    /// The house's move. The more games wait, the less time each gets, so that the wait stays short.
    pub(crate) async fn choose_move(
        &self,
        game: GameId,
        position: Position,
        level: Level,
        move_time: Duration,
    ) -> Option<String> {
        let searches_ahead = self.moves_wanted.fetch_add(1, Relaxed) / self.threads;
        let share = move_time.min(LONGEST_SEARCH) / (searches_ahead + 1);
        let limit = share.max(SHORTEST_SEARCH);
        let kept = self.kept.clone();
        let search = move |position: &Position| {
            let earlier = (level == Level::Hard).then(|| kept.take(&game)).flatten();
            let mut house = earlier.unwrap_or_else(|| House::new(level, rand::random()));
            let choice = house.choose(position, limit)?;
            let mut next = position.clone();
            if next.play(&choice).is_ok() {
                kept.keep(game, house, &next);
            }
            Some(choice)
        };
        let choice = self.search_or_any_move(position, search).await;
        self.moves_wanted.fetch_sub(1, Relaxed);
        choice
    }

    /// Frees what was kept for games that have gone quiet.
    pub(crate) fn forget_old_searches(&self) {
        self.kept.forget_the_old(Instant::now());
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
    async fn only_the_hard_searches_of_the_latest_games_are_kept_and_only_for_a_while() {
        let pool = SearchPool::new();
        let ask = async |game: u32, ruleset, level| {
            let (id, position) =
                (GameId::from(game.to_string()), Position::new(ruleset, 2).unwrap());
            pool.choose_move(id, position, level, SHORTEST_SEARCH).await.unwrap();
            pool.kept.len()
        };
        assert_eq!(ask(0, Ruleset::TicTacToe, Level::Hard).await, 0);
        assert_eq!(ask(0, Ruleset::Uttt, Level::Hard).await, 1);
        // The other seat's weaker house must not be handed the hard one.
        assert_eq!(ask(0, Ruleset::Uttt, Level::Easy).await, 1);
        assert_eq!(ask(0, Ruleset::Uttt, Level::Hard).await, 1);
        for game in 1..20 {
            assert_eq!(ask(game, Ruleset::Uttt, Level::Hard).await, 16.min(game as usize + 1));
        }
        let is_kept = |game: &str| pool.kept.take(&GameId::from(game.to_owned())).is_some();
        assert_eq!((is_kept("3"), is_kept("4")), (false, true));
        pool.forget_old_searches();
        assert_eq!(pool.kept.len(), 15);
        pool.kept.forget_the_old(Instant::now() + Duration::from_mins(2));
        assert_eq!(pool.kept.len(), 0);
    }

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
