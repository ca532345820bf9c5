//! Gradient descent on a floating-point twin of the net.

use std::array::from_fn;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::self_play::Sample;
use crate::budget::Random;
use crate::uttt::features::{self, FACTS_A_BOARD, FEATURES, OUTPUTS};
use crate::uttt::net::{HIDDEN, HIDDEN_ONE, OUTPUT_ONE, ROWS, squash};

const BATCH: usize = 2048;
/// The rate falls from here to nothing over each generation.
const FIRST_RATE: f32 = 0.0012;
const LEAST_SAMPLES_A_GENERATION: usize = 12_000_000;
const LANES: usize = 16;

type Rows = Vec<[f32; HIDDEN]>;

/// The rows of a net's file, with Adam's running means of each gradient and its square.
pub(super) struct Learner {
    weights: Rows,
    gradients: Rows,
    momenta: Rows,
    energies: Rows,
}

/// What 1.0 is stored as in this row.
fn unit(row: usize) -> f32 {
    f32::from(if row <= FEATURES { HIDDEN_ONE } else { OUTPUT_ONE })
}

/// The largest weight with which no sum of the quantised net overflows.
fn limit(row: usize) -> f32 {
    if row <= FEATURES { 1.5 } else { f32::from(HIDDEN_ONE) / f32::from(OUTPUT_ONE) }
}

/// Where each place of a grid lands under one of the eight symmetries.
fn turned(symmetry: usize, place: usize) -> usize {
    let flip = |wanted: bool, index: usize| if wanted { 2 - index } else { index };
    let (row, column) = (flip(symmetry & 1 != 0, place / 3), flip(symmetry & 2 != 0, place % 3));
    if symmetry & 4 != 0 { column * 3 + row } else { row * 3 + column }
}

fn turned_feature(symmetry: usize, feature: usize) -> usize {
    let (board, fact) = (feature / FACTS_A_BOARD, feature % FACTS_A_BOARD);
    let is_cell = fact < 4 * 9;
    let fact = if is_cell { fact / 9 * 9 + turned(symmetry, fact % 9) } else { fact };
    turned(symmetry, board) * FACTS_A_BOARD + fact
}

impl Learner {
    pub(super) fn new(file: Option<&[u8]>, rng: &mut Random) -> Learner {
        let mut stored =
            file.unwrap_or_default().as_chunks().0.iter().map(|pair| i16::from_le_bytes(*pair));
        let mut weight = |row| match stored.next() {
            Some(weight) => f32::from(weight) / unit(row),
            None => rng.random_range(-0.08..0.08),
        };
        let weights = (0..ROWS).map(|row| from_fn(|_| weight(row))).collect();
        let zeros = || vec![[0.0; HIDDEN]; ROWS];
        Learner { weights, gradients: zeros(), momenta: zeros(), energies: zeros() }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let rows = self.weights.iter().enumerate();
        let weights =
            rows.flat_map(|(row, weights)| weights.map(|weight| (weight * unit(row)).round()));
        weights.flat_map(|weight| (weight as i16).to_le_bytes()).collect()
    }

    /// Learns from each sample under random symmetries, and returns the error towards the end.
    pub(super) fn learn(&mut self, generations: &[Vec<Sample>], rng: &mut Random) -> f32 {
        let mut samples = generations.concat();
        let passes = LEAST_SAMPLES_A_GENERATION.div_ceil(samples.len().max(1)).min(8);
        let symmetries: [[usize; FEATURES]; 8] =
            from_fn(|symmetry| from_fn(|feature| turned_feature(symmetry, feature)));
        let steps = passes * samples.len().div_ceil(BATCH);
        let (mut step, mut loss, mut active) = (0, 0.0, Vec::new());
        for _ in 0..passes {
            samples.shuffle(rng);
            for batch in samples.chunks(BATCH) {
                let mut errors = 0.0;
                for Sample { game, value } in batch {
                    let symmetry = rng.random_range(0..8);
                    let mut facts = features::of_boards(game, game.mover());
                    let route = features::route(game, |board| facts[board]);
                    facts[route.board] |= route.facts;
                    active.clear();
                    active.push(FEATURES);
                    for (board, &facts) in facts.iter().enumerate() {
                        active.extend(
                            features::numbers(board, facts)
                                .map(|number| symmetries[symmetry][number]),
                        );
                    }
                    let is_free = route.output == OUTPUTS - 1;
                    let output =
                        if is_free { route.output } else { turned(symmetry, route.output) };
                    errors += self.add_gradient(&active, output, *value);
                }
                loss += 0.01 * (errors / batch.len() as f32 - loss);
                step += 1;
                let warmth = (step as f32 / 200.0).min(1.0);
                self.descend(FIRST_RATE * warmth * (1.0 - step as f32 / steps as f32));
            }
        }
        loss
    }

    /// Returns the squared error.
    fn add_gradient(&mut self, active: &[usize], output: usize, target: f32) -> f32 {
        let mut sums = [0.0f32; HIDDEN];
        for &row in active {
            sums.iter_mut().zip(&self.weights[row]).for_each(|(sum, weight)| *sum += weight);
        }
        let levels = sums.map(|sum| sum.clamp(0.0, 1.0));
        let weights = &self.weights[FEATURES + 1 + output];
        // Summed in lanes, since the compiler may not reorder floating-point additions.
        let mut lanes = [0.0f32; LANES];
        for (levels, weights) in
            levels.as_chunks::<LANES>().0.iter().zip(weights.as_chunks::<LANES>().0)
        {
            lanes = from_fn(|lane| lanes[lane] + levels[lane] * levels[lane] * weights[lane]);
        }
        let total = lanes.iter().sum::<f32>() + self.weights[ROWS - 1][output];
        let error = squash(total) - target;
        let spread = 1.0 + total * total;
        let slope = error / (spread * spread.sqrt());
        let pulls: [f32; HIDDEN] = from_fn(|unit| {
            if sums[unit] < 1.0 { 2.0 * slope * weights[unit] * levels[unit] } else { 0.0 }
        });
        self.gradients[ROWS - 1][output] += slope;
        for (gradient, level) in self.gradients[FEATURES + 1 + output].iter_mut().zip(levels) {
            *gradient += slope * level * level;
        }
        for &row in active {
            self.gradients[row]
                .iter_mut()
                .zip(&pulls)
                .for_each(|(gradient, pull)| *gradient += pull);
        }
        error * error
    }

    fn descend(&mut self, rate: f32) {
        for row in 0..ROWS {
            let (gradients, limit) =
                (std::mem::replace(&mut self.gradients[row], [0.0; HIDDEN]), limit(row));
            let state = self.momenta[row].iter_mut().zip(&mut self.energies[row]);
            for ((weight, gradient), (momentum, energy)) in
                self.weights[row].iter_mut().zip(gradients).zip(state)
            {
                // The tiny terms keep an idle weight's means from decaying into slow subnormals.
                *momentum += 0.1 * (gradient + 1e-20 - *momentum);
                *energy += 0.002 * (gradient * gradient + 1e-10 - *energy);
                *weight =
                    (*weight - rate * *momentum / (energy.sqrt() + 1e-6)).clamp(-limit, limit);
            }
        }
    }
}
