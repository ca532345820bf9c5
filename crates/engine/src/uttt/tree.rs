//! The search tree, its solver, and its reuse from one move to the next.

use std::ops::Range;

use parlor_rules::games::uttt::{Square, Uttt};
use parlor_rules::{Game, Turn};

/// 48 MiB of nodes, and as much again while a subtree is moved for reuse.
const MOST_NODES: usize = 1 << 21;
/// A proven win is worth more than any estimate, and a sooner one more than a later.
const WIN: f32 = 2.0;
const COST_OF_A_PLY: f32 = 1.0 / 128.0;

/// A move. Its values are those of the player who made it, from -1 to 1 unless proven.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    /// The best reply's value, negated.
    pub(crate) minimax: f32,
    /// The mean of the values that were passed up through it.
    pub(crate) mean: f32,
    /// One over the root of `visits`, kept because selection reads it far more often than it changes.
    pub(crate) doubt: f32,
    pub(crate) visits: u32,
    first_child: u32,
    children: u8,
    pub(crate) square: Square,
    pub(crate) proven: bool,
    /// One of the replies is a proven draw.
    pub(crate) can_be_held: bool,
}

impl Node {
    #[inline(always)]
    pub(crate) fn estimated(square: Square, value: f32) -> Node {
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
            can_be_held: false,
        }
    }

    /// The node for a move that led to `game`, if that settles it within one more move.
    #[inline(always)]
    pub(crate) fn settled(square: Square, game: &Uttt) -> Option<Node> {
        let value = if game.turn() == Turn::Over {
            game.winner().map_or(0.0, |winner| if winner == game.mover() { -WIN } else { WIN })
        } else if super::can_win_at_once(game) {
            COST_OF_A_PLY - WIN
        } else {
            return None;
        };
        let mut node = Node::estimated(square, 0.0);
        node.prove(value);
        Some(node)
    }

    #[inline(always)]
    pub(crate) fn children(&self) -> Range<usize> {
        let first = self.first_child as usize;
        first..first + usize::from(self.children)
    }

    #[inline(always)]
    pub(crate) fn visit(&mut self, value: f32) {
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
pub(crate) struct Tree {
    pub(crate) game: Uttt,
    /// The root comes first, and a node's children lie together.
    pub(crate) nodes: Vec<Node>,
    spare: Vec<Node>,
}

impl Tree {
    pub(crate) fn new(game: Uttt) -> Tree {
        Tree { game, nodes: vec![Node::estimated(Square::new(0, 0), 0.0)], spare: Vec::new() }
    }

    /// Makes `game` the root, keeping what is known of it if it lies at most two moves on.
    pub(crate) fn move_to(&mut self, game: &Uttt) {
        match self.find(0, &self.game, game, 2) {
            Some(0) => {}
            Some(index) if !self.nodes[index].children().is_empty() => self.keep_only(index),
            _ => {
                self.nodes.clear();
                self.nodes.push(Node::estimated(Square::new(0, 0), 0.0));
            }
        }
        self.game = *game;
        // Growing by doubling would copy the whole tree, perhaps just before the deadline.
        self.nodes.reserve_exact(MOST_NODES - self.nodes.len());
    }

    /// Whether more search can neither change the verdict nor find room.
    pub(crate) fn is_done(&self) -> bool {
        self.nodes[0].proven || self.nodes.len() + 81 > MOST_NODES
    }

    pub(crate) fn choices(&self) -> &[Node] {
        &self.nodes[self.nodes[0].children()]
    }

    /// Gives the nodes pushed since `first` to `parent`.
    #[inline(always)]
    pub(crate) fn adopt(&mut self, parent: usize, first: usize) {
        let children = (self.nodes.len() - first) as u8;
        (self.nodes[parent].first_child, self.nodes[parent].children) = (first as u32, children);
    }

    /// Walks down by the highest `urgency`, which is given a child and the root of the logarithm
    /// of its parent's visits. Leaves the way in `path` and returns the game at its end.
    #[inline(always)]
    pub(crate) fn descend(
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
    pub(crate) fn review(&mut self, index: usize) -> bool {
        let (mut best, mut all_proven, mut has_draw) = (-WIN, true, false);
        for child in &self.nodes[self.nodes[index].children()] {
            best = if child.minimax > best { child.minimax } else { best };
            all_proven &= child.proven;
            has_draw |= child.proven & (child.minimax == 0.0);
        }
        let node = &mut self.nodes[index];
        node.can_be_held = has_draw;
        if best > 1.0 || all_proven {
            node.prove(if best == 0.0 { 0.0 } else { best.signum() * COST_OF_A_PLY - best });
            return true;
        }
        std::mem::replace(&mut node.minimax, -best) != -best
    }

    fn find(&self, index: usize, here: &Uttt, wanted: &Uttt, depth: u8) -> Option<usize> {
        if here == wanted {
            return Some(index);
        }
        let depth = depth.checked_sub(1)?;
        self.nodes[index].children().find_map(|child| {
            let mut next = *here;
            next.apply(self.nodes[child].square);
            self.find(child, &next, wanted, depth)
        })
    }

    fn keep_only(&mut self, root: usize) {
        self.spare.clear();
        self.spare.reserve_exact(MOST_NODES);
        self.spare.push(self.nodes[root]);
        let mut index = 0;
        while let Some(node) = self.spare.get(index) {
            let children = node.children();
            self.spare[index].first_child = self.spare.len() as u32;
            self.spare.extend_from_slice(&self.nodes[children]);
            index += 1;
        }
        std::mem::swap(&mut self.nodes, &mut self.spare);
    }
}

/// Within 0.06 of the natural logarithm: a float's bits are nearly its base-2 logarithm.
#[inline(always)]
fn rough_ln(count: u32) -> f32 {
    const ONE: u32 = 1.0f32.to_bits();
    ((count as f32).to_bits() - ONE) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}
