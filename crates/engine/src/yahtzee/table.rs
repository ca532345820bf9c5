//! The points still to come from every scorecard, by backward induction.

use std::array::from_fn;
use std::sync::OnceLock;

use parlor_rules::games::yahtzee::{EXTRA_BONUS, Row, box_points};
use rayon::prelude::*;

use super::card::{self, EARNS_EXTRAS, FULL_CARD, Progress, THRESHOLD};
use super::hands::{HANDS, HOLDS, Values, greater};

/// States that differ only in their stage share a vector.
const LANES: usize = 8;
/// More than a box and both bonuses can add up to.
const GAINS: usize = 256;

type Stages = [f64; 2 * EARNS_EXTRAS];
type Lanes = [f64; LANES];

pub(crate) struct Table {
    jokers: bool,
    /// For each gain, what it is worth at once, and the factor on all that follows.
    worths: [(f64, f64); GAINS],
    /// By the set of filled rows.
    to_come: Vec<Stages>,
}

impl Table {
    /// Expected points, solved on first use.
    pub(crate) fn shared(jokers: bool) -> &'static Table {
        static TABLES: [OnceLock<Table>; 2] = [OnceLock::new(), OnceLock::new()];
        TABLES[usize::from(jokers)].get_or_init(|| Table::solve(jokers))
    }

    pub(crate) fn solve(jokers: bool) -> Table {
        Table::solve_with(jokers, from_fn(|gain| (gain as f64, 1.0)))
    }

    /// For a player to whom `x` more points are worth `(exp(boldness * x) - 1) / boldness`.
    pub(super) fn solve_bold(jokers: bool, boldness: f64) -> Table {
        let worth = |gain: usize| {
            let growth = (boldness * gain as f64).exp_m1();
            (growth / boldness, 1.0 + growth)
        };
        Table::solve_with(jokers, from_fn(worth))
    }

    fn solve_with(jokers: bool, worths: [(f64, f64); GAINS]) -> Table {
        let mut table = Table { jokers, worths, to_come: vec![[0.0; 2 * EARNS_EXTRAS]; 1 << 13] };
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
        self.to_come[0][0]
    }

    pub(super) fn to_come(&self, card: Progress) -> f64 {
        self.to_come[usize::from(card.filled)][usize::from(card.stage)]
    }

    /// The value of writing `points` in `row`: those, any bonus, and all that follows.
    #[inline(always)]
    fn after(
        &self,
        filled: u16,
        stages: &[usize; LANES],
        row: Row,
        points: u32,
        is_joker: bool,
    ) -> Lanes {
        let later = &self.to_come[usize::from(filled | row.bit())];
        let mut values = [0.0; LANES];
        for (value, &stage) in values.iter_mut().zip(stages) {
            let (gain, next) = card::write(stage, row, points, self.jokers);
            let extra = if is_joker && stage >= EARNS_EXTRAS { EXTRA_BONUS } else { 0 };
            let (at_once, factor) = self.worths[(gain + extra) as usize % GAINS];
            *value = at_once + factor * later[next % later.len()];
        }
        values
    }

    /// As [`Table::after`] for a row that leaves the stage as it is, given its value with no points.
    #[inline(always)]
    fn with_points(&self, mut values: Lanes, points: u32) -> Lanes {
        let (at_once, factor) = self.worths[points as usize % GAINS];
        for value in &mut values {
            *value = at_once + factor * *value;
        }
        values
    }

    /// Gives each hand the value of its best box.
    #[inline(always)]
    fn score_hands(&self, filled: u16, stages: &[usize; LANES], values: &mut Values<LANES>) {
        // No score is worse than a zero, so every hand starts from the best box to strike out, and
        // a row need visit only the hands that score in it.
        let open_rows = Row::ALL.into_iter().filter(|row| filled & row.bit() == 0);
        let (mut struck_out, mut least) = ([[0.0; LANES]; 13], [0.0; LANES]);
        for row in open_rows.clone() {
            let later = &self.to_come[usize::from(filled | row.bit())];
            struck_out[row as usize] = stages.map(|stage| later[stage % later.len()]);
            least = greater(least, struck_out[row as usize]);
        }
        values.0[HANDS].fill(least);
        for row in open_rows.clone() {
            for (points, hands) in HOLDS.scorers(row).iter().filter(|(points, _)| *points > 0) {
                let value = match row.is_upper() || row == Row::Yahtzee {
                    true => self.after(filled, stages, row, *points, false),
                    false => self.with_points(struck_out[row as usize], *points),
                };
                for &hand in hands {
                    *values.at(hand) = greater(*values.at(hand), value);
                }
            }
        }
        if self.jokers && filled & Row::Yahtzee.bit() != 0 {
            for (face, hand) in (1..).zip(HOLDS.fives_alike()) {
                let mut best = [0.0; LANES];
                // A joker must go in its own upper box if that is open, and most often it is.
                let own_row = Row::ALL[usize::from(face - 1)];
                for row in
                    open_rows.clone().filter(|&row| row == own_row || filled & own_row.bit() != 0)
                {
                    if let Some(points) = box_points(row, [face; 5], filled, true) {
                        best = greater(best, self.after(filled, stages, row, points, true));
                    }
                }
                values.0[hand] = best;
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
            self.score_hands(filled, &from_fn(|lane| stages[lane.min(stages.len() - 1)]), values);
            for (&stage, value) in stages.iter().zip(holds.play_turn(values, greater)) {
                solved[stage] = value;
            }
        }
        for &half in halves {
            let settled = solved[half + THRESHOLD];
            solved[half..half + first_hopeful].fill(settled);
        }
        solved
    }
}
