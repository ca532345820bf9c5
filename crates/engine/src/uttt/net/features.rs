//! How the net's inputs are numbered.
//!
//! A feature is one fact, such as "the mover has marked this cell", and has a row of weights. A
//! slot is a bundle of features that always come together, such as all the mover's marks in one
//! board. Its rows are added up when the net is loaded, so a position is always 49 slots.

use parlor_rules::games::bits;

/// How much taking a place may do for a player, from nothing to winning the grid.
const GAINS: usize = 5;
/// A player's prospect in a grid is their best gain, or one more if two places would win. At zero
/// they can never win it.
pub(super) const PROSPECTS: usize = GAINS + 1;

pub(crate) type Slot = usize;

/// One head for each board that the mover may be sent to and one for a free choice, in each ruleset.
pub(crate) const HEADS: usize = 2 * 10;

/// An open board's class is its two prospects. The closed ones follow.
const OPEN_CLASSES: usize = PROSPECTS * PROSPECTS;
pub(super) const WON: u8 = OPEN_CLASSES as u8;
pub(super) const LOST: u8 = WON + 1;
pub(super) const DRAWN: u8 = WON + 2;
const CLASSES: usize = OPEN_CLASSES + 3;

/// The kinds of choice that a mover may have, and the ways that lines of boards may stand.
pub(super) const CHOICES: usize = 88;
const RACES: usize = 2 * 4 * 4;

const SETS: usize = 512;
/// Each player's marks, and each player's threats: the cells that would win them the board.
const KINDS_OF_CELL: usize = 4;

/// Where each kind starts among one board's slots.
mod slot {
    use super::*;
    pub(super) const STANDING: usize = KINDS_OF_CELL * SETS;
    pub(super) const TARGET_CELLS: usize = STANDING + CLASSES * GAINS * GAINS;
    pub(super) const TARGET_CLASS: usize = TARGET_CELLS + SETS;
    pub(super) const A_BOARD: usize = TARGET_CLASS + OPEN_CLASSES;
}

/// Where each kind starts among one board's features.
mod feature {
    use super::*;
    pub(super) const CLASS: usize = KINDS_OF_CELL * 9;
    pub(super) const OWN_STAKE: usize = CLASS + CLASSES;
    pub(super) const THEIR_STAKE: usize = OWN_STAKE + PROSPECTS * GAINS;
    pub(super) const TARGET_CELL: usize = THEIR_STAKE + PROSPECTS * GAINS;
    pub(super) const TARGET_CLASS: usize = TARGET_CELL + 9;
    pub(super) const A_BOARD: usize = TARGET_CLASS + OPEN_CLASSES;
}

const FIRST_CHOICE_SLOT: Slot = 9 * slot::A_BOARD;
const FIRST_RACE_SLOT: Slot = FIRST_CHOICE_SLOT + CHOICES;
pub(crate) const SLOTS: usize = FIRST_RACE_SLOT + RACES;
/// Has no features: the mover's marks in the first board, when there are none.
pub(super) const EMPTY_SLOT: Slot = 0;

const FIRST_CHOICE: usize = 9 * feature::A_BOARD;
/// Every position has one of these two, by its ruleset, so they are the first layer's biases.
pub(crate) const FIRST_BIAS: usize = FIRST_CHOICE + CHOICES + RACES;
pub(crate) const FEATURES: usize = FIRST_BIAS + 2;

/// A set of one kind of cell in a board.
#[inline(always)]
pub(super) fn cells(board: usize, kind: usize, set: u16) -> Slot {
    board * slot::A_BOARD + kind * SETS + usize::from(set)
}

/// A board's class, with what each player would gain in the whole game by winning it.
#[inline(always)]
pub(super) fn standing(board: usize, class: u8, own_gain: u8, their_gain: u8) -> Slot {
    let gains = usize::from(own_gain) * GAINS + usize::from(their_gain);
    board * slot::A_BOARD + slot::STANDING + usize::from(class) * GAINS * GAINS + gains
}

/// The empty cells and the class of the board that the mover must play in.
#[inline(always)]
pub(super) fn target(board: usize, empty: u16, class: u8) -> [Slot; 2] {
    let first = board * slot::A_BOARD;
    [
        first + slot::TARGET_CELLS + usize::from(empty),
        first + slot::TARGET_CLASS + usize::from(class),
    ]
}

/// `kind` is below [`CHOICES`].
#[inline(always)]
pub(super) fn choice(kind: usize) -> Slot {
    FIRST_CHOICE_SLOT + kind
}

/// The ruleset, and how many lines of boards each player can still complete.
#[inline(always)]
pub(super) fn race(counts_boards: bool, own_lines: usize, their_lines: usize) -> Slot {
    FIRST_RACE_SLOT + usize::from(counts_boards) * 16 + own_lines.min(3) * 4 + their_lines.min(3)
}

/// Calls `each` with the features of a slot, of which there are at most nine.
pub(crate) fn of_slot(slot: Slot, mut each: impl FnMut(usize)) {
    if slot < FIRST_CHOICE_SLOT {
        let first = slot / slot::A_BOARD * feature::A_BOARD;
        return of_board_slot(slot % slot::A_BOARD, |feature| each(first + feature));
    }
    each(FIRST_CHOICE + slot - FIRST_CHOICE_SLOT);
    if slot >= FIRST_RACE_SLOT {
        each(FIRST_BIAS + (slot - FIRST_RACE_SLOT) / (RACES / 2));
    }
}

/// Both numbers count from the board's first.
fn of_board_slot(slot: usize, mut each: impl FnMut(usize)) {
    let places = |set: usize| bits(set as u16).map(usize::from);
    if slot < slot::STANDING {
        places(slot % SETS).for_each(|cell| each(slot / SETS * 9 + cell));
    } else if slot < slot::TARGET_CELLS {
        let number = slot - slot::STANDING;
        let (class, own_gain, their_gain) =
            (number / GAINS / GAINS, number / GAINS % GAINS, number % GAINS);
        each(feature::CLASS + class);
        if class < OPEN_CLASSES {
            // A stake is a player's prospect of winning the board, times what that would gain them.
            each(feature::OWN_STAKE + class / PROSPECTS * GAINS + own_gain);
            each(feature::THEIR_STAKE + class % PROSPECTS * GAINS + their_gain);
        }
    } else if slot < slot::TARGET_CLASS {
        places(slot - slot::TARGET_CELLS).for_each(|cell| each(feature::TARGET_CELL + cell));
    } else {
        each(feature::TARGET_CLASS + slot - slot::TARGET_CLASS);
    }
}
