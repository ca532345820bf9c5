//! The house and the analysis of scripts, against values that are worked out by hand.

#![allow(clippy::unwrap_used, reason = "a panic is how a test's helper fails")]

use std::time::Duration;

use parlor_engine::{Analysis, Grade, House, Level, Outlook};
use parlor_rules::{Position, Rules, Script, Seat};

/// A level below hard counts its iterations, and a solver stops when it is done.
const NO_HURRY: Duration = Duration::from_secs(60);

/// Seat 0 wins on one of three faces if it is `bold`, and on two if it is `wise`. Otherwise seat 2 does.
const WAGER: &str = r#"
export const name = "wager", title = "Wager", seats = [3, 3], longest = 2;
export const start = () => [];
export const turn = (made) => [0, "chance", null][made.length];
export const legal = ([bet]) => (bet ? ["win", "lose", bet === "wise" ? "win" : "lose"] : ["bold", "wise"]);
export const play = (made, move) => [...made, move];
export const scores = ([, face]) => (face === "win" ? [1, -1, 0] : [0, -1, 1]);
"#;

/// A coin shows a side, which only seat 0 sees, and three times in four it is heads. Seat 1 calls it.
const COIN: &str = r#"
export const name = "coin", title = "Coin", seats = [2, 2], longest = 2;
export const start = () => [];
export const turn = (made) => ["chance", 1, null][made.length];
export const legal = (made) => (made.length === 0 ? ["heads", "heads", "heads", "tails"] : ["heads", "tails"]);
export const play = (made, move) => [...made, move];
export const scores = ([side, call]) => (side === call ? [0, 1] : [1, 0]);
export const view = (made, seat) => (seat === 0 ? made : made.length);
"#;

fn script(source: &str) -> Rules {
    Script::load(source).unwrap().into()
}

fn choice(level: Level, seed: u64, position: &Position) -> String {
    House::new(level, seed).choose(position, NO_HURRY).unwrap()
}

#[track_caller]
fn assert_values(outlook: &Outlook, expected: [f64; 3]) {
    let is_near = outlook
        .values
        .iter()
        .zip(expected)
        .all(|(value, expected)| (value - expected).abs() < 1e-9);
    assert!(is_near && outlook.values.len() == 3, "{outlook:?}");
}

#[test]
fn dice_and_three_seats_are_analysed_rightly() {
    let game = Position::after(script(WAGER), 3, ["bold", "win"]).unwrap();
    let analysis = Analysis::of(&game).unwrap();
    assert_values(&analysis.outlooks[0], [2.0 / 3.0, 0.0, 1.0 / 3.0]);
    assert_values(&analysis.outlooks[1], [1.0 / 3.0, 0.0, 2.0 / 3.0]);
    assert_values(&analysis.outlooks[2], [1.0, 0.0, 0.0]);
    // The luck that followed does not excuse it.
    let decision = &analysis.decisions[0];
    assert_eq!((decision.best.as_str(), decision.grade), ("wise", Grade::Blunder));
    assert_eq!(choice(Level::Hard, 1, &game.back_to(0).unwrap()), "wise");
}

#[test]
fn a_game_for_one_is_played_for_its_points_of_any_sign_and_gets_no_analysis() {
    let solo =
        WAGER.replace("[3, 3]", "[1, 1]").replace("[1, -1, 0] : [0, -1, 1]", "[-5] : [-900]");
    let start = Position::start(script(&solo), 1).unwrap();
    assert_eq!(choice(Level::Hard, 1, &start), "wise");
    assert!(Analysis::of(&start).unwrap_err().to_string().contains("has no analysis"));
}

#[test]
fn the_house_takes_a_win_blocks_one_and_sees_a_fork() {
    let after = |moves: &str| {
        Position::after("connect-four".parse().unwrap(), 2, moves.split(' ')).unwrap()
    };
    assert_eq!(choice(Level::Easy, 1, &after("1 2 1 2 1 2")), "1");
    assert_eq!(choice(Level::Medium, 1, &after("1 2 1 2 1")), "1");
    let fork = Outlook::of(&after("3 3 4 4"));
    assert!(fork.exact && fork.values == [1.0, 0.0], "{fork:?}");
    assert!(["2", "5"].contains(&fork.best.unwrap().as_str()));
}

#[test]
fn the_house_calls_a_hidden_coin_by_the_odds_whichever_side_is_up() {
    for side in ["heads", "tails"] {
        let position = Position::after(script(COIN), 2, [side]).unwrap();
        let outlook = Outlook::of(&position);
        assert_eq!(outlook.best.as_deref(), Some("heads"));
        assert!((0.55..0.95).contains(&outlook.values[1]), "{outlook:?}");
        assert!(Analysis::of(&position).is_err());
    }
}

#[test]
fn what_a_seat_may_not_know_changes_neither_the_houses_move_nor_a_hint() {
    let without_guess =
        Script::bundled()[3].source().replace("export function guess", "function guess");
    for rules in ["liars-dice".parse().unwrap(), script(&without_guess)] {
        let [one, other] = [["die 6"; 3], ["die 1", "die 2", "die 3"]].map(|theirs| {
            Position::after(
                rules,
                2,
                [&theirs[..], &["die 6", "die 2", "die 2", "bid 3 6"]].concat(),
            )
            .unwrap()
        });
        assert_eq!(Outlook::of(&one), Outlook::of(&other));
        assert_eq!(Outlook::of(&one).best.as_deref(), Some("liar"));
        let view = one.view_for(Some(Seat(1)).into());
        let told = Position::from_view(rules, 2, &view).unwrap();
        for seed in 0..5 {
            assert_eq!(choice(Level::Easy, seed, &one), choice(Level::Easy, seed, &other));
            assert!(view.legal.contains(&choice(Level::Easy, seed, &told)));
        }
    }
}
