//! The hard player is proved against searches that share no code with it.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use parlor_engine::{House, Level, Outlook};
use parlor_rules::games::tictactoe::TicTacToe;
use parlor_rules::{Position, Ruleset, Seat};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

fn after(position: &Position, text: &str) -> Position {
    let mut next = position.clone();
    next.play(text).expect("a legal move");
    next
}

fn marks(position: &Position) -> [u32; 2] {
    let game = position.game::<TicTacToe>().expect("tic-tac-toe");
    [game.marks(Seat(0)), game.marks(Seat(1))]
}

fn hard(position: &Position, seed: u64) -> String {
    House::new(Level::Hard, seed).choose(position, Duration::from_secs(1)).expect("a move")
}

/// Plain minimax: positive for the mover's win, and larger for a sooner one.
fn minimax(position: &Position, known: &mut HashMap<[u32; 2], i32>) -> i32 {
    if let Some(result) = position.result() {
        return if result.winner.is_some() { position.ply() as i32 - 100 } else { 0 };
    }
    if let Some(&value) = known.get(&marks(position)) {
        return value;
    }
    let value = position
        .legal()
        .iter()
        .map(|text| -minimax(&after(position, text), known))
        .max()
        .expect("a move");
    known.insert(marks(position), value);
    value
}

fn assert_optimal(position: &Position, known: &mut HashMap<[u32; 2], i32>) {
    let value = minimax(position, known);
    for seed in 0..3 {
        assert_eq!(
            -minimax(&after(position, &hard(position, seed)), known),
            value,
            "{:?}",
            position.moves()
        );
    }
    let mover = position.ply() % 2;
    assert_eq!(Outlook::of(position).values[mover], f64::from(value.signum() + 1) / 2.0);
}

#[test]
fn on_3x3_every_choice_in_every_position_is_the_quickest_win_or_the_longest_defence() {
    let (mut seen, mut known) = (HashSet::new(), HashMap::new());
    let mut open = vec![Position::new(Ruleset::TicTacToe, 2).unwrap()];
    while let Some(position) = open.pop() {
        if seen.insert(marks(&position)) && position.result().is_none() {
            assert_optimal(&position, &mut known);
            open.extend(position.legal().iter().map(|text| after(&position, text)));
        }
    }
    assert_eq!(seen.len(), 5_478);
}

#[test]
fn on_5x5_late_positions_agree_with_plain_minimax() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for ruleset in [Ruleset::TicTacToe5x5, Ruleset::TicTacToe5x5Four] {
        for _ in 0..15 {
            let mut position = Position::new(ruleset, 2).unwrap();
            while position.result().is_none() && position.ply() < 16 {
                position = after(&position, position.legal().choose(&mut rng).unwrap());
            }
            if position.result().is_none() {
                assert_optimal(&position, &mut HashMap::new());
            }
        }
    }
}

#[test]
fn with_four_in_a_row_it_varies_among_exactly_the_replies_known_to_hold() {
    for (opening, safe) in [
        ("2,2", vec!["1,1", "1,3", "3,1", "3,3"]),
        ("1,1", vec!["2,2"]),
        ("1,2", vec!["1,1", "1,3", "2,2", "3,2"]),
    ] {
        let position = Position::from_moves(Ruleset::TicTacToe5x5Four, 2, [opening]).unwrap();
        let holds = |reply: &String| Outlook::of(&after(&position, reply)).values[0] == 0.5;
        assert_eq!(position.legal().into_iter().filter(holds).collect::<Vec<_>>(), safe);
        let played: HashSet<String> = (0..8).map(|seed| hard(&position, seed)).collect();
        assert!(played.iter().all(|reply| safe.contains(&reply.as_str())), "{played:?}");
        assert_eq!(played.len() > 1, safe.len() > 1);
    }
}

/// The hard player keeps a position's exact value, so it never loses if both seats start with a draw.
#[test]
fn on_5x5_every_first_move_is_searched_out_to_a_draw() {
    for ruleset in [Ruleset::TicTacToe5x5, Ruleset::TicTacToe5x5Four] {
        let empty = Position::new(ruleset, 2).unwrap();
        for opening in empty.legal() {
            let outlook = Outlook::of(&after(&empty, &opening));
            assert_eq!(
                (outlook.values, outlook.exact),
                (vec![0.5, 0.5], true),
                "{ruleset} {opening}"
            );
        }
    }
}
