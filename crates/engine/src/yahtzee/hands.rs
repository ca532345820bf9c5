//! The 462 ways to hold up to five dice, and the two steps between their values.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use parlor_rules::games::yahtzee::{Dice, Row};

/// Holds are numbered by size, so the empty one is 0 and these are the full hands.
pub(super) const HANDS: Range<usize> = 210..462;
/// A power of two, so that a mask stands in for a bounds check.
const SLOTS: usize = 512;

/// How many dice show each face.
type Counts = [u8; 6];
/// A score, and the hands that make it in some row without a joker.
type Scorers = (u32, Vec<u16>);

/// `N` values for each hold: of so many cards, or for so many seats.
#[repr(align(64))]
#[derive(Clone)]
pub(super) struct Values<const N: usize>(pub(super) [[f64; N]; SLOTS]);

impl<const N: usize> Values<N> {
    pub(super) fn new() -> Box<Self> {
        Box::new(Values([[0.0; N]; SLOTS]))
    }

    #[inline(always)]
    pub(super) fn at(&mut self, hold: u16) -> &mut [f64; N] {
        &mut self.0[usize::from(hold) % SLOTS]
    }
}

pub(super) struct Holds {
    pub(super) counts: Vec<Counts>,
    /// For each hold short of a hand, itself with one more die of each face.
    larger: Vec<[u16; 6]>,
    /// For each hold, itself less one die: one for each face that it shows.
    smaller: Vec<[u16; 5]>,
    /// The holds in order, in runs that show the same number of faces.
    runs: Vec<(Range<usize>, usize)>,
    /// For each hand, its chance when all five dice are thrown.
    chances: Vec<f64>,
    /// By row.
    scorers: [Vec<Scorers>; 13],
}

pub(super) static HOLDS: LazyLock<Holds> = LazyLock::new(Holds::new);

fn size(counts: &Counts) -> u8 {
    counts.iter().sum()
}

fn faces_shown(counts: &Counts) -> usize {
    counts.iter().filter(|&&count| count > 0).count()
}

fn order(counts: &Counts) -> (u8, usize, Counts) {
    (size(counts), faces_shown(counts), *counts)
}

fn dice(counts: Counts) -> Dice {
    let mut faces =
        (1..=6).zip(counts).flat_map(|(face, count)| std::iter::repeat_n(face, count.into()));
    from_fn(|_| faces.next().unwrap_or(1))
}

fn scorers(row: Row, counts: &[Counts]) -> Vec<Scorers> {
    let mut by_points: BTreeMap<u32, Vec<u16>> = BTreeMap::new();
    for hand in HANDS {
        by_points.entry(row.score(dice(counts[hand]))).or_default().push(hand as u16);
    }
    by_points.into_iter().collect()
}

