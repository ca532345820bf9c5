//! All that one node keeps in memory.

use std::net::IpAddr;

use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::accounts::passwords::Hashers;
use crate::accounts::trust::Reviews;
use crate::analysis::Outlooks;
use crate::cluster::Hints;
use crate::game::duty::Alarms;
use crate::game::house::Thinkers;
use crate::game::table::Table;
use crate::game::writer::Writer;
use crate::health::Health;
use crate::limits::Limits;
use crate::live::Feeds;
use crate::live::presence::Presence;
use crate::lobby::advance::Advancing;
use crate::metrics::Metrics;
use crate::stakes::Stakes;
use crate::store::Store;

pub(crate) struct App {
    /// Tells this run of this process from every other.
    pub(crate) node: String,
    /// The address that invitations use, with no slash at its end.
    pub(crate) url: String,
    pub(crate) is_local_only: bool,
    pub(crate) trusted_proxies: Vec<IpAddr>,
    pub(crate) stakes: Option<Stakes>,
    pub(crate) store: Store,
    pub(crate) writer: Writer,
    pub(crate) table: Table,
    pub(crate) alarms: Alarms,
    pub(crate) advancing: Advancing,
    pub(crate) thinkers: Thinkers,
    pub(crate) outlooks: Outlooks,
    pub(crate) hashers: Hashers,
    pub(crate) reviews: Reviews,
    pub(crate) presence: Presence,
    pub(crate) feeds: Feeds,
    pub(crate) hints: Hints,
    /// Wakes the streams that watch the tic-tac-toe API's boards.
    pub(crate) board_changes: tokio::sync::watch::Sender<()>,
    pub(crate) health: Health,
    pub(crate) limits: Limits,
    pub(crate) metrics: Metrics,
    pub(crate) stopping: CancellationToken,
    pub(crate) unfinished: TaskTracker,
}

impl App {
    /// Work that can be dropped at any point when the server stops.
    pub(crate) fn spawn(
        &self,
        work: impl Future<Output = ()> + Send + 'static,
    ) -> JoinHandle<Option<()>> {
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(work))
    }

    /// Work that a stopping server waits for.
    pub(crate) fn spawn_to_finish<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> JoinHandle<T> {
        self.unfinished.spawn(work)
    }
}
