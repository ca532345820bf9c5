//! Games of the engine against itself.

use parlor_rules::games::uttt::{Square, Uttt};
use parlor_rules::{Game, Seat, Turn};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use rayon::prelude::*;

use super::Plan;
use crate::budget::{Budget, Random};
use crate::uttt::guided::{self, Tuning};
use crate::uttt::net::Net;
use crate::uttt::tree::Tree;
use crate::uttt::{can_win_at_once, rollout};

const LONGEST_RANDOM_OPENING: u32 = 8;
/// A search meets positions that good play never reaches, so the net must see some too.
const CHANCE_OF_A_RANDOM_MOVE: f64 = 0.05;
/// How much of a position's target comes from the rest of the game, and not from its own search.
const HINDSIGHT: f32 = 0.65;

/// A position, and what it is worth to its mover.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) game: Uttt,
    pub(super) value: f32,
}

pub(super) fn samples(plan: &Plan, net: Option<&Net>, rng: &mut Random) -> Vec<Sample> {
    let seeds: Vec<u64> = (0..plan.games).map(|_| rng.next_u64()).collect();
    seeds
        .into_par_iter()
        .flat_map_iter(|seed| play(plan, net, &mut Random::seed_from_u64(seed)))
        .collect()
}

fn play(plan: &Plan, net: Option<&Net>, rng: &mut Random) -> Vec<Sample> {
    let mut game = opening(plan.counts_boards, rng.random_range(0..=LONGEST_RANDOM_OPENING), rng);
    let (mut tree, mut steps) = (Tree::new(game), Vec::new());
    while game.turn() != Turn::Over && !can_win_at_once(&game) {
        tree.move_to(&game);
        let budget = Budget::of(plan.iterations);
        let best = match net {
            Some(net) => {
                guided::search(&mut tree, net, Tuning::BEST, budget);
                Tuning::BEST.best(&tree).map(|node| (node.square, Tuning::BEST.worth(node)))
            }
            None => {
                rollout::search(&mut tree, budget, rng);
                rollout::best(&tree).map(|node| (node.square, node.mean))
            }
        };
        let Some((square, value)) = best else { break };
        let strays = rng.random_bool(CHANCE_OF_A_RANDOM_MOVE);
        steps
            .push((Sample { game, value: value.clamp(-1.0, 1.0) }, strays || tree.nodes[0].proven));
        game.apply(if strays { random_square(&game, rng).unwrap_or(square) } else { square });
    }
    let mut later: Option<f32> = None;
    for (sample, stands_alone) in steps.iter_mut().rev() {
        if let Some(later) = later.filter(|_| !*stands_alone) {
            sample.value += HINDSIGHT * (-later - sample.value);
        }
        later = Some(sample.value);
    }
    steps.into_iter().map(|(sample, _)| sample).collect()
}

pub(super) fn duel(
    counts_boards: bool,
    entrants: &[(Net, Tuning); 2],
    pairs: u32,
    iterations: u32,
) -> f64 {
    let points = (0..2 * pairs).into_par_iter().map(|number| {
        let mut game = opening(counts_boards, 4, &mut Random::seed_from_u64((number / 2).into()));
        let first = Seat(u8::from(number % 2 == 1));
        let mut trees = [Tree::new(game), Tree::new(game)];
        while game.turn() != Turn::Over {
            let side = usize::from(game.mover() != first);
            let ((net, tuning), tree) = (&entrants[side], &mut trees[side]);
            tree.move_to(&game);
            guided::search(tree, net, *tuning, Budget::of(iterations));
            let Some(best) = tuning.best(tree) else { break };
            game.apply(best.square);
        }
        game.winner().map_or(0.5, |winner| f64::from(winner == first))
    });
    points.sum::<f64>() / f64::from(2 * pairs)
}

fn opening(counts_boards: bool, plies: u32, rng: &mut Random) -> Uttt {
    let mut game = Uttt::new(counts_boards);
    for _ in 0..plies {
        if let Some(square) = random_square(&game, rng) {
            game.apply(square);
        }
    }
    game
}

fn random_square(game: &Uttt, rng: &mut Random) -> Option<Square> {
    let mut moves = Vec::new();
    game.moves(&mut moves);
    moves.choose(rng).copied()
}
