//! The time of day, in milliseconds since 1970. Nodes that share a database go by its clock.

use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

pub(crate) const SECOND: i64 = 1000;
pub(crate) const MINUTE: i64 = 60 * SECOND;
pub(crate) const DAY: i64 = 24 * 60 * MINUTE;

static OFFSET_MS: AtomicI64 = AtomicI64::new(0);

pub(crate) fn now_micros() -> i64 {
    let local =
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_micros() as i64);
    local + 1000 * OFFSET_MS.load(Ordering::Relaxed)
}

pub(crate) fn now() -> i64 {
    now_micros() / 1000
}

/// Adopts a clock that read `reading` at some moment since our `asked_at`.
pub(crate) fn align(asked_at: i64, reading: i64) {
    OFFSET_MS.fetch_add(reading - reading.clamp(asked_at, now().max(asked_at)), Ordering::Relaxed);
}

pub(crate) fn until(instant: i64) -> Duration {
    Duration::from_millis(instant.saturating_sub(now()).max(0) as u64)
}
