//! One module a game, each with its [`Game`](crate::Game), its moves and its state as JSON.

pub mod three;
pub mod tictactoe;
pub mod uttt;
pub mod yahtzee;

/// The indexes of the set bits of a bitboard, lowest first.
#[inline]
pub fn bits(set: impl Into<u32>) -> impl Iterator<Item = u8> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The seat whose bitboard holds bit `index`.
fn owner(sets: [impl Into<u32> + Copy; 2], index: u8) -> Option<crate::Seat> {
    (0..2).map(crate::Seat).find(|seat| sets[seat.index()].into() >> index & 1 == 1)
}
