//! Best-first search (PUCT) that proves wins and losses. The net scores all of a leaf's moves at
//! once, and those scores are also their priors. A position that several orders of moves lead to is
//! searched as one, so the tree is strictly a graph.

pub(crate) mod node;
mod transpositions;
pub(crate) mod tree;
pub(crate) mod tuning;

use std::hint::select_unpredictable;
use std::time::Instant;

use parlor_rules::Game;
use parlor_rules::games::uttt::Uttt;

use super::net::scorer::{Scorer, Scores};
use super::{WIN, one_ply_before};
use crate::budget::Budget;
use node::{Children, Node};
use transpositions::{Key, Transpositions};
use tree::Tree;
use tuning::Tuning;

/// About a tenth of a millisecond.
const BETWEEN_CLOCK_READINGS: u32 = 128;
/// A move that is picked gets one iteration, and one more for every so many that it has had. So
/// the search seldom climbs back to the root, and stays among positions that are in the cache.
const VISITS_FOR_AN_EXTRA_ITERATION: u32 = 8;

/// Grows the tree until the budget is spent, and returns the number of iterations.
pub(crate) fn search(tree: &mut Tree, scorer: &mut Scorer, tuning: &Tuning, budget: Budget) -> u32 {
    let (game, iterations) = (tree.game, budget.iterations.max(1));
    tree.reserve(iterations);
    let (mut scores, mut done) = (Scores::new(), 0);
    while !tree.is_solved() && (done == 0 || Instant::now() < budget.deadline) {
        let quota = BETWEEN_CLOCK_READINGS.min(iterations - done).min(tree.room());
        if quota == 0 {
            break;
        }
        let Tree { nodes, transpositions, .. } = tree;
        let mut search = Search { nodes, transpositions, scorer, scores: &mut scores, tuning };
        done += search.grow(0, &game, quota);
    }
    done
}

/// The move to play: a proven win, or else the best of those that have been looked into.
pub(crate) fn best<'a>(tree: &'a Tree, tuning: &Tuning) -> Option<&'a Node> {
    tree.choices().iter().max_by(|a, b| tuning.merit(a).total_cmp(&tuning.merit(b)))
}

struct Search<'a, 'net> {
    nodes: &'a mut Vec<Node>,
    transpositions: &'a mut Transpositions,
    scorer: &'a mut Scorer<'net>,
    scores: &'a mut Scores,
    tuning: &'a Tuning,
}

impl Search<'_, '_> {
    /// Spends up to `quota` iterations under an unproven node, and says how many. It spends none only
    /// if the node's position has meanwhile been proven by way of other moves.
    fn grow(&mut self, index: usize, game: &Uttt, quota: u32) -> u32 {
        let spent = if self.nodes[index].children == Children::NONE {
            self.nodes[index].children = self.expand(game);
            1
        } else {
            self.share_out(index, game, quota)
        };
        let node = &mut self.nodes[index];
        node.curiosity *= (node.visits + 1) as f32 / (node.visits + spent + 1) as f32;
        node.visits += spent;
        self.review(index);
        spent
    }

    #[inline(always)]
    fn expand(&mut self, game: &Uttt) -> Children {
        // Most positions are new, so scoring one in vain costs less than waiting for the table.
        let (key, scores) = (Key::of(game), &mut self.scores);
        self.transpositions.prefetch(key);
        self.scorer.score(game, scores);
        if let Some(known) = self.transpositions.get(key) {
            return known;
        }

        let values = &scores.values[..scores.count];
        let best = values.iter().fold(-WIN, |best, &value| larger(best, value));
        let sharpness = 1.0 / (self.tuning.spread * self.tuning.scale_at(best));
        let prior = |value: f32| rough_exp2((value - best) * sharpness) + self.tuning.least_prior;
        let share = 1.0 / values.iter().map(|&value| prior(value)).sum::<f32>();

        let children = Children::new(self.nodes.len(), scores.count);
        let moves = values.iter().zip(&scores.squares).zip(&scores.are_proven);
        self.nodes.extend(moves.map(|((&value, &square), &is_proven)| {
            Node::new(square, value, share * prior(value), is_proven)
        }));
        self.transpositions.insert(key, children);
        children
    }

