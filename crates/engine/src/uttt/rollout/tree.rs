//! The tree that playouts grow, and its solver.

use std::ops::Range;

use parlor_rules::Game;
use parlor_rules::games::uttt::{Square, Uttt};

use crate::uttt::{WIN, one_ply_before, settled_value};

/// 48 MiB.
const MOST_NODES: usize = 1 << 21;

/// A move. Its values are those of the player who made it, from -1 to 1 unless proven.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// The best reply's value, negated.
    pub(super) minimax: f32,
    /// The mean of the values that were passed up through it.
    pub(super) mean: f32,
    /// One over the root of `visits`, kept because selection reads it far more often than it changes.
    pub(super) doubt: f32,
    pub(super) visits: u32,
    first_child: u32,
    children: u8,
    pub(super) square: Square,
    pub(super) proven: bool,
}

impl Node {
    #[inline(always)]
    pub(super) fn estimated(square: Square, value: f32) -> Node {
        let (minimax, mean) = (value, value);
        Node {
            minimax,
            mean,
            doubt: 1.0,
            visits: 1,
            first_child: 0,
            children: 0,
            square,
            proven: false,
        }
    }

    /// The node for a move that led to `game`, if that settles it within one more move.
    #[inline(always)]
    pub(super) fn settled(square: Square, game: &Uttt) -> Option<Node> {
        let value = settled_value(game)?;
        let mut node = Node::estimated(square, 0.0);
        node.prove(value);
        Some(node)
    }

    #[inline(always)]
    pub(super) fn children(&self) -> Range<usize> {
        let first = self.first_child as usize;
        first..first + usize::from(self.children)
    }

    #[inline(always)]
    pub(super) fn visit(&mut self, value: f32) {
        self.visits += 1;
        let share = 1.0 / self.visits as f32;
        self.doubt = share.sqrt();
        self.mean += (value - self.mean) * share;
    }

    /// A proven node draws no exploration, and a proven loss is never chosen over an estimate.
    #[inline(always)]
    fn prove(&mut self, value: f32) {
        (self.minimax, self.mean, self.doubt, self.proven) = (value, value, 0.0, true);
    }
}

#[derive(Debug)]
pub(super) struct Tree {
    pub(super) game: Uttt,
    /// The root comes first, and a node's children lie together.
    pub(super) nodes: Vec<Node>,
}

impl Tree {
    pub(super) fn new(game: Uttt) -> Tree {
        Tree { game, nodes: vec![Node::estimated(Square::new(0, 0), 0.0)] }
    }

    /// Whether more search can neither change the verdict nor find room.
    pub(super) fn is_done(&self) -> bool {
        self.nodes[0].proven || self.nodes.len() + 81 > MOST_NODES
    }

    pub(super) fn choices(&self) -> &[Node] {
        &self.nodes[self.nodes[0].children()]
    }

    /// Gives the nodes pushed since `first` to `parent`.
    #[inline(always)]
    pub(super) fn adopt(&mut self, parent: usize, first: usize) {
        let children = (self.nodes.len() - first) as u8;
        (self.nodes[parent].first_child, self.nodes[parent].children) = (first as u32, children);
    }

    /// Walks down by the highest `urgency`, which is given a child and the root of the logarithm
    /// of its parent's visits. Leaves the way in `path` and returns the game at its end.
    #[inline(always)]
    pub(super) fn descend(
        &self,
        path: &mut Vec<usize>,
        urgency: impl Fn(&Node, f32) -> f32,
    ) -> Uttt {
        let (mut game, mut index) = (self.game, 0);
        path.clear();
        loop {
            path.push(index);
            let node = &self.nodes[index];
            if node.children == 0 || node.proven {
                return game;
            }
            let curiosity = rough_ln(node.visits + 1).sqrt();
            let mut best = f32::NEG_INFINITY;
            for (place, child) in node.children().zip(&self.nodes[node.children()]) {
                let urgency = urgency(child, curiosity);
                index = std::hint::select_unpredictable(urgency > best, place, index);
                best = if urgency > best { urgency } else { best };
            }
            game.apply(self.nodes[index].square);
        }
    }

    /// Sets a node's minimax value from its children, and proves it if they allow.
    /// Says whether anything changed.
    #[inline(always)]
    pub(super) fn review(&mut self, index: usize) -> bool {
        let (mut best, mut all_proven) = (-WIN, true);
        for child in &self.nodes[self.nodes[index].children()] {
            best = if child.minimax > best { child.minimax } else { best };
            all_proven &= child.proven;
        }
        let node = &mut self.nodes[index];
        if best > 1.0 || all_proven {
            node.prove(one_ply_before(best));
            return true;
        }
        std::mem::replace(&mut node.minimax, -best) != -best
    }
}

/// Within 0.06 of the natural logarithm: a float's bits are nearly its base-2 logarithm.
#[inline(always)]
fn rough_ln(count: u32) -> f32 {
    const ONE: u32 = 1.0f32.to_bits();
    ((count as f32).to_bits() - ONE) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}
