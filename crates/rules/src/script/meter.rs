//! Stops a call into a script that goes on too long.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use cpu_time::ThreadTime;

/// QuickJS asks whether to go on after this many calls and turns of loops.
const STEPS_A_TICK: u32 = 10_000;
const MOST_TICKS: u32 = 500;
/// One step can be a built-in's work on a huge array, so steps alone bound no time. It is CPU
/// time, so that a machine that stalls ends no game.
const MOST_MILLIS: u64 = 2000;

#[derive(Default)]
pub(super) struct Meter {
    ticks: AtomicU32,
    first_tick_at_ms: AtomicU64,
}

impl Meter {
    pub(super) fn reset(&self) {
        self.ticks.store(0, Relaxed);
    }

    /// Whether to stop the script.
    pub(super) fn tick(&self) -> bool {
        if self.ticks.fetch_add(1, Relaxed) == 0 {
            self.first_tick_at_ms.store(cpu_millis(), Relaxed);
        }
        self.passed_bound().is_some()
    }

    pub(super) fn passed_bound(&self) -> Option<String> {
        let millis = || cpu_millis().saturating_sub(self.first_tick_at_ms.load(Relaxed));
        match self.ticks.load(Relaxed) {
            0 => None,
            ticks if ticks > MOST_TICKS => Some(format!("{} steps", MOST_TICKS * STEPS_A_TICK)),
            _ => (millis() > MOST_MILLIS).then(|| format!("{MOST_MILLIS} ms")),
        }
    }
}

/// The CPU time that this thread has used.
pub(super) fn cpu_millis() -> u64 {
    ThreadTime::try_now().map_or(0, |now| now.as_duration().as_millis() as u64)
}
