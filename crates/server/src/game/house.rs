//! The engine's work, kept off the async workers, with live games ahead of analysis.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use parlor_engine::{House, Level};
use parlor_rules::Seat;
use tokio::sync::Semaphore;

use super::Event;
use super::table::{self, Open};
use crate::problem::{Problem, Result};

const LONGEST_THOUGHT: Duration = Duration::from_millis(250);
const SHORTEST_THOUGHT: Duration = Duration::from_millis(2);

pub(crate) struct Thinkers {
    for_games: Arc<Semaphore>,
    for_analysis: Arc<Semaphore>,
    threads: u32,
    /// House moves that are being searched or wait to be.
    moves_wanted: AtomicU32,
}

impl Default for Thinkers {
    /// Leaves a core for the network and the database.
    fn default() -> Thinkers {
        let threads =
            std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1);
        let (for_games, for_analysis) =
            (Arc::new(Semaphore::new(threads)), Arc::new(Semaphore::new(1)));
        Thinkers {
            for_games,
            for_analysis,
            threads: threads as u32,
            moves_wanted: AtomicU32::new(0),
        }
    }
}

/// Runs blocking work once the pool has room. It keeps its place even if the caller gives up.
pub(crate) async fn in_pool<T: Send + 'static>(
    pool: &Arc<Semaphore>,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    let permit = pool.clone().acquire_owned().await.map_err(Problem::internal)?;
    Ok(tokio::task::spawn_blocking(move || (work(), permit).0).await?)
}

impl Thinkers {
    /// Analysis has a thread of its own, and steps aside for a while when the house's are all busy.
    pub(crate) async fn analyse<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        for _ in 0..25 {
            if self.moves_wanted.load(Ordering::Relaxed) < self.threads {
                break;
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        in_pool(&self.for_analysis, work).await
    }
}

/// Searches without holding the game, and moves if the turn is still the house's.
pub(super) async fn move_for(mut open: Open<'_>, seat: Seat) -> Result<()> {
    let (app, game, position) = (open.app, open.id.clone(), open.position().clone());
    if std::mem::replace(&mut open.live.is_thinking, true) {
        return Ok(());
    }
    let (level, ply) = (open.player(seat).house, position.ply());
    let allowed = Duration::from_millis(open.terms.settings.bot_move_time_ms).min(LONGEST_THOUGHT);
    drop(open);

    // The more games wait, the less time each gets, so that the wait stays short.
    let crowd = app.thinkers.moves_wanted.fetch_add(1, Ordering::Relaxed) / app.thinkers.threads;
    let limit = (allowed / (crowd + 1)).max(SHORTEST_THOUGHT);
    let choose =
        move || House::new(level.unwrap_or(Level::Hard), rand::random()).choose(&position, limit);
    let choice = in_pool(&app.thinkers.for_games, choose).await;
    app.thinkers.moves_wanted.fetch_sub(1, Ordering::Relaxed);

    let mut open = table::open_cached(app, &game).await?;
    open.live.is_thinking = false;
    let is_wanted =
        !open.is_over() && open.position().ply() == ply && open.is_played_by_house(seat);
    let Some(text) = choice?.filter(|_| is_wanted) else {
        super::duty::plan(&mut open);
        return Ok(());
    };
    let entries = open.entries_for(&text)?;
    open.commit(if level.is_some() { Event::Move(entries) } else { Event::Automatic(entries) })
        .await
        .map(drop)
}
