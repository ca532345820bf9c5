//! Ratings fitted to a whole set of games at once, by the Bradley-Terry model.
//!
//! Unlike running ratings, they do not depend on the order of the games.

use std::f64::consts::LN_10;

use serde::Serialize;

use crate::strength::Z_95;

const AVERAGE: f64 = 1500.0;
/// Elo for each unit of log odds.
const SCALE: f64 = 400.0 / LN_10;
/// Everyone is given one draw with an average player, so that a perfect score has a finite rating.
const PRIOR_GAMES: f64 = 1.0;
const MOST_SWEEPS: usize = 2000;
const SETTLED: f64 = 1e-7;

/// Some games between two players.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Encounter {
    /// Their indexes.
    pub players: [usize; 2],
    /// Their points: 1 for a win and a half for a draw.
    pub points: [f64; 2],
}

impl Encounter {
    /// Games in which these players took these points.
    pub fn new(players: [usize; 2], points: [f64; 2]) -> Encounter {
        Encounter { players, points }
    }
}

/// A player's rating on the Elo scale.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FittedRating {
    /// The most likely value.
    pub rating: f64,
    /// Half the width of its 95% interval, if the opponents' ratings are right.
    pub margin: f64,
}

/// One player's side of an encounter.
#[derive(Clone, Copy)]
struct Score {
    opponent: usize,
    points: f64,
    games: f64,
}

/// The rating of each of `players` who has a game. The `anchors` average 1500, or with none, everyone does.
pub fn fit_ratings(
    players: usize,
    encounters: &[Encounter],
    anchors: &[usize],
) -> Vec<Option<FittedRating>> {
    let scores = scores_by_player(players, encounters);
    let rated: Vec<usize> = (0..players).filter(|&player| !scores[player].is_empty()).collect();
    let mut strengths = vec![0.0; players];
    for _ in 0..MOST_SWEEPS {
        if sweep(&mut strengths, &scores, &rated) < SETTLED {
            break;
        }
    }

    let anchors: Vec<usize> =
        rated.iter().copied().filter(|player| anchors.contains(player)).collect();
    let centred = if anchors.is_empty() { &rated } else { &anchors };
    let centre =
        centred.iter().map(|&player| strengths[player]).sum::<f64>() / centred.len() as f64;
    let rating = |player: usize| FittedRating {
        rating: AVERAGE + SCALE * (strengths[player] - centre),
        margin: Z_95 * SCALE / Slope::of(player, &strengths, &scores[player]).information.sqrt(),
    };
    (0..players).map(|player| (!scores[player].is_empty()).then(|| rating(player))).collect()
}

fn scores_by_player(players: usize, encounters: &[Encounter]) -> Vec<Vec<Score>> {
    let mut scores = vec![Vec::new(); players];
    for &Encounter { players: [one, other], points } in encounters {
        let games = points[0] + points[1];
        if one < players && other < players && games > 0.0 {
            scores[one].push(Score { opponent: other, points: points[0], games });
            scores[other].push(Score { opponent: one, points: points[1], games });
        }
    }
    scores
}

/// Takes a Newton step for each player in turn, and returns the longest.
fn sweep(strengths: &mut [f64], scores: &[Vec<Score>], rated: &[usize]) -> f64 {
    let mut longest = 0.0_f64;
    for &player in rated {
        let step = Slope::of(player, strengths, &scores[player]).step();
        strengths[player] += step;
        longest = longest.max(step.abs());
    }
    // Only the prior holds the field as a whole, and single steps would take long to follow it.
    let mut field = Slope::default();
    rated.iter().for_each(|&player| field.add_prior(strengths[player]));
    rated.iter().for_each(|&player| strengths[player] += field.step());
    longest
}

/// The first and second derivatives of the log likelihood, the second without its sign.
#[derive(Default)]
struct Slope {
    surplus: f64,
    information: f64,
}

impl Slope {
    fn of(player: usize, strengths: &[f64], scores: &[Score]) -> Slope {
        let mut slope = Slope::default();
        slope.add_prior(strengths[player]);
        for score in scores {
            slope.add(strengths[player] - strengths[score.opponent], score.points, score.games);
        }
        slope
    }

    fn add_prior(&mut self, strength: f64) {
        self.add(strength, PRIOR_GAMES / 2.0, PRIOR_GAMES);
    }

    fn add(&mut self, lead: f64, points: f64, games: f64) {
        let expected = 1.0 / (1.0 + (-lead).exp());
        self.surplus += points - games * expected;
        self.information += games * expected * (1.0 - expected);
    }

    /// Bounded, since a full step overshoots where the curve is flat.
    fn step(&self) -> f64 {
        (self.surplus / self.information).clamp(-1.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn three_points_in_four_are_191_elo_and_an_anchor_stays_put() {
        let ratings = fit_ratings(3, &[Encounter::new([0, 1], [75_000.0, 25_000.0])], &[1]);
        assert_eq!(ratings[0].unwrap().rating.round(), 1691.0);
        assert_eq!(ratings[1].unwrap().rating, 1500.0);
        assert_eq!(ratings[2], None);
    }

    #[test]
    fn a_perfect_score_has_a_finite_rating_and_a_wide_interval() {
        let winner = fit_ratings(2, &[Encounter::new([0, 1], [10.0, 0.0])], &[])[0].unwrap();
        assert!((1600.0..2000.0).contains(&winner.rating) && winner.margin > 300.0, "{winner:?}");
    }

    #[test]
    fn the_intervals_hold_the_true_ratings_about_95_times_in_100() {
        let mut rng = StdRng::seed_from_u64(1);
        let truth: Vec<f64> = (0..201).map(|player| 1200.0 + 3.0 * f64::from(player)).collect();
        let mut encounters = Vec::new();
        for one in 0..truth.len() {
            for other in 0..one {
                let chance = 1.0 / (1.0 + 10_f64.powf((truth[other] - truth[one]) / 400.0));
                let won = f64::from(rng.random_bool(chance));
                encounters.push(Encounter::new([one, other], [won, 1.0 - won]));
            }
        }
        let fitted = fit_ratings(truth.len(), &encounters, &[]).into_iter().flatten();
        let held =
            fitted.zip(&truth).filter(|(fit, truth)| (fit.rating - *truth).abs() < fit.margin);
        assert!((183..=198).contains(&held.count()));
    }
}
