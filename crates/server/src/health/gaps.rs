//! The spans in which players could not be served, which their clocks get back.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::store::documents;
use crate::time::{DAY, Timestamp};

/// Past this, old gaps that lie close together are kept as one.
const MOST_GAPS: usize = 1024;
/// Longer than any clock.
const KEPT_FOR: Duration = DAY.saturating_mul(32);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gap {
    pub(crate) from: Timestamp,
    pub(crate) to: Timestamp,
}

documents! {
    Vec<Gap>: ["[]", r#"[{"from":1,"to":2}]"#];
}

/// In order, and none touching another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gaps(Vec<Gap>);

impl Gaps {
    /// Time that two gaps share is counted once.
    pub(crate) fn add(&mut self, new: Gap) {
        let first = self.0.partition_point(|gap| gap.to < new.from);
        let end = self.0.partition_point(|gap| gap.from <= new.to).max(first);
        let union = self.0[first..end].iter().fold(new, |union, gap| Gap {
            from: union.from.min(gap.from),
            to: union.to.max(gap.to),
        });
        self.0.splice(first..end, [union]);
        let forgotten = self.0.partition_point(|gap| gap.to < new.to - KEPT_FOR);
        self.0.drain(..forgotten);
        if self.0.len() > MOST_GAPS {
            self.join_two_old_gaps();
        }
    }

    /// Moves one gap up against the next, which keeps their total length.
    fn join_two_old_gaps(&mut self) {
        let distance = |&index: &usize| self.0[index + 1].from.since(self.0[index].to);
        if let Some(index) = (0..self.0.len() / 2).min_by_key(distance) {
            let earlier = self.0.remove(index);
            self.0[index].from = self.0[index].from - earlier.to.since(earlier.from);
        }
    }

    /// Those that end after `instant`.
    pub(crate) fn after(&self, instant: Timestamp) -> &[Gap] {
        &self.0[self.0.partition_point(|gap| gap.to <= instant)..]
    }

    /// How much later than `deadline` it is when as much time has been served since `start` as lies
    /// between the two.
    pub(crate) fn owed(&self, start: Timestamp, deadline: Timestamp) -> Duration {
        let mut owed = Duration::ZERO;
        for gap in self.after(start) {
            if gap.from >= deadline + owed {
                break;
            }
            owed += gap.to.since(gap.from.max(start));
        }
        owed
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn at(millis: usize) -> Timestamp {
        Timestamp::from_millis(millis as i64)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_deadline_moves_as_it_does_when_each_served_millisecond_is_counted(
            spans in prop::collection::vec((0..400usize, 1..60usize), 0..12),
            start in 0..400usize,
            allowance in 1..200usize,
        ) {
            let mut gaps = Gaps::default();
            let mut is_served = [true; 1000];
            for (from, length) in spans {
                gaps.add(Gap { from: at(from), to: at(from + length) });
                is_served[from..from + length].fill(false);
            }
            let last_served = (start..).filter(|&instant| is_served[instant]).nth(allowance - 1).unwrap();
            let deadline = at(start + allowance);
            prop_assert_eq!(deadline + gaps.owed(at(start), deadline), at(last_served + 1));
        }
    }

    #[test]
    fn any_number_of_gaps_takes_bounded_room_and_none_is_lost() {
        let mut gaps = Gaps::default();
        for index in 0..3 * MOST_GAPS {
            gaps.add(Gap { from: at(100 * index), to: at(100 * index + 7) });
        }
        assert_eq!(gaps.0.len(), MOST_GAPS);
        assert_eq!(gaps.owed(at(0), at(1_000_000)).as_millis(), 7 * 3 * MOST_GAPS as u128);
        // The latest are as they were.
        assert_eq!(gaps.owed(at(100 * (3 * MOST_GAPS - 10)), at(1_000_000)).as_millis(), 70);
    }
}
