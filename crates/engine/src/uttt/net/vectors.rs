//! The second layer's sums, in each set of vector instructions. They are whole numbers that never
//! overflow, so every path gives the same ones.

use super::{Layer, Levels, UNITS};

/// A set of instructions that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instructions(Set);

#[derive(Clone, Copy, Debug)]
pub(super) enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Instructions {
    /// Every set that this processor has, the widest last.
    pub(crate) fn available() -> impl Iterator<Item = Instructions> {
        let sets = [
            Some(Set::Portable),
            #[cfg(target_arch = "x86_64")]
            crate::cpu::has_avx2().then_some(Set::Avx2),
            #[cfg(target_arch = "x86_64")]
            crate::cpu::has_avx512().then_some(Set::Avx512),
        ];
        sets.into_iter().flatten().map(Instructions)
    }

    pub(crate) fn widest() -> Instructions {
        Instructions::available().last().unwrap_or(Instructions(Set::Portable))
    }

    #[cfg(feature = "lab")]
    pub(crate) fn name(self) -> String {
        format!("{:?}", self.0)
    }

    pub(super) fn set(self) -> Set {
        self.0
    }
}

#[inline(always)]
pub(super) fn portable(layer: &Layer, levels: &Levels) -> [i32; UNITS] {
    let mut sums = [0; UNITS];
    for (sum, weights) in sums.iter_mut().zip(&layer.by_unit) {
        for (&level, &weight) in levels.0.iter().zip(weights) {
            *sum += i32::from(level) * i32::from(weight);
        }
    }
    sums
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "vector instructions")]
pub(super) mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::*;

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(in super::super) fn avx2(layer: &Layer, levels: &Levels) -> [i32; UNITS] {
        let mut sums = [_mm256_setzero_si256(); 4];
        for (four, weights) in levels.0.as_chunks().0.iter().zip(&layer.by_inputs) {
            let four = _mm256_set1_epi32(i32::from_ne_bytes(*four));
            // SAFETY: the types have one size, and any bits are valid in both.
            let weights: [__m256i; 4] = unsafe { transmute(*weights) };
            for (sum, weights) in sums.iter_mut().zip(weights) {
                // Two products are at most 2 x 128 x 127, so this never saturates.
                let pairs = _mm256_maddubs_epi16(four, weights);
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
            }
        }
        // SAFETY: as above.
        unsafe { transmute(sums) }
    }

    #[inline]
    #[target_feature(enable = "avx512bw,avx512vnni")]
    pub(in super::super) fn avx512(layer: &Layer, levels: &Levels) -> [i32; UNITS] {
        // Several running sums, so that no instruction waits for the one before it.
        const CHAINS: usize = 4;
        let mut chains = [[_mm512_setzero_si512(); 2]; CHAINS];
        let fours = levels.0.as_chunks::<4>().0.as_chunks::<CHAINS>().0;
        for (fours, weights) in fours.iter().zip(layer.by_inputs.as_chunks::<CHAINS>().0) {
            for (chain, [low, high]) in chains.iter_mut().enumerate() {
                let four = _mm512_set1_epi32(i32::from_ne_bytes(fours[chain]));
                // SAFETY: the types have one size, and any bits are valid in both.
                let weights: [__m512i; 2] = unsafe { transmute(weights[chain]) };
                *low = _mm512_dpbusd_epi32(*low, four, weights[0]);
                *high = _mm512_dpbusd_epi32(*high, four, weights[1]);
            }
        }
        let mut sums = chains[0];
        for [low, high] in &chains[1..] {
            sums = [_mm512_add_epi32(sums[0], *low), _mm512_add_epi32(sums[1], *high)];
        }
        // SAFETY: as above.
        unsafe { transmute(sums) }
    }
}
