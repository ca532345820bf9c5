//! The value net, which judges a position for the seat to move.
//!
//! The first layer adds up one row of weights for each feature that the position has. Its sums are
//! clipped and squared, and feed a small second layer. A head, chosen by the ruleset and by where
//! the mover was sent, turns that into one number. All of it is integer arithmetic, so it gives the
//! same numbers however it is vectorised.

mod board;
pub(crate) mod features;
mod grids;
pub(crate) mod scorer;
#[cfg(test)]
mod tests;
pub(crate) mod vectors;
pub(crate) mod view;

use std::array::from_fn;
use std::sync::LazyLock;

use features::{FEATURES, HEADS, SLOTS, Slot};

/// The units of the first layer, which is also the length of each row of a net's file.
pub(crate) const WIDTH: usize = 128;
/// The units of the second layer.
pub(crate) const UNITS: usize = 32;

// A file has a row for each feature, then for each unit of the second layer, then for each head.
pub(crate) const FIRST_UNIT_ROW: usize = FEATURES;
pub(crate) const FIRST_HEAD_ROW: usize = FIRST_UNIT_ROW + UNITS;
pub(crate) const ROWS: usize = FIRST_HEAD_ROW + HEADS;

/// What 1.0 is stored as in a file, and in the first layer's sums.
pub(crate) const ONE: i16 = 2048;
/// What 1.0 is in the second layer's inputs and weights, which are bytes.
const BYTE_ONE: f32 = 128.0;
/// The largest weight of the second layer that fits a byte.
pub(crate) const LARGEST_UNIT_WEIGHT: f32 = 127.0 / BYTE_ONE;

/// Weights or sums of the first layer.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; WIDTH]);

impl Row {
    const ZERO: Row = Row([0; WIDTH]);

    #[inline(always)]
    fn add(&mut self, other: &Row) {
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit]);
        }
    }

    #[inline(always)]
    fn subtract(&mut self, other: &Row) {
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].wrapping_sub(other.0[unit]);
        }
    }

    /// Clips each sum to between 0 and 1, and squares it.
    #[inline(always)]
    fn activate(&self, levels: &mut Levels) {
        for unit in 0..WIDTH {
            let clipped = self.0[unit].clamp(0, ONE) as u16;
            // The high half of a 16-bit product is one vector instruction. It keeps a bit to round by.
            let doubled = ((u32::from(clipped << 2) * u32::from(clipped)) >> 16) as u16;
            levels.0[unit] = ((doubled + 1) >> 1) as u8;
        }
    }
}

/// The first layer's outputs, from 0 to [`BYTE_ONE`].
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Levels([u8; WIDTH]);

/// The second layer's weights.
#[repr(C, align(64))]
struct Layer {
    by_unit: [[i16; WIDTH]; UNITS],
    /// The same, as x86 takes them: by group of four inputs, and then by unit.
    #[cfg(target_arch = "x86_64")]
    by_inputs: [[[i8; 4]; UNITS]; WIDTH / 4],
}

/// The last step, from the second layer's sums to a value.
#[repr(C, align(64))]
pub(crate) struct Head<Weight> {
    pub(crate) biases: [Weight; UNITS],
    /// Each unit counts once as it is, and once squared if it is positive.
    pub(crate) linear: [Weight; UNITS],
    pub(crate) squared: [Weight; UNITS],
    pub(crate) offset: Weight,
}

impl<Weight: Copy> Head<Weight> {
    /// A head's row holds its fields in order.
    #[inline(always)]
    pub(crate) fn from_row(row: &[Weight; WIDTH]) -> Head<Weight> {
        let parts = row.as_chunks::<UNITS>().0;
        Head { biases: parts[0], linear: parts[1], squared: parts[2], offset: parts[3][0] }
    }
}

impl Head<i32> {
    /// The value before it is squashed. `sums` lack their biases, and in them 1.0 is 2^14.
    #[inline(always)]
    fn total(&self, sums: &[i32; UNITS]) -> f32 {
        const BITS_OF_ONE: u32 = ONE.ilog2();
        let mut total = self.offset << BITS_OF_ONE;
        for (unit, sum) in sums.iter().enumerate() {
            let sum = (sum >> (14 - BITS_OF_ONE)).wrapping_add(self.biases[unit]);
            let extra = sum.max(0).wrapping_mul(self.squared[unit]) >> BITS_OF_ONE;
            total = total.wrapping_add(sum.wrapping_mul(extra.wrapping_add(self.linear[unit])));
        }
        total as f32 / (1 << (2 * BITS_OF_ONE)) as f32
    }
}

/// Maps any number into (-1, 1), more cheaply than `tanh` and alike on every platform.
#[inline(always)]
pub(crate) fn squash(total: f32) -> f32 {
    total / (1.0 + total * total).sqrt()
}

/// The [`ROWS`] rows of little-endian weights in a net's file. Any that are missing are zero.
pub(crate) fn rows_of(file: &[u8]) -> Vec<[i16; WIDTH]> {
    let mut rows = vec![[0; WIDTH]; ROWS];
    for (weight, pair) in rows.as_flattened_mut().iter_mut().zip(file.as_chunks().0) {
        *weight = i16::from_le_bytes(*pair);
    }
    rows
}

pub(crate) struct Net {
    /// For each slot, the sum of its features' rows: 8 MiB in all.
    slots: Vec<Row>,
    layer: Layer,
    heads: [Head<i32>; HEADS],
}

impl Net {
    pub(crate) const FILE: &[u8] = include_bytes!("../../../nets/uttt.bin");

    /// The trained net, which serves both rulesets.
    pub(crate) fn built_in() -> &'static Net {
        static NET: LazyLock<Net> = LazyLock::new(|| Net::from_bytes(Net::FILE));
        &NET
    }

    pub(crate) fn from_bytes(file: &[u8]) -> Net {
        let rows = rows_of(file);
        let sum_of_slot = |slot: Slot| {
            let mut sum = Row::ZERO;
            features::of_slot(slot, |feature| sum.add(&Row(rows[feature])));
            sum
        };
        let byte = |unit: usize, input: usize| {
            let weight = f32::from(rows[FIRST_UNIT_ROW + unit][input]) / f32::from(ONE);
            (weight.clamp(-LARGEST_UNIT_WEIGHT, LARGEST_UNIT_WEIGHT) * BYTE_ONE).round() as i8
        };
        Net {
            slots: (0..SLOTS).map(sum_of_slot).collect(),
            layer: Layer {
                by_unit: from_fn(|unit| from_fn(|input| byte(unit, input).into())),
                #[cfg(target_arch = "x86_64")]
                by_inputs: from_fn(|group| {
                    from_fn(|unit| from_fn(|at| byte(unit, 4 * group + at)))
                }),
            },
            heads: from_fn(|head| Head::from_row(&rows[FIRST_HEAD_ROW + head].map(i32::from))),
        }
    }
}
