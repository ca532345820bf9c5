/// Programs warm up, and people find the board.
const FIRST_MOVE_EXTRA_MS: i64 = 10_000;

/// One player's time for one move: a value, given the time. Instants are milliseconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct MoveClock {
    move_time_ms: u64,
    grace_ms: u64,
    runs_from: i64,
}

impl MoveClock {
    /// A clock that starts at the instant `runs_from`. The grace is added for the network.
    pub fn new(move_time_ms: u64, grace_ms: u64, runs_from: i64) -> Self {
        Self { move_time_ms, grace_ms, runs_from }
    }

    /// Adds the extra time of a player's first move in a game.
    pub fn for_first_move(self) -> Self {
        Self { runs_from: self.runs_from.saturating_add(FIRST_MOVE_EXTRA_MS), ..self }
    }

    /// Gives back time in which the player could not have moved.
    pub fn extended_by(self, lost_ms: u64) -> Self {
        Self { runs_from: self.runs_from.saturating_add_unsigned(lost_ms), ..self }
    }

    /// Leaves a whole move's time after that instant, for a player who could not move before it.
    pub fn held_until(self, instant: i64) -> Self {
        Self { runs_from: self.runs_from.max(instant), ..self }
    }

    /// The time for one move, without grace or extras.
    pub fn move_time_ms(self) -> u64 {
        self.move_time_ms
    }

    /// What the player is shown. The grace is not theirs to spend.
    pub fn remaining_ms(self, now: i64) -> u64 {
        let runs_out_at = self.runs_from.saturating_add_unsigned(self.move_time_ms);
        u64::try_from(runs_out_at.saturating_sub(now)).unwrap_or(0)
    }

    /// When the player has lost on time.
    pub fn falls_at(self) -> i64 {
        self.runs_from.saturating_add_unsigned(self.move_time_ms.saturating_add(self.grace_ms))
    }
}

#[cfg(test)]
mod tests {
    use super::MoveClock;

    #[test]
    fn the_grace_delays_the_flag_but_is_not_shown() {
        let clock = MoveClock::new(1000, 250, 5000);
        assert_eq!(
            (clock.remaining_ms(5400), clock.remaining_ms(6100), clock.falls_at()),
            (600, 0, 6250)
        );
    }

    #[test]
    fn a_hold_never_takes_time_away() {
        let clock = MoveClock::new(1000, 0, 5000).for_first_move();
        assert_eq!(clock.held_until(7000).falls_at(), 16_000);
        assert_eq!(clock.held_until(20_000).falls_at(), 21_000);
    }
}
