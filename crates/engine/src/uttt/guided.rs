//! Best-first search in which the value net scores all of a leaf's moves at once.

use parlor_rules::Game;
use parlor_rules::games::bits;
use parlor_rules::games::uttt::{Square, Uttt};

use super::features;
use super::net::{Net, Sums};
use super::tree::{Node, Tree};
use crate::budget::Budget;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub(crate) exploration: f32,
    /// How much of a move's worth is its minimax value; the rest is its mean.
    pub(crate) trust: f32,
}

impl Tuning {
    /// What the built-in nets were trained with. The `lab` example compares others with it.
    pub(crate) const BEST: Tuning = Tuning { exploration: 0.3, trust: 0.5 };

    #[inline(always)]
    pub(crate) fn worth(self, node: &Node) -> f32 {
        node.mean + self.trust * (node.minimax - node.mean)
    }

    /// The move to play: a proven win, or else the best of those that have been looked into.
    pub(crate) fn best(self, tree: &Tree) -> Option<&Node> {
        let merit = |node: &Node| self.worth(node) - self.exploration * node.doubt;
        tree.choices().iter().max_by(|a, b| merit(a).total_cmp(&merit(b)))
    }
}

/// Grows the tree until the budget is spent, and returns the number of iterations.
pub(crate) fn search(tree: &mut Tree, net: &Net, tuning: Tuning, budget: Budget) -> u32 {
    #[cfg(target_arch = "x86_64")]
    if crate::cpu::has_avx2() {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2(tree: &mut Tree, net: &Net, tuning: Tuning, budget: Budget) -> u32 {
            search_portably(tree, net, tuning, budget)
        }
        #[allow(unsafe_code, reason = "vector instructions")]
        // SAFETY: the processor has just been found to have these features.
        return unsafe { with_avx2(tree, net, tuning, budget) };
    }
    search_portably(tree, net, tuning, budget)
}

#[inline(always)]
pub(crate) fn search_portably(tree: &mut Tree, net: &Net, tuning: Tuning, budget: Budget) -> u32 {
    // One leaf is much like the last, so each seat's sums are carried from leaf to leaf.
    let mut sums = [net.empty(), net.empty()];
    let (mut path, mut done) = (Vec::new(), 0);
    while !tree.is_done() && budget.allows(done) {
        done += 1;
        let game = tree.descend(&mut path, |node, curiosity| {
            let urgency = tuning.worth(node) + tuning.exploration * curiosity * node.doubt;
            if node.proven { f32::MIN } else { urgency }
        });
        let Some(leaf) = path.pop() else { break };
        let mut changed = !tree.nodes[leaf].proven;
        if changed {
            expand(tree, leaf, &game, net, &mut sums[game.mover().other().index()]);
            tree.review(leaf);
        }
        let mut value = tree.nodes[leaf].minimax.clamp(-1.0, 1.0);
        if !tree.nodes[leaf].proven {
            tree.nodes[leaf].visit(value);
        }
        for &index in path.iter().rev() {
            // Search passes over a proven draw, but the player would take it before a worse move.
            value = if tree.nodes[index].can_be_held { (-value).min(0.0) } else { -value };
            tree.nodes[index].visit(value);
            changed = changed && tree.review(index);
        }
    }
    done
}

#[inline(always)]
fn expand(tree: &mut Tree, leaf: usize, game: &Uttt, net: &Net, sums: &mut Sums) {
    let replier = game.mover().other();
    sums.update(net, features::of_boards(game, replier));
    let first = tree.nodes.len();
    for board in bits(game.playable()) {
        for cell in bits(game.empty(board)) {
            let (square, mut next) = (Square::new(board, cell), *game);
            next.apply(square);
            let node = match Node::settled(square, &next) {
                Some(node) => node,
                None => Node::estimated(square, -reply_value(game, &next, board, net, sums)),
            };
            tree.nodes.push(node);
        }
    }
    tree.adopt(leaf, first);
}

/// The value of `next` to its mover, given their sums for `game`, one move before in `board`.
#[inline(always)]
fn reply_value(game: &Uttt, next: &Uttt, board: u8, net: &Net, sums: &Sums) -> f32 {
    if next.closed() != game.closed() {
        let mut sums = sums.clone();
        sums.update(net, features::of_boards(next, next.mover()));
        return net.value(&sums.row, features::route(next, |board| sums.facts[board]));
    }
    let (played, mut row) = (usize::from(board), sums.row);
    let facts = features::of_board(next, next.mover(), board);
    net.change(&mut row, played, sums.facts[played], facts);
    let route =
        features::route(next, |board| if board == played { facts } else { sums.facts[board] });
    net.value(&row, route)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::budget::Random;

    fn random_games() -> Vec<Uttt> {
        let (mut rng, mut games) = (Random::seed_from_u64(5), Vec::new());
        for counts_boards in [false, true] {
            let mut game = Uttt::new(counts_boards);
            loop {
                let mut moves = Vec::new();
                game.moves(&mut moves);
                let Some(&square) = moves.choose(&mut rng) else { break };
                games.push(game);
                game.apply(square);
            }
        }
        games
    }

    #[test]
    fn the_vector_path_and_the_portable_one_grow_the_same_tree() {
        for game in random_games() {
            let (net, mut trees) =
                (Net::built_in(game.counts_boards()), [Tree::new(game), Tree::new(game)]);
            search(&mut trees[0], net, Tuning::BEST, Budget::of(200));
            search_portably(&mut trees[1], net, Tuning::BEST, Budget::of(200));
            let [vector, portable] = trees.map(|tree| {
                tree.nodes.iter().map(|node| node.minimax.to_bits()).collect::<Vec<_>>()
            });
            assert_eq!(vector, portable);
        }
    }

    #[test]
    fn incremental_values_equal_those_worked_out_afresh() {
        for game in random_games() {
            let (net, mut tree) = (Net::built_in(game.counts_boards()), Tree::new(game));
            search(&mut tree, net, Tuning::BEST, Budget::of(1));
            for node in tree.choices().iter().filter(|node| !node.proven) {
                let (mut next, mut sums) = (game, net.empty());
                next.apply(node.square);
                sums.update(net, features::of_boards(&next, next.mover()));
                assert_eq!(
                    node.minimax,
                    -net.value(&sums.row, features::route(&next, |board| sums.facts[board]))
                );
            }
        }
    }
}