    #[inline(always)]
    fn share_out(&mut self, index: usize, game: &Uttt, quota: u32) -> u32 {
        let (parent, tuning) = (self.nodes[index], self.tuning);
        let boost = if index == 0 { tuning.root_boost } else { 1.0 };
        let exploration = boost * tuning.exploration * tuning.scale_at(parent.mean);
        let children = parent.children.range();
        let (mut earlier_visits, mut is_won) = (1, false);
        for child in &self.nodes[children.clone()] {
            earlier_visits += child.visits;
            is_won |= child.minimax > 1.0;
        }
        let mut spent = 0;
        while spent < quota && !is_won {
            let visits = (earlier_visits + spent) as f32;
            let weight = exploration * rough_exp2(tuning.growth * rough_log2(visits));
            let (mut picked, mut most) = (children.start, f32::NEG_INFINITY);
            for (place, child) in children.clone().zip(&self.nodes[children.clone()]) {
                let urgency = tuning.worth(child) + weight * child.curiosity;
                picked = select_unpredictable(urgency > most, place, picked);
                most = larger(most, urgency);
            }
            let child = &self.nodes[picked];
            if child.is_proven {
                break;
            }
            let mut next = *game;
            next.apply(child.square);
            let share = 1 + child.visits / VISITS_FOR_AN_EXTRA_ITERATION;
            spent += self.grow(picked, &next, share.min(quota - spent));
            is_won = self.nodes[picked].minimax > 1.0;
        }
        spent
    }

    /// Sets a node's values from its children's, and proves it if they allow.
    #[inline(always)]
    fn review(&mut self, index: usize) {
        let (mut minimax, mut best_mean, mut best_proven) = (-WIN, -WIN, -WIN);
        let (mut sum, mut visits, mut all_proven) = (0.0, 0.0, true);
        for child in &self.nodes[self.nodes[index].children.range()] {
            minimax = larger(minimax, child.minimax);
            best_mean = larger(best_mean, child.mean);
            best_proven = larger(best_proven, if child.is_proven { child.mean } else { -WIN });
            all_proven &= child.is_proven;
            // A move that is proven to lose would never be played, so it counts for nothing.
            let weight = select_unpredictable(child.is_proven, 0, child.visits) as i32 as f32;
            sum += weight * child.mean;
            visits += weight;
        }
        let node = &mut self.nodes[index];
        if best_proven > 1.0 || all_proven {
            return node.prove(one_ply_before(best_proven));
        }
        let extra = 1.0 + self.tuning.greed * visits;
        let mean = (sum + extra * best_mean) / (visits + extra);
        // With a proven draw in hand, the player need accept nothing worse.
        (node.minimax, node.mean) = (-minimax, -larger(mean, best_proven));
    }
}

/// One instruction, where `f32::max` needs several to deal with NaN.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

// A float's bits are nearly its base-2 logarithm. That is quick, and alike on every platform.
const STEPS_A_DOUBLING: f32 = (1 << 23) as f32;
const EXPONENT_OF_ONE: f32 = 127.0;

#[inline(always)]
fn rough_exp2(power: f32) -> f32 {
    // From 256 to 512 a float's low bits count in fixed steps, which is quicker than a cast.
    let steps = (larger(power, -60.0) + (256.0 + EXPONENT_OF_ONE)).to_bits();
    f32::from_bits(steps << 8 & !(1 << 31))
}

#[inline(always)]
fn rough_log2(number: f32) -> f32 {
    number.to_bits() as i32 as f32 / STEPS_A_DOUBLING - EXPONENT_OF_ONE
}
