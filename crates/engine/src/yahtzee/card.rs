//! As much of a scorecard as matters for the rest of a game.

use parlor_rules::games::yahtzee::{
    BONUS_THRESHOLD, Card, Dice, EXTRA_BONUS, Row, UPPER_BONUS, box_points,
};

pub(super) const FULL_CARD: u16 = (1 << 13) - 1;
pub(super) const THRESHOLD: usize = BONUS_THRESHOLD as usize;
/// Added to a stage when the Yahtzee box holds 50, with jokers.
pub(super) const EARNS_EXTRAS: usize = 64;

/// All that matters of a card but its open boxes and its total: the upper sum, capped, and
/// [`EARNS_EXTRAS`].
fn stage(upper: u32, earns_extras: bool) -> usize {
    (upper as usize).min(THRESHOLD) + if earns_extras { EARNS_EXTRAS } else { 0 }
}

/// What writing `points` in `row` gains, with any upper bonus, and the stage that follows.
#[inline(always)]
pub(super) fn write(stage: usize, row: Row, points: u32, jokers: bool) -> (u32, usize) {
    let (upper, extras) = (stage % EARNS_EXTRAS, stage >= EARNS_EXTRAS);
    let sum = upper as u32 + if row.is_upper() { points } else { 0 };
    let bonus = if upper < THRESHOLD && sum >= BONUS_THRESHOLD { UPPER_BONUS } else { 0 };
    let extras = extras || jokers && row == Row::Yahtzee && points > 0;
    (points + bonus, self::stage(sum, extras))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Progress {
    pub(super) filled: u16,
    pub(super) stage: u8,
    pub(super) total: i16,
}

impl Progress {
    pub(super) fn of(card: &Card, jokers: bool) -> Progress {
        let earns_extras = jokers && card.get(Row::Yahtzee).is_some_and(|points| points > 0);
        let stage = stage(card.upper(), earns_extras) as u8;
        Progress { filled: card.filled(), stage, total: card.total() as i16 }
    }

    pub(super) fn is_finished(self) -> bool {
        self.filled == FULL_CARD
    }

    pub(super) fn open_rows(self) -> impl Iterator<Item = Row> {
        Row::ALL.into_iter().filter(move |row| self.filled & row.bit() == 0)
    }

    /// The card with `points` in an open row, and any upper bonus.
    pub(super) fn with(self, row: Row, points: u32, jokers: bool) -> Progress {
        let (gain, stage) = write(self.stage.into(), row, points, jokers);
        Progress {
            filled: self.filled | row.bit(),
            stage: stage as u8,
            total: self.total + gain as i16,
        }
    }

    /// The card with `dice` scored in a row, if they may go there.
    pub(super) fn after(self, dice: Dice, row: Row, jokers: bool) -> Option<Progress> {
        let mut next = self.with(row, box_points(row, dice, self.filled, jokers)?, jokers);
        if usize::from(self.stage) >= EARNS_EXTRAS && Row::Yahtzee.score(dice) > 0 {
            next.total += EXTRA_BONUS as i16;
        }
        Some(next)
    }
}
