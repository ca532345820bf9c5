//! The points still to come from every scorecard, by backward induction.

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use parlor_rules::games::yahtzee::{BONUS_THRESHOLD, EXTRA_BONUS, Row, UPPER_BONUS, box_points};
use rayon::prelude::*;

use super::hands::{HANDS, HOLDS, Values, greater};

const FULL_CARD: u16 = (1 << 13) - 1;
const THRESHOLD: usize = BONUS_THRESHOLD as usize;
/// Added to a stage when the Yahtzee box holds 50, with jokers.
const EARNS_EXTRAS: usize = 64;
/// States that differ only in their stage share a vector.
const LANES: usize = 8;

/// All that matters of a card but its open boxes: the upper sum, capped, and [`EARNS_EXTRAS`].
pub(super) fn stage(upper: u32, earns_extras: bool) -> usize {
    (upper as usize).min(THRESHOLD) + if earns_extras { EARNS_EXTRAS } else { 0 }
}

type Stages = [f64; 2 * EARNS_EXTRAS];

/// What each hand scores in each row, without a joker.
static POINTS: LazyLock<[Vec<u8>; 13]> = LazyLock::new(|| {
    Row::ALL.map(|row| HANDS.map(|hand| row.score(HOLDS.dice(hand)) as u8).collect())
});

pub(crate) struct Table {
    jokers: bool,
    /// By the set of filled rows.
    to_come: Vec<Stages>,
}

