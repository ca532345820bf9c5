//! What a match says about the difference in strength between two players.

use std::f64::consts::{LN_10, SQRT_2};

use serde::Serialize;

/// Standard errors on each side of a 95% interval.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;
/// Normalized Elo for each standard deviation of one game.
pub(crate) const NORMALIZED_SCALE: f64 = 800.0 / LN_10;

/// How often a player made each score, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcomes {
    /// Losses, draws and wins in independent games.
    Games([u64; 3]),
    /// Pairs of games that gave 0, ½, 1, 1½ and 2 points. Two games from one opening are not
    /// independent, so counting them singly misjudges the variance.
    Pairs([u64; 5]),
}

/// A player's lead over the opponent. Every number is finite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Strength {
    /// The estimate of the lead, in Elo; negative for the weaker player.
    pub elo: f64,
    /// The bottom of the 95% interval; none if the games set no bound.
    pub elo_low: Option<f64>,
    /// Its top; none if the games set no bound.
    pub elo_high: Option<f64>,
    /// Normalized Elo: the lead in standard deviations, which the draw rate does not distort.
    pub nelo: f64,
    /// Half the width of its 95% interval.
    pub nelo_margin: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
}

impl Strength {
    /// Half the width of the 95% interval, if it has both ends.
    pub fn elo_margin(&self) -> Option<f64> {
        Some((self.elo_high? - self.elo_low?) / 2.0)
    }
}

impl Outcomes {
    /// The estimate, once there is an outcome.
    ///
    /// Outcomes that are all the same have no variance and would claim certainty, so one best and
    /// one worst outcome are added to them.
    ///
    /// ```
    /// let strength = parlor_contest::Outcomes::Games([25, 0, 75]).strength().unwrap();
    /// assert_eq!(strength.elo.round(), 191.0);
    /// ```
    pub fn strength(self) -> Option<Strength> {
        let mut counts = self.counts();
        match counts.iter().filter(|&&count| count > 0.0).count() {
            0 => return None,
            1 => [0, counts.len() - 1].into_iter().for_each(|end| counts[end] += 1.0),
            _ => {}
        }
        let (mean, deviation) = moments(&counts);
        let error = deviation / counts.iter().sum::<f64>().sqrt();
        let bound = |score: f64| (score > 0.0 && score < 1.0).then(|| elo(score));
        let normalize = NORMALIZED_SCALE / (deviation * self.games_each().sqrt());
        Some(Strength {
            elo: elo(mean),
            elo_low: bound(mean - Z_95 * error),
            elo_high: bound(mean + Z_95 * error),
            nelo: (mean - 0.5) * normalize,
            nelo_margin: Z_95 * error * normalize,
            los: libm::erfc((0.5 - mean) / error / SQRT_2) / 2.0,
        })
    }

    pub(crate) fn counts(self) -> Vec<f64> {
        match self {
            Outcomes::Games(counts) => counts.map(|count| count as f64).into(),
            Outcomes::Pairs(counts) => counts.map(|count| count as f64).into(),
        }
    }

    pub(crate) fn games_each(self) -> f64 {
        match self {
            Outcomes::Games(_) => 1.0,
            Outcomes::Pairs(_) => 2.0,
        }
    }
}

/// The scores of `kinds` outcomes, evenly spaced from 0 to 1.
pub(crate) fn scores(kinds: usize) -> impl Iterator<Item = f64> {
    (0..kinds).map(move |kind| kind as f64 / (kinds - 1) as f64)
}

/// The mean and the standard deviation of the score.
pub(crate) fn moments(weights: &[f64]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let expect = |value: &dyn Fn(f64) -> f64| {
        scores(weights.len()).zip(weights).map(|(score, weight)| value(score) * weight).sum::<f64>()
            / total
    };
    let mean = expect(&|score| score);
    (mean, expect(&|score| (score - mean).powi(2)).sqrt())
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The running mean of a sample, such as a player's points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mean {
    count: f64,
    mean: f64,
    squares: f64,
}

impl Mean {
    /// Adds one value to the sample.
    pub fn add(&mut self, value: f64) {
        let step = value - self.mean;
        self.count += 1.0;
        self.mean += step / self.count;
        self.squares += step * (value - self.mean);
    }

    /// The mean, once there is a value.
    pub fn value(&self) -> Option<f64> {
        (self.count > 0.0).then_some(self.mean)
    }

    /// Half the width of its 95% interval, once there are two.
    pub fn margin(&self) -> Option<f64> {
        (self.count > 1.0).then(|| Z_95 * (self.squares / (self.count - 1.0) / self.count).sqrt())
    }
}
