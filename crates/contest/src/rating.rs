//! Glicko-2 ratings.

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};
use utoipa::ToSchema;

/// About a dozen games against settled opponents bring a new player below this.
const PROVISIONAL_DEVIATION: f64 = 110.0;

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
    /// The rating after games that count as played at once, each scored 1 for a win, 0.5 for a draw
    /// and 0 for a loss. With none, only the deviation grows.
    #[must_use]
    pub fn after_period(self, games: &[(Rating, f64)]) -> Rating {
        let games: Vec<_> =
            games.iter().map(|&(opponent, score)| (opponent.glicko(), outcome(score))).collect();
        Rating::from_glicko(glicko2_rating_period(&self.glicko(), &games, &Glicko2Config::new()))
    }

    /// Whether too few games stand behind it for it to be trusted.
    pub fn is_provisional(&self) -> bool {
        self.deviation > PROVISIONAL_DEVIATION
    }

    fn glicko(self) -> Glicko2Rating {
        (self.rating, self.deviation, self.volatility).into()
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
    fn a_rating_settles_after_about_a_dozen_games() {
        let after = |games| {
            (0..games)
                .fold(Rating::default(), |own, _| own.after_period(&[(rated(1500.0, 60.0), 0.5)]))
        };
        assert!(after(8).is_provisional());
        assert!(!after(12).is_provisional());
    }
}
