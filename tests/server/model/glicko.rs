//! Glicko-2, in the steps and letters of Glickman's "Example of the Glicko-2 system".

use std::collections::HashMap;
use std::f64::consts::PI;

use crate::support::User;

const SCALE: f64 = 173.7178;
const TAU: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating {
    pub(crate) rating: f64,
    pub(crate) deviation: f64,
    pub(crate) volatility: f64,
}

impl Rating {
    pub(crate) const NEW: Rating = Rating { rating: 1500.0, deviation: 350.0, volatility: 0.06 };

    pub(crate) fn is_provisional(self) -> bool {
        self.deviation > 110.0
    }

    /// After a period of one game, whose score is 1, a half or 0.
    pub(crate) fn after(self, opponent: Rating, score: f64) -> Rating {
        self.after_period(&[(opponent, score)])
    }

    pub(crate) fn after_idle_periods(self, periods: u32) -> Rating {
        let growth = f64::from(periods).sqrt() * self.volatility * SCALE;
        Rating { deviation: self.deviation.hypot(growth).min(350.0), ..self }
    }

    fn after_period(self, games: &[(Rating, f64)]) -> Rating {
        let phi = self.deviation / SCALE;
        let (mut information, mut surprise) = (0.0, 0.0);
        for (opponent, score) in games {
            let g = 1.0 / (1.0 + 3.0 * (opponent.deviation / SCALE / PI).powi(2)).sqrt();
            let expected = 1.0 / (1.0 + (-g * (self.rating - opponent.rating) / SCALE).exp());
            information += g * g * expected * (1.0 - expected);
            surprise += g * (score - expected);
        }
        let v = 1.0 / information;
        let sigma = new_volatility(self.volatility, phi, v, v * surprise);
        let new_phi = 1.0 / (1.0 / (phi * phi + sigma * sigma) + information).sqrt();
        Rating {
            rating: (self.rating + SCALE * new_phi * new_phi * surprise).clamp(400.0, 4000.0),
            deviation: (SCALE * new_phi).min(350.0),
            volatility: sigma.min(0.1),
        }
    }
}

/// Step 5, with the root found by bisection.
fn new_volatility(sigma: f64, phi: f64, v: f64, delta: f64) -> f64 {
    let a = (sigma * sigma).ln();
    let f = |x: f64| {
        let spread = phi * phi + v + x.exp();
        x.exp() * (delta * delta - spread) / (2.0 * spread * spread) - (x - a) / (TAU * TAU)
    };
    let (mut low, mut high) = (a - 2.0, a + 2.0);
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        if f(middle) > 0.0 { low = middle } else { high = middle }
    }
    (low / 2.0).exp()
}

/// Each player's rating after each of their games, by their id.
#[derive(Default)]
pub(crate) struct Ladder(HashMap<String, Vec<Rating>>);

impl Ladder {
    /// Each game is its winner and its loser.
    pub(crate) fn of_wins(games: &[(&User, &User)]) -> Ladder {
        let mut ladder = Ladder::default();
        for (winner, loser) in games {
            ladder.rate(&winner.id, &loser.id, 1.0);
        }
        ladder
    }

    /// `score` is the first player's.
    pub(crate) fn rate(&mut self, first: &str, second: &str, score: f64) {
        let latest = |player| self.history(player).last().copied().unwrap_or(Rating::NEW);
        let (one, other) = (latest(first), latest(second));
        self.0.entry(first.into()).or_default().push(one.after(other, score));
        self.0.entry(second.into()).or_default().push(other.after(one, 1.0 - score));
    }

    pub(crate) fn history(&self, player: &str) -> &[Rating] {
        self.0.get(player).map_or(&[], Vec::as_slice)
    }
}

#[test]
fn the_oracle_gives_the_figures_of_glickmans_example() {
    let player = |rating, deviation| Rating { rating, deviation, volatility: 0.06 };
    let games =
        [(player(1400.0, 30.0), 1.0), (player(1550.0, 100.0), 0.0), (player(1700.0, 300.0), 0.0)];

    let after = player(1500.0, 200.0).after_period(&games);

    assert!((after.rating - 1464.06).abs() < 0.01, "{after:?}");
    assert!((after.deviation - 151.52).abs() < 0.01, "{after:?}");
    assert!((after.volatility - 0.05999).abs() < 0.00001, "{after:?}");
}
