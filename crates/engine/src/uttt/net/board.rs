//! What the net sees of one small board, from one seat's side.

use parlor_rules::games::uttt::{FULL, completions};

use super::features::{self, DRAWN, LOST, PROSPECTS, Slot, WON};

/// Four sets of nine cells, and then a class and two flags, packed so that it fits a register. The
/// sets are the seat's marks, its opponent's, and the cells that would win the board for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Board(u64);

const CLASS: u32 = 40;
const WINNABLE: u32 = 48;

/// Whose marks, threats or prospects.
#[derive(Clone, Copy)]
pub(super) enum Whose {
    Own,
    Theirs,
}

impl Board {
    // The marks of a closed board no longer matter.
    pub(super) const WON: Board = Board((WON as u64) << CLASS);
    pub(super) const LOST: Board = Board((LOST as u64) << CLASS);
    pub(super) const DRAWN: Board = Board((DRAWN as u64) << CLASS);

    pub(super) fn open(marks: [u16; 2], prospects: [u8; 2]) -> Board {
        let empty = FULL ^ (marks[0] | marks[1]);
        let mut packed = u64::from(prospects[0] * PROSPECTS as u8 + prospects[1]) << CLASS;
        for side in 0..2 {
            packed |= u64::from(marks[side]) << (9 * side);
            packed |= u64::from(completions(marks[side]) & empty) << (18 + 9 * side);
            packed |= u64::from(prospects[side] != 0) << (WINNABLE as usize + side);
        }
        Board(packed)
    }

    #[inline(always)]
    fn set(self, kind: usize) -> u16 {
        (self.0 >> (9 * kind)) as u16 & FULL
    }

    #[inline(always)]
    pub(super) fn empty(self) -> u16 {
        FULL ^ (self.set(0) | self.set(1))
    }

    #[inline(always)]
    pub(super) fn threats(self, whose: Whose) -> u16 {
        self.set(2 + whose as usize)
    }

    /// Whether it is open, and that player can still win it.
    #[inline(always)]
    pub(super) fn is_winnable(self, whose: Whose) -> bool {
        self.0 >> (WINNABLE + whose as u32) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn class(self) -> u8 {
        (self.0 >> CLASS) as u8
    }

    /// Only the cells of each set that `other` lacks there.
    #[inline(always)]
    pub(super) fn without(self, other: Board) -> Board {
        Board(self.0 & !other.0)
    }

    /// The slots of its four sets, if it lies at `place`.
    #[inline(always)]
    pub(super) fn cell_slots(self, place: u8) -> [Slot; 4] {
        let slot = |kind| features::cells(place.into(), kind, self.set(kind));
        [slot(0), slot(1), slot(2), slot(3)]
    }
}
