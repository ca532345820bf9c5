//! A player's move times, in bounded memory however long the match.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

/// Times are kept to three significant digits.
const FINEST: u64 = 1000;

/// How many moves took each number of microseconds.
#[derive(Default)]
pub(super) struct Times(BTreeMap<u64, u64>);

#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Spread {
    pub(super) moves: u64,
    pub(super) median_ms: f64,
    pub(super) p99_ms: f64,
    pub(super) worst_ms: f64,
}

impl Times {
    pub(super) fn add(&mut self, time: Duration) {
        let micros = u64::try_from(time.as_micros()).unwrap_or(u64::MAX);
        let step = 10_u64.pow((micros / FINEST).checked_ilog10().map_or(0, |digits| digits + 1));
        *self.0.entry(micros / step * step).or_default() += 1;
    }

    pub(super) fn spread(&self) -> Option<Spread> {
        let moves: u64 = self.0.values().sum();
        let percentile = |percent: u64| {
            let mut seen = 0;
            let reached = self.0.iter().find(|(_, count)| {
                seen += *count;
                seen * 100 >= moves * percent
            });
            reached.map(|(&micros, _)| micros as f64 / 1000.0)
        };
        Some(Spread {
            moves,
            median_ms: percentile(50)?,
            p99_ms: percentile(99)?,
            worst_ms: percentile(100)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_exact_to_three_digits() {
        let mut times = Times::default();
        assert_eq!(times.spread(), None);
        (1..=200).for_each(|ms| times.add(Duration::from_micros(1000 * ms + 7)));
        let expected = Spread { moves: 200, median_ms: 100.0, p99_ms: 198.0, worst_ms: 200.0 };
        assert_eq!(times.spread(), Some(expected));
    }
}
