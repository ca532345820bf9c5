//! Games of the engine against itself, to learn from.

use parlor_rules::games::uttt::{Square, Uttt};
use parlor_rules::{Game, Turn};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use rayon::prelude::*;

use super::games::{Played, Step};
use crate::budget::{Budget, Random};
use crate::uttt::can_win_at_once;
use crate::uttt::net::Net;
use crate::uttt::net::scorer::Scorer;
use crate::uttt::search::node::Node;
use crate::uttt::search::tree::Tree;
use crate::uttt::search::tuning::Tuning;
use crate::uttt::search::{best, search};

const LONGEST_RANDOM_OPENING: u32 = 8;
/// A search meets positions that good play never reaches, so the net must see some too.
const CHANCE_OF_STRAYING: f64 = 0.12;
/// When a game strays, a move that is this much worse than another is half as likely.
const SPREAD_OF_STRAYING: f32 = 0.2;

/// Plays half of the games by each ruleset.
pub(super) fn games(
    net: &Net,
    tuning: &Tuning,
    count: u32,
    iterations: u32,
    seed: u64,
) -> Vec<Played> {
    let mut rng = Random::seed_from_u64(seed);
    let seeds: Vec<u64> = (0..count).map(|_| rng.next_u64()).collect();
    let play = |seed| play(net, tuning, iterations, &mut Random::seed_from_u64(seed));
    seeds.into_par_iter().map(play).collect()
}

fn play(net: &Net, tuning: &Tuning, iterations: u32, rng: &mut Random) -> Played {
    let mut game = Uttt::new(rng.random());
    let mut steps = Vec::new();
    for square in opening(rng.random_range(0..=LONGEST_RANDOM_OPENING), rng) {
        steps.push(Step { square, value: None, stands_alone: true });
        game.apply(square);
    }
    let (mut tree, mut scorer) = (Tree::new(game), Scorer::new(net));
    while game.turn() != Turn::Over && !can_win_at_once(&game) {
        tree.move_to(&game);
        search(&mut tree, &mut scorer, tuning, Budget::of(iterations));
        let Some(best) = best(&tree, tuning) else { break };
        let mut square = best.square;
        if rng.random_bool(CHANCE_OF_STRAYING) {
            let weight = |node: &Node| (tuning.worth(node) / SPREAD_OF_STRAYING).exp2();
            square = tree.choices().choose_weighted(rng, weight).map_or(square, |node| node.square);
        }
        let value = Some(tuning.worth(best).clamp(-1.0, 1.0));
        steps.push(Step { square, value, stands_alone: square != best.square || tree.is_solved() });
        game.apply(square);
    }
    Played { counts_boards: game.counts_boards(), steps }
}

/// Random moves from the empty board.
pub(super) fn opening(plies: u32, rng: &mut Random) -> Vec<Square> {
    let (mut game, mut played) = (Uttt::new(false), Vec::new());
    for _ in 0..plies {
        let mut moves = Vec::new();
        game.moves(&mut moves);
        let Some(&square) = moves.choose(rng) else { break };
        game.apply(square);
        played.push(square);
    }
    played
}
