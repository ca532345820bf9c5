//! The Ultimate Tic-Tac-Toe engines: random playouts for the lower levels, and for the hard one a
//! search that a value net guides.

pub(crate) mod net;
pub(crate) mod player;
pub(crate) mod rollout;
pub(crate) mod search;

use parlor_rules::games::bits;
use parlor_rules::games::uttt::{Uttt, completions};
use parlor_rules::{Game, Turn};

/// The rows, columns and diagonals of a grid, as sets of places.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A proven win is worth more than any estimate, and a sooner one more than a later.
const WIN: f32 = 2.0;
const COST_OF_A_PLY: f32 = 1.0 / 128.0;
/// The value of a move that the reply wins against.
const LOSS_AT_ONCE: f32 = COST_OF_A_PLY - WIN;

/// Whether the mover can complete a line of boards with one move.
#[inline(always)]
pub(crate) fn can_win_at_once(game: &Uttt) -> bool {
    let mover = game.mover();
    bits(game.playable() & completions(game.won(mover)))
        .any(|board| completions(game.marks(mover, board)) & game.empty(board) != 0)
}

/// The proven value of the move that led to `game`, if that is settled within one more move.
#[inline(always)]
fn settled_value(game: &Uttt) -> Option<f32> {
    if game.turn() == Turn::Over {
        let value = |winner| if winner == game.mover() { -WIN } else { WIN };
        return Some(game.winner().map_or(0.0, value));
    }
    can_win_at_once(game).then_some(LOSS_AT_ONCE)
}

/// The proven value of a move, given that of the best reply to it.
#[inline(always)]
fn one_ply_before(reply: f32) -> f32 {
    if reply == 0.0 { 0.0 } else { reply.signum() * COST_OF_A_PLY - reply }
}
