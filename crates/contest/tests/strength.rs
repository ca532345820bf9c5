//! The expected values are those of fastchess's unit tests, recomputed to more digits.

use parlor_contest::EloModel::{Bayesian, Logistic, Normalized};
use parlor_contest::Outcomes::{Games, Pairs};
use parlor_contest::{Hypothesis, Mean, Outcomes, Sprt};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

fn games(wins: u64, losses: u64, draws: u64) -> Outcomes {
    Games([losses, draws, wins])
}

#[test]
fn elo_normalized_elo_and_superiority_match_the_vectors() {
    let vectors = [
        (games(76, 89, 123), [-15.69, 30.46, -20.76, 40.13, 15.53]),
        (games(136, 96, 111), [40.70, 30.43, 49.77, 36.77, 99.60]),
        (games(34, 356, 0), [-407.99, 63.16, -508.44, 34.48, 0.00]),
        (Pairs([34, 54, 63, 64, 75]), [55.58, 27.65, 57.94, 28.28, 100.00]),
        (Pairs([332, 433, 498, 333, 334]), [-8.64, 10.33, -9.17, 10.96, 5.05]),
        (Pairs([7895, 8757, 5685, 568, 9999]), [-21.04, 2.95, -19.01, 2.65, 0.00]),
    ];
    for (outcomes, expected) in vectors {
        let it = outcomes.strength().unwrap();
        let found = [it.elo, it.elo_margin().unwrap(), it.nelo, it.nelo_margin, 100.0 * it.los];
        let is_close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.0051);
        assert!(is_close, "{outcomes:?} gives {found:?}");
    }
}

#[test]
fn log_likelihood_ratios_match_the_vectors() {
    let vectors = [
        (games(36433, 36027, 68692), Normalized, 0.0, 2.0, 0.9233),
        (games(10871, 10650, 20431), Normalized, -1.75, 0.25, 2.2975),
        (games(4250, 0, 0), Normalized, 0.0, 10.0, 120.5483),
        (games(21404, 21184, 40708), Logistic, 0.5, 2.5, -1.5719),
        (games(57433, 57030, 106593), Logistic, 0.0, 2.0, -2.5930),
        (games(68965, 68526, 128429), Bayesian, 0.0, 2.0, -1.2622),
        (games(21629, 21484, 41111), Bayesian, 0.5, 2.5, -1.1306),
        (Pairs([365, 16618, 36229, 16974, 390]), Normalized, 0.0, 2.0, 2.2504),
        (Pairs([127, 4883, 10712, 5150, 104]), Normalized, -1.75, 0.25, 3.0102),
        (Pairs([0, 0, 0, 0, 5550]), Normalized, 0.0, 5.0, 111.7976),
        (Pairs([223, 9863, 21279, 10037, 246]), Logistic, 0.5, 2.5, -3.0741),
        (Pairs([871, 26175, 55983, 26678, 821]), Logistic, 0.0, 2.0, -4.9787),
    ];
    for (outcomes, model, elo0, elo1, expected) in vectors {
        let llr = Sprt::new(elo0, elo1, model).unwrap().llr(outcomes);
        assert!((llr - expected).abs() < 1e-4, "{outcomes:?} gives {llr}");
    }
    assert!((Sprt::bound() - 2.944).abs() < 1e-3);
}

#[test]
fn no_score_gives_a_number_that_is_not_finite() {
    let tests = [
        Sprt::new(-1000.0, 1000.0, Logistic),
        Sprt::new(-100.0, 100.0, Normalized),
        Sprt::new(0.0, 5.0, Normalized),
    ];
    for code in 1..3_usize.pow(5) {
        let count = |kind| [0, 1, 100_000][code / 3_usize.pow(kind) % 3];
        let outcomes = Pairs([0, 1, 2, 3, 4].map(count));
        let it = outcomes.strength().unwrap();
        let mut numbers = vec![it.elo, it.nelo, it.nelo_margin, it.los];
        numbers.extend(it.elo_low.into_iter().chain(it.elo_high));
        numbers.extend(tests.map(|test| test.unwrap().llr(outcomes)));
        assert!(numbers.iter().all(|number| number.is_finite()), "{outcomes:?}: {numbers:?}");
    }
    assert_eq!(Pairs([0; 5]).strength(), None);
}

#[test]
fn a_clean_sweep_has_a_lower_bound_and_no_upper_one() {
    let strength = Pairs([0, 0, 0, 0, 50]).strength().unwrap();
    assert_eq!((strength.elo_low.map(f64::round), strength.elo_high), (Some(489.0), None));
}

#[test]
fn a_test_errs_about_as_often_as_it_promises() {
    let (test, mut rng) = (Sprt::new(0.0, 100.0, Logistic).unwrap(), StdRng::seed_from_u64(1));
    let mut run = || {
        let mut pairs = [0; 5];
        loop {
            pairs[rng.random_range(0..3) + rng.random_range(0..3)] += 1;
            if let Some(accepted) = Sprt::decide(test.llr(Pairs(pairs))) {
                return accepted;
            }
        }
    };
    let false_alarms = (0..300).filter(|_| run() == Hypothesis::H1).count();
    assert!((3..=24).contains(&false_alarms), "{false_alarms} in 300");
}

#[test]
fn senseless_hypotheses_are_refused() {
    for (elo0, elo1) in [(5.0, 5.0), (5.0, 0.0), (f64::NAN, 1.0), (0.0, f64::INFINITY)] {
        assert!(Sprt::new(elo0, elo1, Logistic).is_err());
    }
}

#[test]
fn a_mean_has_an_interval_from_its_second_value() {
    let mut mean = Mean::default();
    assert_eq!(mean.value(), None);
    mean.add(200.0);
    assert_eq!((mean.value(), mean.margin()), (Some(200.0), None));
    mean.add(300.0);
    assert_eq!((mean.value(), mean.margin().map(f64::round)), (Some(250.0), Some(98.0)));
}
