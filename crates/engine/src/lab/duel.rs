//! Quick games between two nets or two tunings, at a fixed number of iterations a move.

use parlor_rules::games::uttt::Uttt;
use parlor_rules::{Game, Seat, Turn};
use rand::SeedableRng;
use rayon::prelude::*;

use super::self_play::opening;
use crate::budget::{Budget, Random};
use crate::uttt::net::Net;
use crate::uttt::net::scorer::Scorer;
use crate::uttt::search::tree::Tree;
use crate::uttt::search::tuning::Tuning;
use crate::uttt::search::{best, search};

/// As many as `parlor match` plays.
const OPENING_PLIES: u32 = 4;

pub(super) type Entrant<'a> = (&'a Net, Tuning);

/// The first entrant's share of the points from one pair of games for each seed. A pair has one
/// opening with the seats swapped, and the rulesets take turns.
pub(super) fn pairs(
    entrants: [Entrant; 2],
    iterations: u32,
    seeds: std::ops::Range<u64>,
) -> Vec<f64> {
    let pair = |seed: u64| {
        let mut game = Uttt::new(seed.is_multiple_of(2));
        for square in opening(OPENING_PLIES, &mut Random::seed_from_u64(seed)) {
            game.apply(square);
        }
        let points = |seat| play(game, entrants, Seat(seat), iterations);
        (points(0) + points(1)) / 2.0
    };
    seeds.into_par_iter().map(pair).collect()
}

/// The points of the first entrant, who has `seat`.
fn play(mut game: Uttt, entrants: [Entrant; 2], seat: Seat, iterations: u32) -> f64 {
    let mut players = entrants.map(|(net, tuning)| (Tree::new(game), Scorer::new(net), tuning));
    while game.turn() != Turn::Over {
        let (tree, scorer, tuning) = &mut players[usize::from(game.mover() != seat)];
        tree.move_to(&game);
        search(tree, scorer, tuning, Budget::of(iterations));
        let Some(best) = best(tree, tuning) else { break };
        game.apply(best.square);
    }
    game.winner().map_or(0.5, |winner| f64::from(winner == seat))
}
