//! A rough chance of coming first, from the mean and the spread of each card's final total.

use std::sync::OnceLock;

use super::card::Progress;
use super::table::Table;
use super::turn::expected_total_of;

/// To a player who is this slightly bold, a card is worth its mean and `BOLDNESS / 2` times its
/// variance. So solving the game for them gives the variances.
const BOLDNESS: f64 = 1e-5;
/// A logistic curve this steep is within 0.01 of the normal distribution, with heavier tails.
const STEEPNESS: f64 = 1.702;

/// Solved on first use.
pub(super) fn bold_table(jokers: bool) -> &'static Table {
    static TABLES: [OnceLock<Table>; 2] = [OnceLock::new(), OnceLock::new()];
    TABLES[usize::from(jokers)].get_or_init(|| Table::solve_bold(jokers, BOLDNESS))
}

/// Of a final total.
#[derive(Clone, Copy)]
pub(super) struct Forecast {
    mean: f64,
    variance: f64,
}

impl Forecast {
    /// If the rest of the card is played for its mean.
    pub(super) fn of(card: Progress, jokers: bool) -> Forecast {
        let to_the_bold = (BOLDNESS * bold_table(jokers).to_come(card)).ln_1p() / BOLDNESS;
        let variance = (to_the_bold - Table::shared(jokers).to_come(card)) * 2.0 / BOLDNESS;
        // Totals are whole numbers, so not even a finished card is a sharp line.
        Forecast { mean: expected_total_of(card, jokers), variance: variance.max(0.25) }
    }

    /// Of the highest of several.
    pub(super) fn highest(all: &[Forecast]) -> Forecast {
        /// No card holds more.
        const HIGHEST_TOTAL: u32 = 1575;
        if let [only] = all {
            return *only;
        }
        let (mut mean, mut square, mut so_far) = (0.0, 0.0, 0.0);
        for total in (0..=HIGHEST_TOTAL).map(f64::from) {
            let line = Forecast { mean: total + 0.5, variance: 0.0 };
            let all_below: f64 = all.iter().map(|other| line.chance_to_beat(*other)).product();
            mean += (all_below - so_far) * total;
            square += (all_below - so_far) * total * total;
            so_far = all_below;
        }
        Forecast { mean, variance: square - mean * mean }
    }

    pub(super) fn chance_to_beat(self, other: Forecast) -> f64 {
        let lead = (self.mean - other.mean) / (self.variance + other.variance).sqrt();
        1.0 / (1.0 + (-STEEPNESS * lead).exp())
    }
}

#[cfg(test)]
mod tests {
    use parlor_rules::games::yahtzee::Row;

    use super::super::card::FULL_CARD;
    use super::*;

    #[test]
    fn a_last_box_has_the_variance_that_its_known_odds_give() {
        // The chance of five alike in three throws.
        let odds = 2_783_176.0 / 60_466_176.0;
        let card = Progress { filled: FULL_CARD ^ Row::Yahtzee.bit(), stage: 63, total: 200 };
        let Forecast { mean, variance } = Forecast::of(card, false);
        assert!((mean - (200.0 + 50.0 * odds)).abs() < 1e-9, "{mean}");
        assert!((variance - 2500.0 * odds * (1.0 - odds)).abs() < 0.1, "{variance}");
    }
}
