//! How far a long job is, and the time left, on standard error.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use parlor_bots::CancelToken;

use crate::games::tell;

/// Where there is no terminal, as in a nightly run's log, a line is written this often.
const BETWEEN_LINES: Duration = Duration::from_secs(30);

/// Dropping it clears the bar.
pub(crate) struct Progress {
    bar: ProgressBar,
    /// What is counted, in the plural.
    unit: &'static str,
    told_at: Mutex<Instant>,
}

impl Progress {
    pub(crate) fn new(total: Option<u64>, unit: &'static str) -> anyhow::Result<Progress> {
        let (bar, template) = match total {
            Some(total) => {
                (ProgressBar::new(total), "{bar:24} {pos}/{len} {prefix}, {eta} left  {wide_msg}")
            }
            None => (ProgressBar::no_length(), "{spinner} {pos} {prefix}  {wide_msg}"),
        };
        let bar = bar.with_style(ProgressStyle::with_template(template)?).with_prefix(unit);
        bar.tick();
        Ok(Progress { bar, unit, told_at: Mutex::new(Instant::now()) })
    }

    /// Counts what an earlier run did, which says nothing of the time left.
    pub(crate) fn skip(&self, count: u64) {
        if count > 0 {
            self.bar.inc(count);
            self.bar.reset_eta();
        }
    }

    pub(crate) fn lengthen(&self) {
        self.bar.inc_length(1);
    }

    /// Counts one more. The message is made only if it is shown.
    pub(crate) fn advance(&self, message: impl FnOnce() -> String) {
        self.bar.inc(1);
        if !self.bar.is_hidden() {
            return self.bar.set_message(message());
        }
        let mut told_at = self.told_at.lock();
        if let Some(total) = self.bar.length().filter(|_| told_at.elapsed() >= BETWEEN_LINES) {
            *told_at = Instant::now();
            let left = HumanDuration(self.bar.eta());
            tell(format!("{} of {total} {}, about {left} left", self.bar.position(), self.unit));
        }
    }

    pub(crate) fn tell(&self, text: String) {
        self.bar.suspend(|| tell(text));
    }

    pub(crate) fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}

/// Does `work` for each item on several threads, each with its own slot number, and keeps their order.
pub(crate) fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    threads: usize,
    unit: &'static str,
    cancel: &CancelToken,
    work: impl Fn(&T, usize) -> anyhow::Result<R> + Sync,
) -> anyhow::Result<Vec<R>> {
    let progress = Progress::new(Some(items.len() as u64), unit)?;
    let next = AtomicUsize::new(0);
    let done = Mutex::new(Vec::new());
    let take_items = |slot: usize| {
        loop {
            let place = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(place).filter(|_| !cancel.is_cancelled()) else { return };
            let outcome = work(item, slot);
            if outcome.is_err() {
                next.store(items.len(), Ordering::Relaxed);
            }
            done.lock().push((place, outcome));
            progress.advance(String::new);
        }
    };
    std::thread::scope(|scope| {
        let start = |slot| {
            std::thread::Builder::new().spawn_scoped(scope, move || take_items(slot)).map(drop)
        };
        (0..threads.min(items.len()))
            .try_for_each(start)
            .map_err(|cause| anyhow!("cannot start a thread: {cause}"))
    })?;
    ensure!(!cancel.is_cancelled(), "it was stopped before any game");
    let mut done = done.into_inner();
    done.sort_by_key(|(place, _)| *place);
    done.into_iter().map(|(_, outcome)| outcome).collect()
}
