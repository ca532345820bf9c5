//! The time of day. Nodes that share a database go by its clock.

use std::ops::{Add, Sub};
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

pub(crate) const DAY: Duration = Duration::from_hours(24);

/// How far the database's clock is ahead of this machine's.
static OFFSET_MS: AtomicI64 = AtomicI64::new(0);

/// An instant, stored and sent as milliseconds since 1970. Its arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Timestamp(i64);

impl Timestamp {
    /// Before anything that has happened.
    pub(crate) const EPOCH: Timestamp = Timestamp(0);
    /// After anything that will.
    pub(crate) const NEVER: Timestamp = Timestamp(i64::MAX);

    pub(crate) fn now() -> Timestamp {
        Timestamp(now_micros() / 1000)
    }

    pub(crate) const fn from_millis(millis: i64) -> Timestamp {
        Timestamp(millis)
    }

    pub(crate) fn millis(self) -> i64 {
        self.0
    }

    /// Zero if `earlier` is in fact later.
    pub(crate) fn since(self, earlier: Timestamp) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0).max(0).cast_unsigned())
    }
}

impl Add<Duration> for Timestamp {
    type Output = Timestamp;

    fn add(self, span: Duration) -> Timestamp {
        Timestamp(self.0.saturating_add_unsigned(millis(span)))
    }
}

impl Sub<Duration> for Timestamp {
    type Output = Timestamp;

    fn sub(self, span: Duration) -> Timestamp {
        Timestamp(self.0.saturating_sub_unsigned(millis(span)))
    }
}

/// A span as the wire and the records have it.
pub(crate) fn millis(span: Duration) -> u64 {
    u64::try_from(span.as_millis()).unwrap_or(u64::MAX)
}

/// Microseconds since 1970, for putting things in order.
pub(crate) fn now_micros() -> i64 {
    let local = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    local.as_micros() as i64 + 1000 * OFFSET_MS.load(Ordering::Relaxed)
}

/// Adopts a clock that read `reading` at some moment since our `asked_at`.
pub(crate) fn align(asked_at: Timestamp, reading: Timestamp) {
    let answered_at = Timestamp::now().max(asked_at);
    let nearest_possible = reading.clamp(asked_at, answered_at);
    OFFSET_MS.fetch_add(reading.0 - nearest_possible.0, Ordering::Relaxed);
}
