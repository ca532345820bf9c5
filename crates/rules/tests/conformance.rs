//! What every ruleset must do. A new one is covered as soon as it is registered.

use parlor_rules::{Position, Record, Ruleset, Seat, Turn, read_games};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

/// Every position of one random game.
fn random_game(ruleset: Ruleset, seats: u8, seed: u64) -> Vec<Position> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut position = Position::new(ruleset, seats).expect("a seat count in range");
    let mut positions = vec![position.clone()];
    while position.turn() != Turn::Over {
        if !position.play_chance(&mut rng) {
            position
                .play(position.legal().choose(&mut rng).expect("a mover has a move"))
                .expect("listed moves are legal");
        }
        assert!(position.ply() < 1000, "{ruleset} does not end");
        positions.push(position.clone());
    }
    positions
}

fn games() -> impl Iterator<Item = Vec<Position>> {
    Ruleset::ALL.iter().flat_map(|&ruleset| {
        ruleset
            .seats()
            .cycle()
            .zip(0..12)
            .map(move |(seats, seed)| random_game(ruleset, seats, seed))
    })
}

#[test]
fn turn_legal_moves_and_result_agree() {
    for position in games().flatten() {
        let view = position.view();
        assert_eq!(view.turn.is_some(), !view.legal.is_empty());
        assert_eq!(view.result.is_some(), position.turn() == Turn::Over);
        assert!(view.turn.is_none_or(|seat| seat.0 < position.seats()));
        if view.turn.is_some() {
            assert_eq!(position.perft(1), view.legal.len() as u64);
        }
        if let Some(result) = view.result {
            assert_eq!(result.ranks.len(), usize::from(position.seats()));
            let firsts: Vec<Seat> = (0..position.seats())
                .map(Seat)
                .filter(|seat| result.ranks[seat.index()] == 1)
                .collect();
            assert_eq!(result.winner, (firsts.len() == 1).then(|| firsts[0]));
        }
    }
}

#[test]
fn exactly_the_listed_moves_are_accepted_and_a_refusal_changes_nothing() {
    for game in games() {
        let mut vocabulary: Vec<String> = game.iter().flat_map(Position::legal).collect();
        vocabulary.sort();
        vocabulary.dedup();
        for position in game.iter().step_by(7) {
            let legal = position.legal();
            for text in &vocabulary {
                let mut next = position.clone();
                let sloppy = format!(" {} \r", text.to_uppercase());
                assert_eq!(
                    next.play(&sloppy).is_ok(),
                    legal.contains(text),
                    "{text} after {:?}",
                    position.moves()
                );
                match legal.contains(text) {
                    true => assert_eq!(next.moves().last(), Some(text)),
                    false => {
                        assert_eq!((next.ply(), next.state()), (position.ply(), position.state()))
                    }
                }
            }
        }
    }
}

#[test]
fn a_game_is_its_move_list_through_json_and_back() {
    for game in games() {
        let last = game.last().unwrap();
        let record =
            Record::new(last, (0..last.seats()).map(|seat| format!("P{seat}")), last.result());
        let reading = read_games(&serde_json::to_vec(&record).unwrap());
        assert_eq!((&reading.records[..], reading.damage), (&[record][..], vec![]));
        assert_eq!(reading.records[0].position().unwrap().view(), last.view());
        let middle = game[game.len() / 2].view();
        assert_eq!(
            serde_json::from_str::<parlor_rules::PositionView>(
                &serde_json::to_string(&middle).unwrap()
            )
            .unwrap(),
            middle
        );
    }
}

/// A stored game must mean the same for ever: a change of rules is a new ruleset.
#[test]
fn golden_transcripts_still_play_to_their_results() {
    let reading = read_games(include_bytes!("golden.jsonl"));
    assert_eq!(reading.damage, []);
    assert_eq!(
        reading.records.iter().map(|record| record.ruleset).collect::<Vec<_>>(),
        Ruleset::ALL
    );
    for record in reading.records {
        let view = record.position().unwrap().view();
        insta::assert_snapshot!(
            record.ruleset.name(),
            serde_json::to_string(&(view.state, view.result)).unwrap()
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_text_makes_a_move_parser_panic(text in "(roll|score|dice|start|)[ 0-9,;+a-zé\u{0}-]{0,24}|\\PC{0,12}", seed in 0..50u64) {
        for &ruleset in Ruleset::ALL {
            for mut position in random_game(ruleset, 2, seed).into_iter().take(3) {
                let ply = position.ply();
                let is_played = position.play(&text).is_ok();
                prop_assert_eq!(position.ply(), ply + usize::from(is_played));
            }
        }
    }
}
