//! How nodes know that the others are alive.

use std::time::Duration;

use super::{Cluster, queries};
use crate::problem::Result;
use crate::time::{self, Timestamp};

/// A node that has missed its heartbeats for this long is taken for dead.
const LONGEST_SILENCE: Duration = Duration::from_secs(4);

impl Cluster {
    /// Says that this node is alive, and learns whether all the others have been.
    pub(crate) async fn heartbeat(&self) -> Result<()> {
        let mut db = self.store.read_for_play().await?;
        let asked_at = Timestamp::now();
        time::align(asked_at, queries::clock(&mut db).await?);
        let now = Timestamp::now();
        if !queries::set_seen_at(&mut db, &self.node, now).await? {
            queries::insert_node(&mut db, &self.node, now).await?;
            self.presence.mark_all_unshared();
        }
        let own_outage = self.health.outages().last_ended_at;
        let dead_before = now - LONGEST_SILENCE;
        let others =
            queries::compare_with_others(&mut db, &self.node, dead_before, now, own_outage).await?;
        drop(db);
        self.health.note_others(others.outage_ended_at, others.seen_at);
        self.presence.share().await
    }

    /// Leaves this node's row to be found dead at once, so that its players' clocks wait for them.
    pub(crate) async fn leave(&self) -> Result<()> {
        queries::set_seen_at(&mut self.store.write().await?, &self.node, Timestamp::EPOCH).await?;
        Ok(())
    }
}
