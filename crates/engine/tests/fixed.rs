//! The house as a fixed opponent, whose strength must not shift unnoticed.

#![allow(clippy::unwrap_used, reason = "a panic is how a test's helper fails")]

use std::time::Duration;

use parlor_engine::{House, Level};
use parlor_rules::{Position, Rules, Ruleset, Script};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// A checksum of the first `plies` of a game against itself.
fn play(rules: Rules, level: Level, limit: Duration, plies: usize) -> u32 {
    let (mut position, mut house) = (Position::start(rules, 2).unwrap(), House::fixed(level, 1));
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    while position.result().is_none() && position.ply() < plies {
        if !position.play_chance(&mut dice) {
            position.play(&house.choose(&position, limit).unwrap()).unwrap();
        }
    }
    position
        .moves()
        .concat()
        .bytes()
        .fold(0, |sum: u32, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
}

/// If this fails because the house has changed, raise `House::VERSION` and write both anew.
#[test]
fn its_moves_follow_from_its_version_and_never_from_the_clock() {
    let script = |name| Script::find_named(name).unwrap().into();
    let games: [(Rules, usize); 7] = [
        (Ruleset::Uttt.into(), 6),
        (Ruleset::UtttCount.into(), 6),
        (Ruleset::TicTacToe.into(), 9),
        (Ruleset::Three.into(), 20),
        (Ruleset::YahtzeeJoker.into(), 200),
        (script("connect-four"), 4),
        (script("liars-dice"), 4),
    ];
    let checksums = |limit| {
        let of_level = |level| {
            games.iter().fold(0, |sum, &(rules, plies)| sum ^ play(rules, level, limit, plies))
        };
        [Level::Random, Level::Easy, Level::Medium, Level::Hard].map(of_level)
    };
    let hurried = checksums(Duration::ZERO);
    assert_eq!(hurried, checksums(Duration::from_secs(5)));
    assert_eq!((House::VERSION, hurried), (2, [959685381, 4201153071, 286220149, 3696228499]));
}
