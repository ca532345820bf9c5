//! How long a search goes on.

use std::time::{Duration, Instant};

pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;

/// A search stops at whichever of these comes first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub(crate) iterations: u32,
    pub(crate) deadline: Instant,
}

impl Budget {
    /// So many iterations, however long they take.
    pub(crate) fn of(iterations: u32) -> Budget {
        Budget { iterations, deadline: Instant::now() + Duration::from_secs(3600) }
    }

    /// As [`Budget::allows`], for iterations that are slow beside a reading of the clock.
    pub(crate) fn allows_slow(&self, done: u32) -> bool {
        done == 0 || (done < self.iterations && Instant::now() < self.deadline)
    }

    /// Whether another iteration may follow `done` of them. The first always may.
    pub(crate) fn allows(&self, done: u32) -> bool {
        const BETWEEN_CLOCK_READINGS: u32 = 16;
        done < self.iterations.max(1)
            && (done % BETWEEN_CLOCK_READINGS != 1 || Instant::now() < self.deadline)
    }
}
