//! How long to pause between requests. Hosted nodes ration them, and a game's clock does not wait.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

const FIRST_BACK_OFF: Duration = Duration::from_millis(250);
const BACK_OFF_GROWTH: f64 = 1.6;
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// No pause takes more of the time that is left than one part in this many.
const PAUSES_IN_THE_TIME_LEFT: u32 = 30;
/// A node that hangs must leave time to ask it several times more.
const ANSWERS_IN_THE_TIME_LEFT: u32 = 6;
const LEAST_TIME_TO_ANSWER: Duration = Duration::from_secs(3);
const MOST_TIME_TO_ANSWER: Duration = Duration::from_secs(60);
const LOOKS_IN_A_CLOCK: u32 = 120;
/// Even at this pace, a day's wait would use little more than half of a free plan's day.
const SLOWEST_FIRST_LOOK: Duration = Duration::from_secs(4);
/// An opponent who has been quiet for long is looked at less often.
const LOOKS_IN_THE_QUIET: u32 = 10;

/// Shared by all that use one node, since a throttle is for the whole account.
#[derive(Default)]
pub(crate) struct Pace(Mutex<State>);

#[derive(Default)]
struct State {
    /// The contract's time for a move, once it is known.
    clock: Option<Duration>,
    /// When our own move is due.
    deadline: Option<Instant>,
    /// Requests that have failed since the last answer.
    failures: i32,
}

impl Pace {
    pub(crate) fn set_clock(&self, clock: Duration) {
        self.0.lock().clock = Some(clock);
    }

    pub(crate) fn set_deadline(&self, deadline: Option<Instant>) {
        self.0.lock().deadline = deadline;
    }

    pub(crate) fn note_answer(&self) {
        self.0.lock().failures = 0;
    }

    pub(crate) fn note_failure(&self) {
        let mut state = self.0.lock();
        state.failures = state.failures.saturating_add(1);
    }

    pub(crate) fn time_to_answer(&self) -> Duration {
        let share = self.time_left() / ANSWERS_IN_THE_TIME_LEFT;
        share.clamp(LEAST_TIME_TO_ANSWER, MOST_TIME_TO_ANSWER)
    }

    pub(crate) fn longest_pause(&self) -> Duration {
        (self.time_left() / PAUSES_IN_THE_TIME_LEFT).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
    }

    /// The pause that the latest failures call for, which is none after an answer.
    pub(crate) fn back_off(&self) -> Duration {
        let failures = self.0.lock().failures;
        if failures == 0 {
            return Duration::ZERO;
        }
        let grown = FIRST_BACK_OFF.as_secs_f64() * BACK_OFF_GROWTH.powi(failures - 1);
        let capped = grown.min(self.longest_pause().as_secs_f64());
        // Without jitter, all who were throttled together would come back together.
        Duration::from_secs_f64(capped * rand::random_range(0.5..=1.0))
    }

    /// The pause between looks at a game that has not changed for `quiet`.
    pub(crate) fn between_looks(&self, quiet: Duration) -> Duration {
        let first = (self.time_left() / LOOKS_IN_A_CLOCK).clamp(SHORTEST_PAUSE, SLOWEST_FIRST_LOOK);
        let pause = first.max(quiet / LOOKS_IN_THE_QUIET).min(self.longest_pause());
        pause.mul_f64(rand::random_range(1.0..=1.2)).max(self.back_off())
    }

    /// The pause while a game has been ending, or missing, for `so_far`. That seldom lasts.
    pub(crate) fn while_unsettled(&self, so_far: Duration) -> Duration {
        let pause = (so_far / 2).max(FIRST_BACK_OFF).min(self.longest_pause());
        pause.max(self.back_off())
    }

    fn time_left(&self) -> Duration {
        let state = self.0.lock();
        match state.deadline {
            Some(deadline) => deadline.saturating_duration_since(Instant::now()),
            None => state.clock.unwrap_or(Duration::MAX),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY: Duration = Duration::from_secs(86_400);

    #[test]
    fn a_long_clock_is_looked_at_seldom_and_a_short_one_often() {
        let pace = Pace::default();
        pace.set_clock(DAY);
        assert!(pace.between_looks(Duration::ZERO) >= Duration::from_secs(4));
        assert!(pace.between_looks(DAY) >= Duration::from_secs(30));
        pace.set_clock(Duration::from_secs(30));
        assert!(pace.between_looks(DAY) <= Duration::from_millis(1200));
    }

    #[test]
    fn back_off_grows_with_jitter_and_yields_to_a_deadline() {
        let pace = Pace::default();
        pace.set_clock(DAY);
        (0..10_000).for_each(|_| pace.note_failure());
        assert!((15..=30).contains(&pace.back_off().as_secs()));
        assert_ne!(pace.back_off(), pace.back_off());
        pace.set_deadline(Some(Instant::now() + Duration::from_secs(15)));
        assert!(pace.back_off() <= Duration::from_millis(500));
        pace.note_answer();
        assert_eq!(pace.back_off(), Duration::ZERO);
    }
}
