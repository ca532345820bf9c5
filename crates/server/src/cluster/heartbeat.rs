//! How nodes learn that the others are alive, and when they could not serve.

use std::time::Duration;

use super::queries::Report;
use super::{Cluster, queries};
use crate::problem::Result;
use crate::time::{self, Timestamp};

/// A node that has missed its heartbeats for this long is taken for dead.
const LONGEST_SILENCE: Duration = Duration::from_secs(4);
/// Longer than that, so that every living node has read a gap before it is left out.
const GAPS_REPORTED_FOR: Duration = Duration::from_secs(10);

impl Cluster {
    /// Says how far this node can vouch for its service, and learns the same of the others.
    pub(crate) async fn heartbeat(&self) -> Result<()> {
        self.exchange_reports().await.inspect_err(|_| self.health.note_outage())
    }

    /// What a report vouches for is written before it, and read after it.
    async fn exchange_reports(&self) -> Result<()> {
        let own = self.health.own_report();
        self.presence.share().await?;
        let mut db = self.store.read_for_play().await?;
        let asked_at = Timestamp::now();
        time::align(asked_at, queries::clock(&mut db).await?);
        let now = Timestamp::now();
        queries::note_outages(&mut db, own.last_ended_at, now - LONGEST_SILENCE, now).await?;
        let gaps = own.gaps.after(now - GAPS_REPORTED_FOR).to_vec();
        let report = Report { known_until: own.known_until, gaps };
        if !queries::save_report(&mut db, &self.node, now, &report).await? {
            self.presence.mark_all_unshared();
        }
        let others = queries::others_reports(&mut db, &self.node).await?;
        let outage_ended_at = queries::outage_ended_at(&mut db).await?;
        let known_until = others.iter().map(|report| report.known_until).min();
        let gaps: Vec<_> = others.into_iter().flat_map(|report| report.gaps).collect();
        self.health.note_others(outage_ended_at, &gaps, known_until.unwrap_or(Timestamp::NEVER));
        // An empty notice, so that a listener which hears nothing knows that it is deaf.
        Ok(queries::notify(&mut db, &self.node).await?)
    }

    /// Leaves this node's row to be found dead at once, so that its players' clocks wait for them.
    pub(crate) async fn leave(&self) -> Result<()> {
        Ok(queries::mark_dead(&mut self.store.write().await?, &self.node).await?)
    }
}
