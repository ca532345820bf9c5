//! One player's scorecard.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Dice, Row};

/// The upper sum that earns the bonus.
pub const BONUS_THRESHOLD: u32 = 63;
/// The bonus for the upper section.
pub const UPPER_BONUS: u32 = 35;
/// With jokers, the bonus for each five of a kind after one that scored 50.
pub const EXTRA_BONUS: u32 = 100;

/// What `dice` would put in `row` on a card whose `filled` rows (see [`Row::bit`]) are used,
/// or `None` if they may not go there.
pub fn box_points(row: Row, dice: Dice, filled: u16, jokers: bool) -> Option<u32> {
    let is_open = |row: Row| filled & row.bit() == 0;
    if !is_open(row) {
        return None;
    }
    if !jokers || is_open(Row::Yahtzee) || Row::Yahtzee.score(dice) == 0 {
        return Some(row.score(dice));
    }
    let matching = Row::ALL[usize::from(dice[0] - 1)];
    if is_open(matching) {
        (row == matching).then(|| row.score(dice))
    } else if !row.is_upper() {
        Some(row.full_value(dice))
    } else {
        Row::ALL.into_iter().all(|row| row.is_upper() || !is_open(row)).then_some(0)
    }
}

/// The boxes that a player has filled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Card {
    points: [u8; 13],
    filled: u16,
    extra_yahtzees: u8,
}

/// A Yahtzee scorecard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct YahtzeeCard {
    /// The points in each box by row id; null while it is open.
    #[schema(value_type = BTreeMap<String, Option<u32>>)]
    pub boxes: BTreeMap<Row, Option<u32>>,
    /// The sum of the ones to the sixes.
    pub upper: u32,
    /// 35 once that sum reaches 63, and 0 until then.
    pub bonus: u32,
    /// The 100-point bonuses of `yahtzee-joker`, added up.
    pub extra: u32,
    /// Every box and bonus, added up.
    pub total: u32,
}

impl Card {
    /// The set of used rows.
    pub fn filled(&self) -> u16 {
        self.filled
    }

    /// The points in a box, once it is used.
    pub fn get(&self, row: Row) -> Option<u32> {
        (self.filled & row.bit() != 0).then(|| self.points[row as usize].into())
    }

    /// The sum of the upper section, without its bonus.
    pub fn upper(&self) -> u32 {
        self.points[..6].iter().copied().map(u32::from).sum()
    }

    /// All points so far, bonuses included.
    pub fn total(&self) -> u32 {
        self.points.iter().copied().map(u32::from).sum::<u32>() + self.bonus() + self.extra()
    }

    /// The bonuses for further Yahtzees, added up.
    pub fn extra(&self) -> u32 {
        u32::from(self.extra_yahtzees) * EXTRA_BONUS
    }

    pub(super) fn write(&mut self, row: Row, dice: Dice, jokers: bool) {
        let scored_before = self.points[Row::Yahtzee as usize] > 0;
        self.extra_yahtzees += u8::from(jokers && scored_before && Row::Yahtzee.score(dice) > 0);
        self.points[row as usize] = box_points(row, dice, self.filled, jokers).unwrap_or(0) as u8;
        self.filled |= row.bit();
    }

    pub(super) fn view(&self) -> YahtzeeCard {
        YahtzeeCard {
            boxes: Row::ALL.into_iter().map(|row| (row, self.get(row))).collect(),
            upper: self.upper(),
            bonus: self.bonus(),
            extra: self.extra(),
            total: self.total(),
        }
    }

    fn bonus(&self) -> u32 {
        if self.upper() >= BONUS_THRESHOLD { UPPER_BONUS } else { 0 }
    }
}
