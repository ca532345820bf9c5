//! The generalized sequential probability ratio test, which plays until the games tell two
//! hypotheses apart.

use serde::Serialize;

use crate::strength::{NORMALIZED_SCALE, Outcomes, moments, scores};

/// The chance of accepting either hypothesis when the other is true.
const ERROR_RATE: f64 = 0.05;
/// Stands for a count of 0, so that no outcome is impossible.
const UNSEEN: f64 = 1e-3;
const BISECTIONS: usize = 100;
const REFINEMENTS: usize = 20;

/// The scale on which hypotheses are stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EloModel {
    /// Ordinary Elo, a function of the mean score.
    Logistic,
    /// The lead in standard deviations, so that a test's length does not depend on the draw rate.
    Normalized,
    /// BayesElo, which models draws. It has no form for pairs, where it acts as `Logistic`.
    Bayesian,
}

/// A test of "the lead is `elo0`" against "the lead is `elo1`".
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    model: EloModel,
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// The lead is no more than `elo0`.
    H0,
    /// The lead is at least `elo1`.
    H1,
}

/// Why there can be no such test.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("ELO0 must be less than ELO1, and both between -{0} and {0}")]
pub struct SprtError(f64);

impl Sprt {
    /// A test of a lead of at most `elo0` against one of at least `elo1`, which must be greater.
    pub fn new(elo0: f64, elo1: f64, model: EloModel) -> Result<Sprt, SprtError> {
        // Further out, the fit of a normalized hypothesis need not converge.
        let most = if model == EloModel::Normalized { 100.0 } else { 1000.0 };
        let is_sound = -most <= elo0 && elo0 < elo1 && elo1 <= most;
        is_sound.then_some(Sprt { elo0, elo1, model }).ok_or(SprtError(most))
    }

    /// `elo0` and `elo1`.
    pub fn hypotheses(&self) -> [f64; 2] {
        [self.elo0, self.elo1]
    }

    /// The test ends when the ratio is this far from 0.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// What a log-likelihood ratio decides, if anything.
    pub fn decide(llr: f64) -> Option<Hypothesis> {
        let leaning = if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 };
        (llr.abs() >= Sprt::bound()).then_some(leaning)
    }

    /// The log-likelihood ratio of `elo1` to `elo0`.
    pub fn llr(&self, outcomes: Outcomes) -> f64 {
        let counts: Vec<f64> = outcomes.counts().iter().map(|count| count.max(UNSEEN)).collect();
        let total: f64 = counts.iter().sum();
        let seen: Vec<f64> = counts.iter().map(|count| count / total).collect();
        let [null, other] = self.hypotheses().map(|elo| match (self.model, &seen[..]) {
            (EloModel::Normalized, _) => {
                with_lead(&seen, elo / NORMALIZED_SCALE * outcomes.games_each().sqrt())
            }
            (EloModel::Bayesian, &[losses, _, wins]) => {
                let draw_elo = 200.0 * ((1.0 / losses - 1.0) * (1.0 / wins - 1.0)).log10();
                with_mean(&seen, (1.0 + logistic(elo - draw_elo) - logistic(-elo - draw_elo)) / 2.0)
            }
            _ => with_mean(&seen, logistic(elo)),
        });
        (0..counts.len()).map(|kind| counts[kind] * (other[kind] / null[kind]).ln()).sum()
    }
}

fn logistic(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// The likeliest distribution with this mean score.
fn with_mean(seen: &[f64], mean: f64) -> Vec<f64> {
    tilt(seen, |score| score - mean)
}

/// The likeliest distribution whose mean is `lead` standard deviations above a half. That
/// constraint is not linear, so it is linearized about each fit to make the next.
fn with_lead(seen: &[f64], lead: f64) -> Vec<f64> {
    (0..REFINEMENTS).fold(vec![1.0; seen.len()], |fit, _| {
        let (mean, deviation) = moments(&fit);
        tilt(seen, |score| {
            score - 0.5 - lead * deviation * (1.0 + ((score - mean) / deviation).powi(2)) / 2.0
        })
    })
}

/// The likeliest distribution under which `excess` averages 0. By Lagrange's method it is
/// `seen / (1 + multiplier * excess)`, and the average falls as the multiplier rises.
fn tilt(seen: &[f64], excess: impl Fn(f64) -> f64) -> Vec<f64> {
    let excesses: Vec<f64> = scores(seen.len()).map(excess).collect();
    let tilted = |multiplier: f64| {
        seen.iter().zip(&excesses).map(move |(share, excess)| share / (1.0 + multiplier * excess))
    };
    let mut low = -1.0 / excesses.iter().copied().fold(f64::EPSILON, f64::max);
    let mut high = -1.0 / excesses.iter().copied().fold(-f64::EPSILON, f64::min);
    for _ in 0..BISECTIONS {
        let middle = (low + high) / 2.0;
        let average: f64 =
            tilted(middle).zip(&excesses).map(|(share, excess)| share * excess).sum();
        *(if average > 0.0 { &mut low } else { &mut high }) = middle;
    }
    tilted((low + high) / 2.0).collect()
}
