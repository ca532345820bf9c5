//! Gradient descent on the net, by the Adam method.

use std::array::from_fn;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;

use super::games::{Played, Sample};
use super::gradient::{Row, Twin};
use crate::budget::Random;
use crate::uttt::net::features::FIRST_BIAS;
use crate::uttt::net::{
    FIRST_HEAD_ROW, FIRST_UNIT_ROW, LARGEST_UNIT_WEIGHT, ONE, ROWS, WIDTH, rows_of,
};

const BATCH: usize = 4096;
/// A batch is shared among this many threads. It is fixed, so that any machine adds in one order.
const SHARDS: usize = 2;
/// So many batches are shuffled together, so that one seldom has two positions of a game.
const BATCHES_A_SHUFFLE: usize = 256;
const STEPS_OF_WARMING_UP: f32 = 200.0;
/// How strongly weights are drawn to zero.
const DECAY: f32 = 0.02;
const LARGEST_WEIGHT: f32 = 4.0;

/// One row of weights, with the running means of its gradient and of that gradient's square.
#[derive(Clone, Copy)]
struct History {
    momentum: Row,
    energy: Row,
}

pub(super) struct Learner {
    weights: Vec<Row>,
    histories: Vec<History>,
    gradients: [Vec<Row>; SHARDS],
}

impl Learner {
    pub(super) fn from_file(file: &[u8]) -> Learner {
        let in_floats = |row: [i16; WIDTH]| Row(row.map(|it| f32::from(it) / f32::from(ONE)));
        Learner::new(rows_of(file).into_iter().map(in_floats).collect())
    }

    pub(super) fn at_random(rng: &mut Random) -> Learner {
        let mut noise = |size: f32| Row(from_fn(|_| rng.random_range(-size..size)));
        let mut weights: Vec<Row> = (0..FIRST_BIAS).map(|_| noise(0.03)).collect();
        // Positive biases, since a unit that starts below zero learns nothing.
        weights.resize(FIRST_UNIT_ROW, Row([0.25; WIDTH]));
        weights.resize_with(FIRST_HEAD_ROW, || noise(0.1));
        // The heads start alike, so that they agree on what each unit is for.
        weights.resize(ROWS, noise(0.25));
        Learner::new(weights)
    }

    fn new(weights: Vec<Row>) -> Learner {
        let histories = vec![History { momentum: Row::ZERO, energy: Row::ZERO }; ROWS];
        Learner { weights, histories, gradients: from_fn(|_| vec![Row::ZERO; ROWS]) }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let weights = self.weights.iter().flat_map(|row| row.0);
        weights
            .flat_map(|weight| ((weight * f32::from(ONE)).round() as i16).to_le_bytes())
            .collect()
    }

    /// Learns from so many positions of games drawn at random, at a rate that falls from `rate` to
    /// nothing. Returns the mean squared error towards the end.
    pub(super) fn learn(
        &mut self,
        games: &[Played],
        positions: usize,
        rate: f32,
        rng: &mut Random,
    ) -> f32 {
        let steps = positions.div_ceil(BATCH);
        let (mut step, mut loss, mut samples) = (0, 0.0, Vec::new());
        while step < steps {
            let wanted = BATCH * BATCHES_A_SHUFFLE.min(steps - step);
            samples.clear();
            while let Some(game) = games.choose(rng).filter(|_| samples.len() < wanted) {
                game.add_samples(rng.random_range(0..8), &mut samples);
            }
            samples.shuffle(rng);
            for batch in samples.chunks_exact(BATCH) {
                step += 1;
                let error = self.add_gradients(batch);
                loss += (error - loss) / step.min(200) as f32;
                let warmth = (step as f32 / STEPS_OF_WARMING_UP).min(1.0);
                self.descend(rate * warmth * (1.0 - step as f32 / steps as f32));
            }
        }
        loss
    }

    /// Returns the mean squared error.
    fn add_gradients(&mut self, batch: &[Sample]) -> f32 {
        let twin = Twin::new(&self.weights);
        let shards = batch.par_chunks(BATCH / SHARDS).zip(&mut self.gradients);
        let errors = shards.map(|(samples, gradients)| {
            let error = |sample| twin.add_gradient(sample, gradients).powi(2);
            samples.iter().map(error).sum::<f32>()
        });
        errors.sum::<f32>() / BATCH as f32
    }

    fn descend(&mut self, rate: f32) {
        let [first, second] = &mut self.gradients;
        let rows = (&mut self.weights, &mut self.histories, first, second).into_par_iter();
        rows.enumerate().with_min_len(128).for_each(|(row, (weights, history, first, second))| {
            let mut gradient = std::mem::replace(first, Row::ZERO);
            gradient.add(&std::mem::replace(second, Row::ZERO));
            let is_unit = (FIRST_UNIT_ROW..FIRST_HEAD_ROW).contains(&row);
            let limit = if is_unit { LARGEST_UNIT_WEIGHT } else { LARGEST_WEIGHT };
            let (momentum, energy) = (&mut history.momentum.0, &mut history.energy.0);
            for (index, gradient) in gradient.0.into_iter().enumerate() {
                // The tiny terms keep an idle weight's means from decaying into slow subnormals.
                momentum[index] += 0.1 * (gradient + 1e-20 - momentum[index]);
                energy[index] += 0.005 * (gradient * gradient + 1e-10 - energy[index]);
                let weight = weights.0[index];
                let change = momentum[index] / (energy[index].sqrt() + 1e-6) + DECAY * weight;
                weights.0[index] = (weight - rate * change).clamp(-limit, limit);
            }
        });
    }
}
