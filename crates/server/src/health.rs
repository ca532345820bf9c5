//! When players could last not be served, so that nobody loses on time for it.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use crate::time::{self, SECOND};

/// A longer gap between heartbeats means that the machine slept, or the database was away.
const LONGEST_GAP: i64 = 3 * SECOND;

pub(crate) struct Health {
    outage: AtomicI64,
    beat_at: AtomicI64,
    others_seen_at: AtomicI64,
}

impl Health {
    /// A node that is alone on its database knows that nobody was served until now.
    pub(crate) fn new(is_alone: bool) -> Health {
        let (outage, others_seen_at) = if is_alone { (time::now(), i64::MAX) } else { (0, 0) };
        Health {
            outage: outage.into(),
            beat_at: time::now().into(),
            others_seen_at: others_seen_at.into(),
        }
    }

    /// The end of the latest interruption.
    pub(crate) fn outage(&self) -> i64 {
        self.outage.load(Relaxed)
    }

    pub(crate) fn note_outage(&self) {
        self.outage.fetch_max(time::now(), Relaxed);
    }

    pub(crate) fn note_heartbeat(&self) {
        let now = time::now();
        if now - self.beat_at.load(Relaxed) > LONGEST_GAP {
            self.note_outage();
        }
        self.beat_at.store(now, Relaxed);
    }

    pub(crate) fn note_shared(&self, outage: i64, others_seen_at: Option<i64>) {
        self.outage.fetch_max(outage, Relaxed);
        self.others_seen_at.store(others_seen_at.unwrap_or(i64::MAX), Relaxed);
    }

    /// Up to this instant, every node is known to have served, outages aside.
    pub(crate) fn vouched_until(&self) -> i64 {
        let beat_at = self.beat_at.load(Relaxed);
        if time::now() - beat_at > LONGEST_GAP { beat_at } else { i64::MAX }
            .min(self.others_seen_at.load(Relaxed))
    }
}
