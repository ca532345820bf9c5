//! A floating-point twin of the net, and the gradient of its squared error.

use std::array::from_fn;
use std::sync::LazyLock;

use super::games::Sample;
use crate::uttt::net::features::{self, SLOTS};
use crate::uttt::net::view::View;
use crate::uttt::net::{FIRST_HEAD_ROW, FIRST_UNIT_ROW, Head, UNITS, WIDTH, squash};

/// One row of a net's file, or a gradient of it.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [f32; WIDTH]);

impl Row {
    pub(super) const ZERO: Row = Row([0.0; WIDTH]);

    #[inline(always)]
    pub(super) fn add(&mut self, other: &Row) {
        for index in 0..WIDTH {
            self.0[index] += other.0[index];
        }
    }

    #[inline(always)]
    fn add_times(&mut self, factor: f32, other: &Row) {
        for index in 0..WIDTH {
            self.0[index] = other.0[index].mul_add(factor, self.0[index]);
        }
    }
}

const MOST_IN_A_SLOT: usize = 9;

/// Each slot's features and their number. Copying all nine and counting some avoids a branch.
static FEATURES_OF_SLOTS: LazyLock<Vec<([u16; MOST_IN_A_SLOT], u8)>> = LazyLock::new(|| {
    let listed = |slot| {
        let (mut list, mut count) = ([0; MOST_IN_A_SLOT], 0);
        features::of_slot(slot, |feature| {
            list[count] = feature as u16;
            count += 1;
        });
        (list, count as u8)
    };
    (0..SLOTS).map(listed).collect()
});

pub(super) struct Twin<'a> {
    weights: &'a [Row],
    /// The second layer again, with a row for every four inputs, which is quicker to go forwards by.
    by_inputs: [Row; WIDTH / 4],
}

impl Twin<'_> {
    pub(super) fn new(weights: &[Row]) -> Twin<'_> {
        let weight = |input: usize, unit: usize| weights[FIRST_UNIT_ROW + unit].0[input];
        let row = |group: usize| Row(from_fn(|at| weight(4 * group + at / UNITS, at % UNITS)));
        Twin { weights, by_inputs: from_fn(row) }
    }

    /// Adds the sample's gradient to `gradients`, and returns by how much the value is too high.
    pub(super) fn add_gradient(&self, sample: &Sample, gradients: &mut [Row]) -> f32 {
        let (mut features, mut count) = ([0; 49 * MOST_IN_A_SLOT], 0);
        let lists = &*FEATURES_OF_SLOTS;
        let head = View::all_slots(&sample.game, |slot| {
            let (list, length) = &lists[slot];
            features[count..count + MOST_IN_A_SLOT].copy_from_slice(list);
            count += usize::from(*length);
        });
        let (features, head_row) = (&features[..count], FIRST_HEAD_ROW + head);

        // Forwards, from the features to the value.
        let first_sums = self.first_sums(features);
        let mut levels = Row::ZERO;
        for (level, sum) in levels.0.iter_mut().zip(&first_sums.0) {
            *level = sum.clamp(0.0, 1.0).powi(2);
        }
        let head = Head::from_row(&self.weights[head_row].0);
        let sums = self.second_sums(&levels, &head.biases);
        let positives = sums.map(|sum| sum.max(0.0));
        let term =
            |unit: usize| sums[unit] * (head.linear[unit] + positives[unit] * head.squared[unit]);
        let total = head.offset + (0..UNITS).map(term).sum::<f32>();
        let error = squash(total) - sample.value;

        // Backwards. A pull is the slope of the error with respect to one number.
        let spread = 1.0 + total * total;
        let pull = error / (spread * spread.sqrt());
        let mut unit_pulls = [0.0; UNITS];
        let head_gradient = &mut gradients[head_row].0;
        for unit in 0..UNITS {
            unit_pulls[unit] =
                pull * (head.linear[unit] + 2.0 * positives[unit] * head.squared[unit]);
            head_gradient[unit] += unit_pulls[unit];
            head_gradient[UNITS + unit] += pull * sums[unit];
            head_gradient[2 * UNITS + unit] += pull * sums[unit] * positives[unit];
        }
        head_gradient[3 * UNITS] += pull;

        let mut pulls = self.back_through_second_layer(&unit_pulls, &levels, gradients);
        for (pull, &sum) in pulls.0.iter_mut().zip(&first_sums.0) {
            *pull *= if (sum > 0.0) & (sum < 1.0) { 2.0 * sum } else { 0.0 };
        }
        add_to_rows(gradients, features, &pulls);
        error
    }

    // Each of the four hot loops is kept out of line, where the compiler keeps its rows in registers.

    #[inline(never)]
    fn first_sums(&self, features: &[u16]) -> Row {
        let mut sums = Row::ZERO;
        for &feature in features {
            sums.add(&self.weights[usize::from(feature)]);
        }
        sums
    }

    #[inline(never)]
    fn second_sums(&self, levels: &Row, biases: &[f32; UNITS]) -> [f32; UNITS] {
        let mut quarters = [*biases, [0.0; UNITS], [0.0; UNITS], [0.0; UNITS]];
        for (four, row) in levels.0.as_chunks::<4>().0.iter().zip(&self.by_inputs) {
            for (at, sums) in quarters.iter_mut().enumerate() {
                for (unit, sum) in sums.iter_mut().enumerate() {
                    *sum = row.0[at * UNITS + unit].mul_add(four[at], *sum);
                }
            }
        }
        from_fn(|unit| {
            quarters[0][unit] + quarters[1][unit] + quarters[2][unit] + quarters[3][unit]
        })
    }

    /// Returns the pulls on the levels.
    #[inline(never)]
    fn back_through_second_layer(
        &self,
        pulls: &[f32; UNITS],
        levels: &Row,
        gradients: &mut [Row],
    ) -> Row {
        let mut level_pulls = Row::ZERO;
        for (row, &pull) in (FIRST_UNIT_ROW..).zip(pulls) {
            level_pulls.add_times(pull, &self.weights[row]);
            gradients[row].add_times(pull, levels);
        }
        level_pulls
    }
}

#[inline(never)]
fn add_to_rows(rows: &mut [Row], numbers: &[u16], addend: &Row) {
    for &number in numbers {
        rows[usize::from(number)].add(addend);
    }
}
