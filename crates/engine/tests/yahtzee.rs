//! The Yahtzee solver, and the house and the analysis that use it.

use std::time::Duration;

use parlor_engine::{Analysis, Grade, House, Level, solve};
use parlor_rules::{Position, Ruleset};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

fn play(ruleset: Ruleset, seats: u8, level: Level, seed: u64) -> Position {
    let (mut position, mut house) =
        (Position::new(ruleset, seats).expect("seats"), House::new(level, seed));
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(!seed);
    while position.result().is_none() {
        if !position.play_chance(&mut dice) {
            let text = house.choose(&position, Duration::from_secs(1)).expect("a move");
            position.play(&text).expect("a legal move");
        }
    }
    position
}

fn mean(ruleset: Ruleset, level: Level, games: u64) -> (f64, f64) {
    let scores: Vec<f64> = (0..games)
        .map(|seed| play(ruleset, 1, level, seed).scores().expect("points")[0].into())
        .collect();
    let mean = scores.iter().sum::<f64>() / games as f64;
    let variance =
        scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (games - 1) as f64;
    (mean, (variance / games as f64).sqrt())
}

#[test]
fn the_solver_gives_the_published_expectations() {
    assert_eq!(format!("{:.10}", solve(Ruleset::Yahtzee).unwrap()), "245.8707745141");
    assert_eq!(format!("{:.10}", solve(Ruleset::YahtzeeJoker).unwrap()), "254.5877287345");
    assert_eq!(solve(Ruleset::Uttt), None);
}

#[test]
fn simulated_games_agree_with_the_solved_mean() {
    for (ruleset, solved) in [(Ruleset::Yahtzee, 245.8708), (Ruleset::YahtzeeJoker, 254.5877)] {
        let (mean, error) = mean(ruleset, Level::Hard, 5_000);
        assert!((mean - solved).abs() < 3.0 * error && error < 1.0, "{ruleset}: {mean} ± {error}");
    }
}

#[test]
fn each_level_outscores_the_one_below() {
    let means =
        Level::ALL.iter().map(|&level| mean(Ruleset::Yahtzee, level, 300).0).collect::<Vec<_>>();
    assert!(means.windows(2).all(|pair| pair[1] > pair[0] + 25.0), "{means:?}");
}

#[test]
fn a_score_splits_exactly_and_optimal_play_shows_no_mistake() {
    for (seed, level) in (0..12).zip([Level::Hard, Level::Easy, Level::Random].into_iter().cycle())
    {
        // At a table hard plays for the win, which may cost points.
        let seats = if level == Level::Hard { 1 } else { 2 };
        let game = play(Ruleset::YahtzeeJoker, seats, level, seed);
        let analysis = Analysis::of(&game).unwrap();
        assert_eq!(analysis.splits.len(), usize::from(seats));
        for (split, score) in analysis.splits.iter().zip(game.scores().unwrap()) {
            assert_eq!(split.score, f64::from(score));
            assert!(
                (split.expected + split.luck - split.mistakes - split.score).abs() < 1e-6,
                "{split:?}"
            );
            assert_eq!(split.mistakes == 0.0, level == Level::Hard);
        }
        assert_eq!(
            analysis.decisions.iter().all(|decision| decision.grade == Grade::Best),
            level == Level::Hard
        );
    }
}
