use parlor_rules::games::uttt::Uttt;
use parlor_rules::{Game, Turn};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::scorer::{Scorer, Scores};
use super::vectors::Instructions;
use super::view::View;
use super::*;
use crate::budget::Random;

fn positions_of_random_games() -> Vec<Uttt> {
    let (mut rng, mut games) = (Random::seed_from_u64(5), Vec::new());
    for counts_boards in [false, true].repeat(10) {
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

/// Straight from the file, in floating point, with nothing carried over or rounded.
fn plain_value(rows: &[[i16; WIDTH]], game: &Uttt) -> f32 {
    let weight = |row: usize, at: usize| f32::from(rows[row][at]) / f32::from(ONE);
    let mut present = Vec::new();
    let head = View::all_slots(game, |slot| features::of_slot(slot, |it| present.push(it)));
    let level =
        |at| present.iter().map(|&row| weight(row, at)).sum::<f32>().clamp(0.0, 1.0).powi(2);
    let levels: [f32; WIDTH] = from_fn(level);
    let head = Head::from_row(&from_fn(|at| weight(FIRST_HEAD_ROW + head, at)));
    let term = |unit: usize| {
        let inputs = (0..WIDTH).map(|at| weight(FIRST_UNIT_ROW + unit, at) * levels[at]);
        let sum = head.biases[unit] + inputs.sum::<f32>();
        sum * head.linear[unit] + sum.max(0.0).powi(2) * head.squared[unit]
    };
    squash(head.offset + (0..UNITS).map(term).sum::<f32>())
}

#[test]
fn the_file_has_every_row() {
    assert_eq!(Net::FILE.len(), ROWS * WIDTH * 2);
}

#[test]
fn every_set_of_instructions_gives_the_same_values_whatever_was_scored_before() {
    let net = Net::built_in();
    let mut scorers: Vec<Scorer> =
        Instructions::available().map(|set| Scorer::with(net, set)).collect();
    for game in positions_of_random_games() {
        let values = |scorer: &mut Scorer| {
            let mut scores = Scores::new();
            scorer.score(&game, &mut scores);
            scores.values.map(f32::to_bits)
        };
        let afresh = values(&mut Scorer::new(net));
        scorers.iter_mut().for_each(|scorer| assert_eq!(values(scorer), afresh));
    }
}

#[test]
fn scores_are_those_of_each_next_position_worked_out_plainly() {
    let (rows, mut scorer, mut scores) =
        (rows_of(Net::FILE), Scorer::new(Net::built_in()), Scores::new());
    let mut errors = Vec::new();
    for game in positions_of_random_games() {
        scorer.score(&game, &mut scores);
        let mut moves = Vec::new();
        game.moves(&mut moves);
        assert_eq!(scores.count, moves.len());
        for square in moves {
            let place = scores.squares.iter().position(|&it| it == square).unwrap();
            let mut next = game;
            next.apply(square);
            let is_settled = next.turn() == Turn::Over || crate::uttt::can_win_at_once(&next);
            assert_eq!(scores.are_proven[place], is_settled);
            if !is_settled {
                errors.push((scores.values[place] + plain_value(&rows, &next)).abs());
            }
        }
    }
    // What remains is the rounding to bytes.
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    let worst = errors.into_iter().fold(0.0, f32::max);
    assert!(mean < 0.015 && worst < 0.15, "mean {mean}, worst {worst}");
}
