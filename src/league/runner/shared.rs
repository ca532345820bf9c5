//! What all of a runner's threads use.

use std::sync::atomic::AtomicUsize;

use tokio::runtime::Runtime;

use super::workshop::Workshop;
use crate::league::http::Api;

pub(super) struct Shared {
    pub(super) api: Api,
    pub(super) workshop: Workshop,
    /// For sockets and scripts.
    pub(super) runtime: Runtime,
    pub(super) visits: AtomicUsize,
}
