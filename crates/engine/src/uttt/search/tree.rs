//! The search tree's memory, and its reuse from one move to the next.

use parlor_rules::Game;
use parlor_rules::games::uttt::{Square, Uttt};

use super::node::{Children, Node};
use super::transpositions::{Key, MOST_POSITIONS, Transpositions};

/// With the nodes that are being moved, the transpositions and the net's tables, at most 96 MiB.
const MOST_NODES: usize = (62 << 20) / size_of::<Node>();
const MOST_NODES_MOVED: usize = (16 << 20) / size_of::<Node>();
/// About how many nodes a position has.
const USUAL_MOVES: usize = 8;
const MOST_MOVES: usize = 81;

#[derive(Debug)]
pub(crate) struct Tree {
    pub(super) game: Uttt,
    /// The root comes first. What earlier searches left stays until its room is needed.
    pub(super) nodes: Vec<Node>,
    pub(super) transpositions: Transpositions,
    /// How many nodes and positions there were before the last search.
    counts_before: (usize, usize),
}

impl Tree {
    pub(crate) fn new(game: Uttt) -> Tree {
        let transpositions = Transpositions::with_room_for(0);
        Tree { game, nodes: vec![root_of(Children::NONE)], transpositions, counts_before: (1, 0) }
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.nodes[0].is_proven
    }

    /// The root's moves; none before the first search.
    pub(crate) fn choices(&self) -> &[Node] {
        &self.nodes[self.nodes[0].children.range()]
    }

    /// Makes `game` the root, with all that is known of it.
    pub(crate) fn move_to(&mut self, game: &Uttt) {
        self.set_root(game);
        // The next search may well add half as much again as the last one did.
        let foreseen = |now: usize, before: usize| now + now.saturating_sub(before) * 3 / 2;
        let is_crowded = foreseen(self.nodes.len(), self.counts_before.0) > MOST_NODES - MOST_MOVES
            || foreseen(self.transpositions.count(), self.counts_before.1) > MOST_POSITIONS;
        if is_crowded {
            self.transpositions.clear();
            let kept = self.descendants(MOST_NODES_MOVED);
            self.nodes.clear();
            self.nodes.extend(kept);
        }
        self.counts_before = (self.nodes.len(), self.transpositions.count());
    }

    /// As [`Tree::move_to`], and gives back all memory but `bytes`, or a few hundred at the least.
    pub(crate) fn shrink_to(&mut self, game: &Uttt, bytes: usize) {
        self.set_root(game);
        let most_nodes = (bytes / 4 * 3 / size_of::<Node>()).clamp(1, MOST_NODES_MOVED);
        self.transpositions = Transpositions::with_room_for(most_nodes / USUAL_MOVES);
        self.nodes = self.descendants(most_nodes);
        self.counts_before = (self.nodes.len(), self.transpositions.count());
    }

    /// Empties it but keeps its memory, as a player has after its first move.
    #[cfg(feature = "lab")]
    pub(crate) fn forget(&mut self) {
        self.transpositions.clear();
        self.nodes.clear();
        self.nodes.push(root_of(Children::NONE));
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node>() + self.transpositions.bytes()
    }

    /// Sets aside room for a search of so many iterations. To grow in the course of it would copy
    /// the whole tree, perhaps just before the deadline.
    pub(super) fn reserve(&mut self, iterations: u32) {
        let wanted =
            self.nodes.len().saturating_add((iterations as usize).saturating_mul(MOST_MOVES));
        if wanted > self.nodes.capacity() {
            self.nodes.reserve_exact(wanted.saturating_mul(2).min(MOST_NODES) - self.nodes.len());
        }
        self.transpositions.reserve(iterations as usize);
    }

    /// How many more iterations are sure to fit.
    pub(super) fn room(&self) -> u32 {
        ((MOST_NODES - self.nodes.len()) / MOST_MOVES) as u32
    }

    fn set_root(&mut self, game: &Uttt) {
        self.game = *game;
        self.nodes[0] = root_of(self.transpositions.get(Key::of(game)).unwrap_or(Children::NONE));
    }

    /// A copy of the root and what lies under it, to which the emptied transpositions now lead. If
    /// that is too much, the least visited moves become leaves again, which keep their values.
    fn descendants(&mut self, most_nodes: usize) -> Vec<Node> {
        let visits: usize = self.choices().iter().map(|node| node.visits as usize).sum();
        let mut copier = Copier {
            from: &self.nodes,
            to: Vec::with_capacity(most_nodes),
            transpositions: &mut self.transpositions,
            least_visits: (2 * visits * USUAL_MOVES / most_nodes) as u32,
        };
        copier.to.push(root_of(Children::NONE));
        copier.to[0].children = copier.copy(&self.game, self.nodes[0].children);
        copier.to
    }
}

fn root_of(children: Children) -> Node {
    Node { children, ..Node::new(Square::new(0, 0), 0.0, 1.0, false) }
}

struct Copier<'a> {
    from: &'a [Node],
    /// It may fill its capacity, and no more.
    to: Vec<Node>,
    transpositions: &'a mut Transpositions,
    least_visits: u32,
}

impl Copier<'_> {
    /// Copies the moves of `game`, once, and says where they now lie.
    fn copy(&mut self, game: &Uttt, children: Children) -> Children {
        let (key, nodes) = (Key::of(game), &self.from[children.range()]);
        if let Some(copied) = self.transpositions.get(key) {
            return copied;
        }
        if nodes.is_empty() || self.to.len() + nodes.len() > self.to.capacity() {
            return Children::NONE;
        }
        let copied = Children::new(self.to.len(), nodes.len());
        self.to.extend_from_slice(nodes);
        self.transpositions.insert(key, copied);
        for (index, node) in copied.range().zip(nodes) {
            self.to[index].children = Children::NONE;
            if node.children != Children::NONE && node.visits >= self.least_visits {
                let mut next = *game;
                next.apply(node.square);
                self.to[index].children = self.copy(&next, node.children);
            }
        }
        copied
    }
}

#[cfg(test)]
mod tests {
    use super::super::tuning::Tuning;
    use super::super::{best, search};
    use super::*;
    use crate::budget::Budget;
    use crate::uttt::net::Net;
    use crate::uttt::net::scorer::Scorer;

    #[test]
    fn a_shrunken_tree_keeps_its_bound_and_what_it_knew_of_the_likely_replies() {
        let (mut game, mut scorer) = (Uttt::new(true), Scorer::new(Net::built_in()));
        let mut tree = Tree::new(game);
        let mut visits_kept = 0;
        while game.playable() != 0 {
            tree.move_to(&game);
            search(&mut tree, &mut scorer, &Tuning::BEST, Budget::of(5_000));
            let chosen = *best(&tree, &Tuning::BEST).unwrap();
            game.check(chosen.square).unwrap();
            game.apply(chosen.square);
            tree.shrink_to(&game, 50_000);
            assert!(tree.bytes() <= 50_000);
            if chosen.visits > 100 {
                visits_kept += tree.choices().iter().map(|reply| reply.visits).sum::<u32>();
            }
        }
        assert!(visits_kept > 50_000, "{visits_kept}");
    }
}
