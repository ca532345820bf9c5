//! The hard level's move.

use parlor_rules::games::uttt::{Square, Uttt};
use rand::seq::IndexedRandom;

use super::net::Net;
use super::net::scorer::Scorer;
use super::search::tree::Tree;
use super::search::tuning::Tuning;
use super::search::{best, search};
use crate::budget::{Budget, Random};

/// Later than this, games have parted already, and the best move is always played.
const VARIED_PLIES: u32 = 10;
/// On the scale from -1 to 1, so at most one point in a hundred of winning chances.
const NEARLY_EQUAL: f32 = 0.02;

/// `tree` is what the last search of the game left.
pub(crate) fn choose(
    game: &Uttt,
    tree: &mut Tree,
    (net, tuning): (&Net, &Tuning),
    budget: Budget,
    rng: &mut Random,
) -> Option<Square> {
    tree.move_to(game);
    search(tree, &mut Scorer::new(net), tuning, budget);
    let best = best(tree, tuning)?;
    let plies: u32 = (0..9).map(|board| 9 - game.empty(board).count_ones()).sum();
    if plies >= VARIED_PLIES {
        return Some(best.square);
    }
    let least_merit = tuning.merit(best) - NEARLY_EQUAL;
    let mut candidates = tree.choices().to_vec();
    candidates.retain(|node| tuning.merit(node) >= least_merit);
    candidates.choose(rng).map(|node| node.square)
}
