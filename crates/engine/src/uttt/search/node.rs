//! A move in the search tree.

use std::hint::select_unpredictable;
use std::ops::Range;

use parlor_rules::games::uttt::Square;

/// So low that the search never picks a proven move, of which nothing is left to learn.
const NO_CURIOSITY: f32 = -1e9;

/// Its values are those of the player who made the move, from -1 to 1 unless proven.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    /// The best reply's minimax value, negated.
    pub(super) minimax: f32,
    /// The replies' means, weighted by their visits and negated.
    pub(super) mean: f32,
    /// The move's prior, divided by one more than its visits.
    pub(super) curiosity: f32,
    /// How many iterations have passed through it.
    pub(super) visits: u32,
    /// The replies. Moves that lead to one position share them.
    pub(super) children: Children,
    pub(crate) square: Square,
    pub(crate) is_proven: bool,
}

impl Node {
    #[inline(always)]
    pub(super) fn new(square: Square, value: f32, prior: f32, is_proven: bool) -> Node {
        Node {
            minimax: value,
            mean: value,
            curiosity: select_unpredictable(is_proven, NO_CURIOSITY, prior),
            visits: 0,
            children: Children::NONE,
            square,
            is_proven,
        }
    }

    #[inline(always)]
    pub(super) fn prove(&mut self, value: f32) {
        (self.minimax, self.mean) = (value, value);
        (self.curiosity, self.is_proven) = (NO_CURIOSITY, true);
    }
}

/// Where the moves of one position lie among the tree's nodes: the first, and how many.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Children(u32);

impl Children {
    pub(super) const NONE: Children = Children(0);

    #[inline(always)]
    pub(super) fn new(first: usize, count: usize) -> Children {
        Children((first << 8 | count) as u32)
    }

    #[inline(always)]
    pub(super) fn range(self) -> Range<usize> {
        let first = (self.0 >> 8) as usize;
        first..first + (self.0 & 0xff) as usize
    }
}
