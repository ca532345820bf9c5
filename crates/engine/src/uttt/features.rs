//! What the value net sees: for each small board, a set of facts from one seat's point of view.

use std::array::from_fn;

use parlor_rules::Seat;
use parlor_rules::games::uttt::{Uttt, completions};

// Four grids of nine facts come first: own marks, their marks, and the cells that would win the
// board for each.
const WON: u64 = 1 << 36;
const LOST: u64 = 1 << 37;
const DRAWN: u64 = 1 << 38;
const WINS_THE_GAME: u64 = 1 << 39;
const LOSES_THE_GAME: u64 = 1 << 40;
const FORCED: u64 = 1 << 41;
const FORCED_AND_WINNABLE: u64 = 1 << 42;
/// Set on the centre board, which every symmetry leaves in place.
const FREE_CHOICE: u64 = 1 << 43;
const OWN_WINNING_CELLS: u64 = 0o777 << 18;

pub(crate) const FACTS_A_BOARD: usize = 44;
pub(crate) const FEATURES: usize = 9 * FACTS_A_BOARD;
/// One output for each board that the mover may be sent to, and one for a free choice.
pub(crate) const OUTPUTS: usize = 10;

pub(crate) type Facts = [u64; 9];

/// The facts that do not depend on where the mover was sent.
#[inline(always)]
pub(crate) fn of_boards(game: &Uttt, seat: Seat) -> Facts {
    from_fn(|board| of_board(game, seat, board as u8))
}

#[inline(always)]
pub(crate) fn of_board(game: &Uttt, seat: Seat, board: u8) -> u64 {
    let has = |boards: u16, fact: u64| u64::from(boards >> board & 1) * fact;
    let (won, lost) = (game.won(seat), game.won(seat.other()));
    if game.closed() >> board & 1 == 1 {
        return has(won, WON) | has(lost, LOST) | has(!(won | lost), DRAWN);
    }
    let (own, theirs) = (game.marks(seat, board), game.marks(seat.other(), board));
    let winning = |marks| u64::from(completions(marks) & game.empty(board));
    u64::from(own)
        | u64::from(theirs) << 9
        | winning(own) << 18
        | winning(theirs) << 27
        | has(completions(won), WINS_THE_GAME)
        | has(completions(lost), LOSES_THE_GAME)
}

/// Where the mover was sent.
#[derive(Clone, Copy)]
pub(crate) struct Route {
    pub(crate) board: usize,
    /// To be added to that board's.
    pub(crate) facts: u64,
    pub(crate) output: usize,
}

/// `facts` gives a board's facts from the mover's point of view.
#[inline(always)]
pub(crate) fn route(game: &Uttt, facts: impl FnOnce(usize) -> u64) -> Route {
    if !game.playable().is_power_of_two() {
        return Route { board: 4, facts: FREE_CHOICE, output: OUTPUTS - 1 };
    }
    let board = game.playable().trailing_zeros() as usize;
    let is_winnable = facts(board) & OWN_WINNING_CELLS != 0;
    Route { board, facts: if is_winnable { FORCED_AND_WINNABLE } else { FORCED }, output: board }
}

/// The feature number of each fact in a board's set.
#[inline(always)]
pub(crate) fn numbers(board: usize, mut facts: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let fact = (facts != 0).then(|| facts.trailing_zeros() as usize)?;
        facts &= facts - 1;
        Some(board * FACTS_A_BOARD + fact)
    })
}
