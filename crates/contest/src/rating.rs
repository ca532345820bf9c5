//! Glicko-2 ratings.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};
use utoipa::ToSchema;

/// About a dozen games against settled opponents bring a new player below this.
const PROVISIONAL_DEVIATION: f64 = 110.0;

/// Uncapped, the volatility of two even players feeds on itself, and after some 200,000 games
/// their ratings run off to any size.
const HIGHEST_VOLATILITY: f64 = 0.1;
/// Nobody is less known than a new player.
const HIGHEST_DEVIATION: f64 = 350.0;
const LOWEST_RATING: f64 = 400.0;
const HIGHEST_RATING: f64 = 4000.0;

/// Rating points in one unit of Glicko-2's own scale, in which volatility is measured.
const SCALE: f64 = 173.7178;

/// A player's strength at one ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Rating {
    /// The estimate; a new player has 1500.
    pub rating: f64,
    /// Its standard deviation; a new player has 350.
    pub deviation: f64,
    /// How erratic the results have been.
    pub volatility: f64,
}

impl Default for Rating {
    fn default() -> Rating {
        Rating::from_glicko(Glicko2Rating::new())
    }
}

impl Rating {
    /// So long without a game counts as one period with none. It takes a deviation of 60 back to
    /// provisional in about a year.
    pub const IDLE_PERIOD: Duration = Duration::from_hours(5 * 24);

    /// The rating after games that count as played at once, each scored 1 for a win, 0.5 for a draw
    /// and 0 for a loss. With none, only the deviation grows.
    #[must_use]
    pub fn after_period(self, games: &[(Rating, f64)]) -> Rating {
        let games: Vec<_> =
            games.iter().map(|&(opponent, score)| (opponent.glicko(), outcome(score))).collect();
        let after = glicko2_rating_period(&self.glicko(), &games, &Glicko2Config::new());
        Rating::from_glicko(after).capped()
    }

    /// The rating after so long without a game: the same, but less certain.
    #[must_use]
    pub fn after_idling(self, idle: Duration) -> Rating {
        let rating = self.capped();
        let periods = idle.as_secs() / Rating::IDLE_PERIOD.as_secs();
        if periods == 0 {
            return rating;
        }
        let growth = periods as f64 * (rating.volatility * SCALE).powi(2);
        let deviation = (rating.deviation.powi(2) + growth).sqrt();
        Rating { deviation, ..rating }.capped()
    }

    /// How long it can go without a game before it is provisional.
    pub fn settled_for(&self) -> Duration {
        if self.is_provisional() {
            return Duration::ZERO;
        }
        let room = PROVISIONAL_DEVIATION.powi(2) - self.deviation.powi(2);
        let periods = room / (self.capped().volatility * SCALE).powi(2);
        Rating::IDLE_PERIOD.saturating_mul((periods as u32).saturating_add(1))
    }

    /// Whether too few games stand behind it for it to be trusted.
    pub fn is_provisional(&self) -> bool {
        self.deviation > PROVISIONAL_DEVIATION
    }

    fn capped(self) -> Rating {
        Rating {
            rating: self.rating.clamp(LOWEST_RATING, HIGHEST_RATING),
            deviation: self.deviation.min(HIGHEST_DEVIATION),
            volatility: self.volatility.min(HIGHEST_VOLATILITY),
        }
    }

    fn glicko(self) -> Glicko2Rating {
        let Rating { rating, deviation, volatility } = self.capped();
        (rating, deviation, volatility).into()
    }

    fn from_glicko(Glicko2Rating { rating, deviation, volatility }: Glicko2Rating) -> Rating {
        Rating { rating, deviation, volatility }
    }
}

fn outcome(score: f64) -> Outcomes {
    if score > 0.5 {
        Outcomes::WIN
    } else if score < 0.5 {
        Outcomes::LOSS
    } else {
        Outcomes::DRAW
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn rated(rating: f64, deviation: f64) -> Rating {
        Rating { rating, deviation, volatility: 0.06 }
    }

    #[test]
    fn agrees_with_glickmans_worked_example() {
        let games =
            [(rated(1400.0, 30.0), 1.0), (rated(1550.0, 100.0), 0.0), (rated(1700.0, 300.0), 0.0)];
        let after = rated(1500.0, 200.0).after_period(&games);
        assert!((after.rating - 1464.05067).abs() < 1e-4, "{after:?}");
        assert!((after.deviation - 151.51652).abs() < 1e-4, "{after:?}");
        assert!((after.volatility - 0.05999598).abs() < 1e-7, "{after:?}");
        assert!((rated(1500.0, 200.0).after_period(&[]).deviation - 200.27142).abs() < 1e-4);
    }

    #[test]
    fn equal_players_trade_equal_points() {
        let new = Rating::default();
        let [won, drew, lost] =
            [1.0, 0.5, 0.0].map(|score| new.after_period(&[(new, score)]).rating);
        assert!(won > 1600.0);
        assert_eq!(drew, 1500.0);
        assert!((won + lost - 3000.0).abs() < 1e-9);
    }

    #[test]
    fn two_even_players_stay_even_for_half_a_million_games() {
        let mut rng = StdRng::seed_from_u64(1);
        let mut one = Rating::default();
        let mut other = Rating::default();
        for game in 0..500_000 {
            let score = f64::from(rng.random_bool(0.5));
            (one, other) =
                (one.after_period(&[(other, score)]), other.after_period(&[(one, 1.0 - score)]));
            let is_sound = (one.rating - 1500.0).abs() < 500.0 && one.volatility <= 0.1;
            assert!(is_sound, "{one:?} after {game} games");
        }
    }

    #[test]
    fn a_rating_that_had_run_off_is_brought_back() {
        let wild = Rating { rating: 1.2e16, deviation: 1e9, volatility: 300.0 };
        let capped = Rating { rating: 4000.0, deviation: 350.0, volatility: 0.1 };
        assert_eq!(wild.after_idling(Duration::ZERO), capped);
        assert!(Rating::default().after_period(&[(wild, 1.0)]).rating < 4000.0);
    }

    #[test]
    fn idle_time_counts_as_whole_periods_with_no_game() {
        let settled = rated(1700.0, 60.0);
        let day = Duration::from_hours(24);
        assert_eq!(settled.after_idling(4 * day), settled);
        let by_periods = settled.after_period(&[]).after_period(&[]);
        assert!((settled.after_idling(11 * day).deviation - by_periods.deviation).abs() < 1e-9);
        assert_eq!(settled.settled_for(), 395 * day);
        assert!(!settled.after_idling(394 * day).is_provisional());
        assert!(settled.after_idling(395 * day).is_provisional());
        assert_eq!(settled.after_idling(Duration::MAX), rated(1700.0, 350.0));
    }

    #[test]
    fn a_rating_settles_after_about_a_dozen_games() {
        let after = |games| {
            (0..games)
                .fold(Rating::default(), |own, _| own.after_period(&[(rated(1500.0, 60.0), 0.5)]))
        };
        assert!(after(8).is_provisional());
        assert!(!after(12).is_provisional());
    }
}
