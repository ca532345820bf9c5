//! The 462 ways to hold up to five dice, and the two steps between their values.

use std::array::from_fn;
use std::ops::Range;
use std::sync::LazyLock;

use parlor_rules::games::yahtzee::Dice;

/// Holds are numbered by size, so the empty one is 0 and these are the full hands.
pub(super) const HANDS: Range<usize> = 210..462;
/// A power of two, so that a mask stands in for a bounds check.
const SLOTS: usize = 512;

/// How many dice show each face.
type Counts = [u8; 6];

/// A value for each hold, in `N` states at once.
#[repr(align(64))]
#[derive(Clone)]
pub(super) struct Values<const N: usize>(pub(super) [[f64; N]; SLOTS]);

impl<const N: usize> Values<N> {
    pub(super) fn new() -> Box<Self> {
        Box::new(Values([[0.0; N]; SLOTS]))
    }
}

pub(super) struct Holds {
    pub(super) counts: Vec<Counts>,
    /// For each hold short of a hand, itself with one more die of each face.
    larger: Vec<[u16; 6]>,
    /// For each hold, itself less one die, and how many of those there are.
    smaller: Vec<([u16; 5], u8)>,
}

pub(super) static HOLDS: LazyLock<Holds> = LazyLock::new(|| {
    let all = (0..6u32.pow(6)).map(|code| from_fn(|face| (code / 6u32.pow(face as u32) % 6) as u8));
    let mut counts: Vec<Counts> = all.filter(|counts| size(counts) <= 5).collect();
    counts.sort_by_key(|counts| (size(counts), *counts));
    let mut holds = Holds { counts, larger: Vec::new(), smaller: vec![([0; 5], 0); HANDS.end] };
    for hold in 0..HANDS.start {
        let larger: [u16; 6] = from_fn(|face| {
            let mut counts = holds.counts[hold];
            counts[face] += 1;
            holds.number(counts) as u16
        });
        for larger in larger {
            let (smaller, count) = &mut holds.smaller[usize::from(larger)];
            smaller[usize::from(*count)] = hold as u16;
            *count += 1;
        }
        holds.larger.push(larger);
    }
    holds
});

fn size(counts: &Counts) -> u8 {
    counts.iter().sum()
}

#[inline(always)]
pub(super) fn greater<const N: usize>(a: [f64; N], b: [f64; N]) -> [f64; N] {
    let mut greater = a;
    for lane in 0..N {
        // Not `f64::max`, whose care for NaN costs extra instructions.
        greater[lane] = if a[lane] > b[lane] { a[lane] } else { b[lane] };
    }
    greater
}

impl Holds {
    fn number(&self, counts: Counts) -> usize {
        self.counts.partition_point(|other| (size(other), *other) < (size(&counts), counts))
    }

    /// The hold of these faces.
    pub(super) fn of(&self, faces: impl Iterator<Item = u8>) -> usize {
        let mut counts = [0; 6];
        faces.for_each(|face| counts[usize::from(face - 1)] += 1);
        self.number(counts)
    }

    pub(super) fn dice(&self, hand: usize) -> Dice {
        let faces = (1..=6).zip(self.counts[hand]);
        let mut faces = faces.flat_map(|(face, count)| std::iter::repeat_n(face, count.into()));
        from_fn(|_| faces.next().unwrap_or(1))
    }

    /// From the hands' values to the mean value of throwing the rest of the dice beside each hold.
    #[inline(always)]
    pub(super) fn throw<const N: usize>(&self, Values(values): &mut Values<N>) {
        for (hold, larger) in self.larger.iter().enumerate().rev() {
            let at = |face: usize| &values[usize::from(larger[face]) % SLOTS];
            let (a, b, c, d, e, f) = (at(0), at(1), at(2), at(3), at(4), at(5));
            let mut mean = [0.0; N];
            for lane in 0..N {
                mean[lane] =
                    ((a[lane] + b[lane]) + (c[lane] + d[lane]) + (e[lane] + f[lane])) * (1.0 / 6.0);
            }
            values[hold % SLOTS] = mean;
        }
    }

    /// From the holds' values to each hand's value when its best hold is chosen.
    #[inline(always)]
    pub(super) fn choose<const N: usize>(&self, Values(values): &mut Values<N>) {
        for (hold, (smaller, count)) in self.smaller.iter().enumerate() {
            let mut best = values[hold % SLOTS];
            for &part in smaller.iter().take(usize::from(*count)) {
                best = greater(best, values[usize::from(part) % SLOTS]);
            }
            values[hold % SLOTS] = best;
        }
    }
}
