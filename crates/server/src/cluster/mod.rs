//! Several nodes on one PostgreSQL database, which alone coordinates them.
//!
//! A node tells the others what it has written by NOTIFY, outside any transaction, where it would
//! serialise commits. A notice may be lost, so each node also compares its games with the database.

mod heartbeat;
mod notice;
pub(crate) mod queries;
mod sync;

use std::sync::Arc;

pub(crate) use notice::{ChangeNotice, NoticeQueue};
use tokio::sync::watch;

use crate::game::Games;
use crate::health::Health;
use crate::live::Hub;
use crate::presence::Presence;
use crate::store::Store;

pub(crate) struct Cluster {
    /// Tells this run of this process from every other.
    pub(crate) node: String,
    pub(crate) store: Store,
    pub(crate) notices: Arc<NoticeQueue>,
    pub(crate) health: Arc<Health>,
    pub(crate) presence: Arc<Presence>,
    pub(crate) games: Arc<Games>,
    pub(crate) hub: Arc<Hub>,
    /// Whether notices are failing to reach this node.
    pub(crate) is_deaf: watch::Sender<bool>,
}
