//! A quantised value net with one hidden layer, whose sums are updated as the facts change.
//!
//! All of it is integer arithmetic, so it gives the same numbers however it is vectorised.

use std::sync::LazyLock;

use super::features::{self, FEATURES, Facts, OUTPUTS, Route};

pub(crate) const HIDDEN: usize = 256;
/// A hidden unit's 1.0. With output weights no larger, their product fits 16 bits.
pub(crate) const HIDDEN_ONE: i16 = 181;
/// An output weight's 1.0.
pub(crate) const OUTPUT_ONE: i16 = 256;
/// The rows of a file: the features', the hidden biases, the outputs', and the output biases.
pub(crate) const ROWS: usize = FEATURES + 1 + OUTPUTS + 1;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row(pub(crate) [i16; HIDDEN]);

pub(crate) struct Net {
    rows: Box<[Row; ROWS]>,
}

impl Net {
    /// The trained net for `uttt-count`, or for `uttt`.
    pub(crate) fn built_in(counts_boards: bool) -> &'static Net {
        static PLAIN: LazyLock<Net> =
            LazyLock::new(|| Net::from_bytes(include_bytes!("../../nets/uttt.bin")));
        static COUNT: LazyLock<Net> =
            LazyLock::new(|| Net::from_bytes(include_bytes!("../../nets/uttt-count.bin")));
        if counts_boards { &COUNT } else { &PLAIN }
    }

    /// Reads [`ROWS`] rows of little-endian weights. Any that are missing are zero.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Net {
        let mut rows = Box::new([Row([0; HIDDEN]); ROWS]);
        let weights = rows.iter_mut().flat_map(|row| &mut row.0);
        for (weight, pair) in weights.zip(bytes.as_chunks().0) {
            *weight = i16::from_le_bytes(*pair);
        }
        Net { rows }
    }

    /// The sums for no facts at all.
    pub(crate) fn empty(&self) -> Sums {
        Sums { row: self.rows[FEATURES], facts: [0; 9] }
    }

    /// Turns `row` from the sums for one board's facts `old` into those for `new`.
    #[inline(always)]
    pub(crate) fn change(&self, row: &mut Row, board: usize, old: u64, new: u64) {
        for feature in features::numbers(board, new & !old) {
            for (sum, weight) in row.0.iter_mut().zip(&self.rows[feature].0) {
                *sum = sum.wrapping_add(*weight);
            }
        }
        for feature in features::numbers(board, old & !new) {
            for (sum, weight) in row.0.iter_mut().zip(&self.rows[feature].0) {
                *sum = sum.wrapping_sub(*weight);
            }
        }
    }

    /// The mover's prospects, from -1 to 1, given the sums for every fact but the route's.
    #[inline(always)]
    pub(crate) fn value(&self, row: &Row, route: Route) -> f32 {
        let feature = route.board * features::FACTS_A_BOARD + route.facts.trailing_zeros() as usize;
        let (routed, weights) = (&self.rows[feature].0, &self.rows[FEATURES + 1 + route.output].0);
        let mut total = 0i32;
        for unit in 0..HIDDEN {
            let level = row.0[unit].wrapping_add(routed[unit]).clamp(0, HIDDEN_ONE);
            let weighted = level.wrapping_mul(weights[unit]);
            total = total.wrapping_add(i32::from(weighted) * i32::from(level));
        }
        let hidden_scale = f32::from(HIDDEN_ONE) * f32::from(HIDDEN_ONE);
        let bias = f32::from(self.rows[ROWS - 1].0[route.output]);
        squash((total as f32 * (1.0 / hidden_scale) + bias) * (1.0 / f32::from(OUTPUT_ONE)))
    }
}

/// Maps any number into (-1, 1), more cheaply than `tanh` and alike on every platform.
#[inline(always)]
pub(crate) fn squash(sum: f32) -> f32 {
    sum / (1.0 + sum * sum).sqrt()
}

/// The hidden layer's sums, with the facts that they stand for.
#[derive(Clone)]
pub(crate) struct Sums {
    pub(crate) row: Row,
    pub(crate) facts: Facts,
}

impl Sums {
    /// Adds and takes away only the facts that differ.
    #[inline(always)]
    pub(crate) fn update(&mut self, net: &Net, facts: Facts) {
        for (board, (&old, &new)) in self.facts.iter().zip(&facts).enumerate() {
            net.change(&mut self.row, board, old, new);
        }
        self.facts = facts;
    }
}
