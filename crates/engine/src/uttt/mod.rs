//! The Ultimate Tic-Tac-Toe engine: one tree with a solver, grown by rollouts or by a value net.

pub(crate) mod features;
pub(crate) mod guided;
pub(crate) mod net;
pub(crate) mod rollout;
pub(crate) mod tree;

use parlor_rules::games::bits;
use parlor_rules::games::uttt::{Uttt, completions};

/// Whether the mover can complete a line of boards with one move.
#[inline(always)]
pub(crate) fn can_win_at_once(game: &Uttt) -> bool {
    let mover = game.mover();
    bits(game.playable() & completions(game.won(mover)))
        .any(|board| completions(game.marks(mover, board)) & game.empty(board) != 0)
}