fn chance(hand: &Counts) -> f64 {
    let factorial = |count: u8| (1..=u32::from(count)).product::<u32>();
    let orders = factorial(5) / hand.iter().copied().map(factorial).product::<u32>();
    f64::from(orders) / 6f64.powi(5)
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
    fn new() -> Holds {
        let decode = |code: u32| from_fn(|face| (code / 6u32.pow(face as u32) % 6) as u8);
        let mut counts: Vec<Counts> =
            (0..6u32.pow(6)).map(decode).filter(|it| size(it) <= 5).collect();
        counts.sort_by_key(order);
        let mut holds = Holds {
            larger: vec![[0; 6]; HANDS.start],
            smaller: vec![[0; 5]; HANDS.end],
            runs: Vec::new(),
            chances: counts[HANDS].iter().map(chance).collect(),
            scorers: Row::ALL.map(|row| scorers(row, &counts)),
            counts,
        };
        for hold in 0..HANDS.end {
            let counts = holds.counts[hold];
            for (place, face) in (0..6).filter(|&face| counts[face] > 0).enumerate() {
                let mut fewer = counts;
                fewer[face] -= 1;
                let smaller = holds.number(fewer);
                holds.smaller[hold][place] = smaller as u16;
                holds.larger[smaller][face] = hold as u16;
            }
            match holds.runs.last_mut() {
                Some((run, faces)) if *faces == faces_shown(&counts) => run.end += 1,
                _ => holds.runs.push((hold..hold + 1, faces_shown(&counts))),
            }
        }
        holds
    }

    fn number(&self, counts: Counts) -> usize {
        self.counts.partition_point(|other| order(other) < order(&counts))
    }

    /// The hold of these faces.
    pub(super) fn of(&self, faces: impl Iterator<Item = u8>) -> usize {
        let mut counts = [0; 6];
        faces.for_each(|face| counts[usize::from(face - 1)] += 1);
        self.number(counts)
    }

    pub(super) fn dice(&self, hand: usize) -> Dice {
        dice(self.counts[hand])
    }

    pub(super) fn scorers(&self, row: Row) -> &[Scorers] {
        &self.scorers[row as usize]
    }

    /// The hands of five ones, five twos and so on. They come first, since they show one face.
    pub(super) fn fives_alike(&self) -> impl Iterator<Item = usize> {
        (HANDS.start..HANDS.start + 6).rev()
    }

    /// From the values of the hands that are scored, to the value of a whole turn. `better` picks
    /// between two holds.
    #[inline(always)]
    pub(super) fn play_turn<const N: usize>(
        &self,
        values: &mut Values<N>,
        better: impl Fn([f64; N], [f64; N]) -> [f64; N] + Copy,
    ) -> [f64; N] {
        for _ in 0..2 {
            self.throw(values);
            self.choose(values, better);
        }
        // Four sums, so that no addition waits for the one before it.
        let mut sums = [[0.0; N]; 4];
        for (hands, chances) in
            values.0[HANDS].as_chunks::<4>().0.iter().zip(self.chances.as_chunks::<4>().0)
        {
            for part in 0..4 {
                sums[part] = plus(sums[part], times(hands[part], chances[part]));
            }
        }
        plus(plus(sums[0], sums[1]), plus(sums[2], sums[3]))
    }

    /// From the hands' values to the mean value of throwing the rest of the dice beside each hold.
    #[inline(always)]
    pub(super) fn throw<const N: usize>(&self, values: &mut Values<N>) {
        for (hold, larger) in self.larger.iter().enumerate().rev() {
            let mut pair =
                |face: usize| plus(*values.at(larger[face]), *values.at(larger[face + 1]));
            let sum = plus(plus(pair(0), pair(2)), pair(4));
            *values.at(hold as u16) = times(sum, 1.0 / 6.0);
        }
    }

    /// From the holds' values to each hand's value when its best hold is chosen.
    #[inline(always)]
    pub(super) fn choose<const N: usize>(
        &self,
        values: &mut Values<N>,
        better: impl Fn([f64; N], [f64; N]) -> [f64; N] + Copy,
    ) {
        // A loop of its own for each number of faces is unrolled, and has no branch to guess.
        for (run, faces) in &self.runs {
            match faces {
                1 => self.choose_in::<N, 1>(run, values, better),
                2 => self.choose_in::<N, 2>(run, values, better),
                3 => self.choose_in::<N, 3>(run, values, better),
                4 => self.choose_in::<N, 4>(run, values, better),
                5 => self.choose_in::<N, 5>(run, values, better),
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn choose_in<const N: usize, const FACES: usize>(
        &self,
        run: &Range<usize>,
        values: &mut Values<N>,
        better: impl Fn([f64; N], [f64; N]) -> [f64; N],
    ) {
        for (hold, smaller) in (run.start as u16..).zip(&self.smaller[run.clone()]) {
            let mut best = *values.at(hold);
            for &part in &smaller[..FACES] {
                best = better(best, *values.at(part));
            }
            *values.at(hold) = best;
        }
    }
}

#[inline(always)]
fn plus<const N: usize>(mut a: [f64; N], b: [f64; N]) -> [f64; N] {
    for lane in 0..N {
        a[lane] += b[lane];
    }
    a
}

#[inline(always)]
fn times<const N: usize>(mut values: [f64; N], factor: f64) -> [f64; N] {
    for value in &mut values {
        *value *= factor;
    }
    values
}
