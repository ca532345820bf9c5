use std::time::Duration;

const FIRST_PAUSE_MS: u64 = 50;
/// Well inside the time that a server gives players to come back.
const LONGEST_PAUSE_MS: u64 = 1000;

/// Pauses that grow, at random, so that a whole class does not come back in the same instant.
#[derive(Default)]
pub(crate) struct Patience {
    failures: u32,
}

impl Patience {
    pub(crate) fn is_first_failure(&self) -> bool {
        self.failures == 0
    }

    pub(crate) async fn pause(&mut self) {
        let longest = (FIRST_PAUSE_MS << self.failures.min(10)).min(LONGEST_PAUSE_MS);
        self.failures = self.failures.saturating_add(1);
        tokio::time::sleep(Duration::from_millis(rand::random_range(longest / 2..=longest))).await;
    }
}