impl Table {
    /// Solved on first use.
    pub(crate) fn shared(jokers: bool) -> &'static Table {
        static TABLES: [OnceLock<Table>; 2] = [OnceLock::new(), OnceLock::new()];
        TABLES[usize::from(jokers)].get_or_init(|| Table::solve(jokers))
    }

    pub(crate) fn solve(jokers: bool) -> Table {
        let mut table = Table { jokers, to_come: vec![[0.0; 2 * EARNS_EXTRAS]; 1 << 13] };
        for boxes in (0..13).rev() {
            let cards: Vec<u16> =
                (0..FULL_CARD).filter(|filled| filled.count_ones() == boxes).collect();
            let solve =
                |values: &mut Box<Values<LANES>>, &filled: &u16| table.solve_card(filled, values);
            let solved: Vec<Stages> = cards.par_iter().map_init(Values::new, solve).collect();
            for (filled, stages) in cards.into_iter().zip(solved) {
                table.to_come[usize::from(filled)] = stages;
            }
        }
        table
    }

    pub(crate) fn expected_score(&self) -> f64 {
        self.to_come(0, 0)
    }

    pub(super) fn to_come(&self, filled: u16, stage: usize) -> f64 {
        self.to_come[usize::from(filled)][stage]
    }

    /// The value of writing `points` in `row`: those, any upper bonus, and all that follows.
    #[inline(always)]
    fn after(&self, filled: u16, stage: usize, row: Row, points: u32) -> f64 {
        let (upper, extras) = (stage % EARNS_EXTRAS, stage >= EARNS_EXTRAS);
        let sum = upper as u32 + if row.is_upper() { points } else { 0 };
        let bonus = if upper < THRESHOLD && sum >= BONUS_THRESHOLD { UPPER_BONUS } else { 0 };
        let extras = extras || self.jokers && row == Row::Yahtzee && points > 0;
        f64::from(points + bonus) + self.to_come(filled | row.bit(), self::stage(sum, extras))
    }

    /// The value of scoring a hand in a row, if it may go there.
    pub(super) fn score(&self, filled: u16, stage: usize, hand: usize, row: Row) -> Option<f64> {
        let points = box_points(row, HOLDS.dice(hand), filled, self.jokers)?;
        let is_extra = stage >= EARNS_EXTRAS && HOLDS.counts[hand].contains(&5);
        Some(
            self.after(filled, stage, row, points)
                + f64::from(if is_extra { EXTRA_BONUS } else { 0 }),
        )
    }

    /// Gives each hand the value of its best box.
    #[inline(always)]
    pub(super) fn score_hands<const N: usize>(
        &self,
        filled: u16,
        stages: [usize; N],
        values: &mut Values<N>,
    ) {
        let hands = &mut values.0[HANDS];
        hands.fill([0.0; N]);
        let after = |row, points| -> [f64; N] {
            from_fn(|lane| self.after(filled, stages[lane], row, points))
        };
        for row in Row::ALL.into_iter().filter(|row| filled & row.bit() == 0) {
            let scored = hands.iter_mut().zip(&POINTS[row as usize]);
            if row.is_upper() || row == Row::Yahtzee {
                let mut by_points = [[0.0; N]; 64];
                let (step, most) = if row.is_upper() { (row as u32 + 1, 5) } else { (50, 1) };
                for points in (0..=most).map(|count| count * step) {
                    by_points[points as usize] = after(row, points);
                }
                for (value, &points) in scored {
                    *value = greater(*value, by_points[usize::from(points) % 64]);
                }
            } else {
                let later = after(row, 0);
                for (value, &points) in scored {
                    let mut total = later;
                    total.iter_mut().for_each(|total| *total += f64::from(points));
                    *value = greater(*value, total);
                }
            }
        }
        if self.jokers && filled & Row::Yahtzee.bit() != 0 {
            let extra = stages
                .map(|stage| if stage >= EARNS_EXTRAS { f64::from(EXTRA_BONUS) } else { 0.0 });
            for face in 1..=6 {
                let boxes = Row::ALL
                    .into_iter()
                    .filter_map(|row| Some((row, box_points(row, [face; 5], filled, true)?)));
                let best =
                    boxes.fold([0.0; N], |best, (row, points)| greater(best, after(row, points)));
                values.0[HOLDS.of([face; 5].into_iter())] =
                    from_fn(|lane| best[lane] + extra[lane]);
            }
        }
    }

    fn solve_card(&self, filled: u16, values: &mut Values<LANES>) -> Stages {
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code, reason = "vector instructions")]
        {
            #[target_feature(enable = "avx512f")]
            fn with_avx512(table: &Table, filled: u16, values: &mut Values<LANES>) -> Stages {
                table.solve_card_portably(filled, values)
            }
            #[target_feature(enable = "avx2")]
            fn with_avx2(table: &Table, filled: u16, values: &mut Values<LANES>) -> Stages {
                table.solve_card_portably(filled, values)
            }
            if is_x86_feature_detected!("avx512f") {
                // SAFETY: the processor has just been found to have this feature.
                return unsafe { with_avx512(self, filled, values) };
            } else if crate::cpu::has_avx2() {
                // SAFETY: as above.
                return unsafe { with_avx2(self, filled, values) };
            }
        }
        self.solve_card_portably(filled, values)
    }

    #[inline(always)]
    fn solve_card_portably(&self, filled: u16, values: &mut Values<LANES>) -> Stages {
        // Once the bonus is won or out of reach the upper sum no longer matters, so all such sums
        // are solved once, as the threshold.
        let (mut sums, mut in_reach) = (1u128, 0);
        for face in 1..=6 {
            if filled >> (face - 1) & 1 == 1 {
                sums = (0..=5).fold(0, |all, count| all | sums << (count * face));
            } else {
                in_reach += 5 * face;
            }
        }
        let first_hopeful = THRESHOLD.saturating_sub(in_reach);
        let uppers = (first_hopeful..=THRESHOLD)
            .filter(|&upper| upper == THRESHOLD || sums >> upper & 1 == 1);
        let halves: &[usize] =
            if self.jokers && filled & Row::Yahtzee.bit() != 0 { &[0, EARNS_EXTRAS] } else { &[0] };
        let wanted: Vec<usize> =
            halves.iter().flat_map(|half| uppers.clone().map(move |upper| half + upper)).collect();
        let (holds, mut solved) = (&*HOLDS, [0.0; 2 * EARNS_EXTRAS]);
        for stages in wanted.chunks(LANES) {
            self.score_hands(filled, from_fn(|lane| stages[lane.min(stages.len() - 1)]), values);
            for _ in 0..2 {
                holds.throw(values);
                holds.choose(values);
            }
            holds.throw(values);
            stages.iter().zip(values.0[0]).for_each(|(&stage, value)| solved[stage] = value);
        }
        for &half in halves {
            let settled = solved[half + THRESHOLD];
            solved[half..half + first_hopeful].fill(settled);
        }
        solved
    }
}
