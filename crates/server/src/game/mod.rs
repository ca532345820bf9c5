//! Games in play.
//!
//! A [`GameState`] is a pure fold over a game's [`Event`]s. The `cache` keeps live ones in memory,
//! a [`LockedGame`] adds an event through the `writer`, and `timers` does what falls due when
//! nobody moves, as `verdict` decides.
//!
//! This module knows nothing of what lies above it. Start-up hands it a [`GameListener`], which
//! hears of each change, and a [`Sequel`], which writes what follows from a game's end.

mod absence;
mod actions;
mod agreements;
mod alarms;
mod cache;
mod config;
mod ending;
mod event;
mod house;
mod locked;
mod probe;
pub(crate) mod queries;
mod remark;
mod state;
mod timers;
mod total_clock;
mod turnout;
mod verdict;
mod view;
mod view_json;
mod writer;

use std::sync::Arc;

use alarms::Alarms;
use cache::GameCache;
pub(crate) use config::{MatchConfig, RandomOpenings};
pub(crate) use ending::{Ending, Sequel};
pub(crate) use locked::LockedGame;
pub(crate) use probe::WriteProbe;
pub(crate) use state::GameState;
pub(crate) use writer::{Writer, WriterTask};

use crate::health::Health;
use crate::metrics::Metrics;
use crate::presence::Presence;
use crate::search::SearchPool;
use crate::store::Store;
use crate::tasks::Tasks;

/// Which node wrote a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    ThisNode,
    /// It was read from the database.
    Elsewhere,
}

/// Hears of games while they are locked, and so in order. It must not block.
pub(crate) trait GameListener: Send + Sync {
    /// The game has begun, or has a new event on disk.
    fn game_changed(&self, game: &LockedGame, origin: Origin);

    /// This node has committed the game's last event, and has said that it changed.
    fn game_ended(&self, game: &GameState);
}

/// What games need from the rest of the server.
pub(crate) struct GameServices {
    pub(crate) store: Store,
    pub(crate) writer: Writer,
    pub(crate) health: Arc<Health>,
    pub(crate) presence: Arc<Presence>,
    pub(crate) search: Arc<SearchPool>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) tasks: Tasks,
    pub(crate) listener: Arc<dyn GameListener>,
    pub(crate) sequel: Arc<dyn Sequel>,
}

pub(crate) struct Games {
    services: GameServices,
    cache: GameCache,
    alarms: Alarms,
}

impl Games {
    pub(crate) fn new(services: GameServices) -> Games {
        Games { services, cache: GameCache::default(), alarms: Alarms::default() }
    }

    /// Whether moves come so fast that they are committed in large batches.
    pub(crate) fn is_busy(&self) -> bool {
        self.services.writer.is_busy()
    }
}
