//! The rules against figures and methods from outside this crate.

use std::collections::HashSet;

use parlor_rules::games::yahtzee::box_points;
use parlor_rules::{Position, Row, Ruleset, Seat};

/// Moves written as a board digit and a cell digit.
fn uttt(ruleset: Ruleset, digits: &str) -> Position {
    let square = |pair: &str| {
        let [board, cell] = [0, 1].map(|at| pair.as_bytes()[at] - b'0');
        format!("{},{};{},{}", board / 3, board % 3, cell / 3, cell % 3)
    };
    Position::from_moves(ruleset, 2, digits.split_whitespace().map(square)).expect("legal moves")
}

#[test]
fn uttt_perft() {
    let late = "87 74 45 58 80 07 73 30 02 21 15 57 78 82 27 76 61 13 31 17 71 14 44 41 16 63 38 81 11 18 88 86 62 22 20 08 83 33 34 42";
    let later = "25 57 77 72 20 04 40 06 66 60 05 56 63 36 67 78 80 03 30 01 13 31 14 48 86 68 83 37 73 35 50 07 74 41 15 51 28 42 26 64 44 46 38 71 23 33 34 45 53 76";
    for (moves, counts) in [
        ("", &[81, 720, 6_336, 55_080, 473_256, 4_020_960, 33_782_544, 281_067_408][..]),
        (late, &[5, 24, 117, 644, 3_648, 23_095, 154_514]),
        (later, &[6, 27, 67, 105, 88, 23, 0]),
    ] {
        let position = uttt(Ruleset::Uttt, moves);
        assert_eq!(
            (1..=counts.len() as u32).map(|depth| position.perft(depth)).collect::<Vec<_>>(),
            counts
        );
    }
}

#[test]
fn only_uttt_count_breaks_a_tie_by_boards() {
    let five_three = "44 46 67 77 71 11 10 00 08 88 86 63 35 55 56 65 53 31 14 47 72 21 18 82 26 66 64 48 85 57 75 58 80 06 61 52 28 83 38 87 70 05 32 27 20 07 24 01 81 02 84";
    let four_all = "44 48 86 66 63 33 31 11 18 87 75 55 57 73 30 00 02 22 27 77 78 81 17 72 21 16 65 51 15 58 83 35 52 25 50 06 61 10 05 56 64 42 28 85 53 32 20 08 82 23 37 70 07 71 12 24 45 54 43 38 80 03";
    let winner = |ruleset, moves| uttt(ruleset, moves).result().unwrap().winner;
    assert_eq!(winner(Ruleset::UtttCount, five_three), Some(Seat(0)));
    assert_eq!(winner(Ruleset::Uttt, five_three), None);
    assert_eq!(winner(Ruleset::UtttCount, four_all), None);
}

#[test]
fn tic_tac_toe_has_255168_games_and_5478_positions() {
    let (mut open, mut seen, mut outcomes) =
        (vec![Position::new(Ruleset::TicTacToe, 2).unwrap()], HashSet::new(), [0; 3]);
    while let Some(position) = open.pop() {
        let game = position.game::<parlor_rules::games::tictactoe::TicTacToe>().unwrap();
        seen.insert([game.marks(Seat(0)), game.marks(Seat(1))]);
        if let Some(result) = position.result() {
            outcomes[result.winner.map_or(2, Seat::index)] += 1;
        }
        for text in position.legal() {
            let mut next = position.clone();
            next.play(&text).unwrap();
            open.push(next);
        }
    }
    assert_eq!((outcomes, seen.len()), ([131_184, 77_904, 46_080], 5_478));
}

#[test]
fn four_in_a_row_wins_only_where_four_are_enough() {
    let moves = ["1,0", "0,0", "2,1", "0,1", "3,2", "0,2", "4,3"];
    let result = |ruleset| Position::from_moves(ruleset, 2, moves).unwrap().result();
    assert_eq!(result(Ruleset::TicTacToe5x5Four).unwrap().winner, Some(Seat(0)));
    assert_eq!(result(Ruleset::TicTacToe5x5), None);
}

#[test]
fn the_game_of_three_keeps_to_its_range_and_punishes_a_slip() {
    let play = |moves: &[&str]| Position::from_moves(Ruleset::Three, 2, moves);
    assert_eq!(
        play(&["start 56", "1", "-1", "0", "+1"]).unwrap().result().unwrap().winner,
        Some(Seat(1))
    );
    assert_eq!(play(&["start 56", "0"]).unwrap().result().unwrap().winner, Some(Seat(1)));
    assert!(play(&["start 9007199254740991"]).is_ok());
    for start in ["start 1", "start 0", "start -4", "start 9007199254740992", "start 2.5"] {
        assert!(
            play(&[start]).unwrap_err().to_string().contains("2 to 9007199254740991"),
            "{start}"
        );
    }
}

/// Scores by patterns in the sorted dice, where the rules count faces.
fn by_pattern(row: Row, mut dice: [u8; 5]) -> u32 {
    dice.sort();
    let sum: u32 = dice.iter().map(|&die| u32::from(die)).sum();
    let mut faces: Vec<String> = dice.iter().map(u8::to_string).collect();
    faces.dedup();
    let has_run = |runs: &[&str]| runs.iter().any(|run| faces.concat().contains(run));
    let alike = |count| dice.windows(count).any(|run| run[0] == run[count - 1]);
    let (fits, points) = match row {
        Row::ThreeOfAKind => (alike(3), sum),
        Row::FourOfAKind => (alike(4), sum),
        Row::FullHouse => (faces.len() == 2 && !alike(4), 25),
        Row::SmallStraight => (has_run(&["1234", "2345", "3456"]), 30),
        Row::LargeStraight => (has_run(&["12345", "23456"]), 40),
        Row::Chance => (true, sum),
        Row::Yahtzee => (alike(5), 50),
        upper => (
            true,
            dice.iter().filter(|&&die| die == upper as u8 + 1).map(|&die| u32::from(die)).sum(),
        ),
    };
    u32::from(fits) * points
}

#[test]
fn yahtzee_scores_all_7776_rolls() {
    for code in 0..7_776u32 {
        let dice = std::array::from_fn(|place| (code / 6u32.pow(place as u32) % 6) as u8 + 1);
        for row in Row::ALL {
            assert_eq!(row.score(dice), by_pattern(row, dice), "{dice:?} in {row}");
        }
    }
    assert_eq!((Row::SmallStraight.score([1, 2, 3, 4, 6]), Row::FullHouse.score([4; 5])), (30, 0));
}

#[test]
fn each_joker_case() {
    let options = |filled: &[Row], jokers| {
        let filled = filled.iter().fold(0, |set, row| set | row.bit());
        Row::ALL
            .into_iter()
            .filter_map(|row| Some((row, box_points(row, [4; 5], filled, jokers)?)))
            .collect::<Vec<_>>()
    };
    assert_eq!(options(&[Row::Yahtzee], true), [(Row::Fours, 20)]);
    let lower = options(&[Row::Yahtzee, Row::Fours], true);
    assert_eq!(
        lower.iter().map(|&(_, points)| points).collect::<Vec<_>>(),
        [20, 20, 25, 30, 40, 20]
    );
    assert_eq!(options(&Row::ALL[2..], true), [(Row::Ones, 0), (Row::Twos, 0)]);
    assert!(options(&[Row::Yahtzee, Row::Fours], false).contains(&(Row::FullHouse, 0)));
    assert!(options(&[Row::Fours], true).contains(&(Row::FullHouse, 0)));

    let total = |ruleset, first| {
        let moves = [first, "score yahtzee", "dice 4,4,4,4,4", "score fours"];
        Position::from_moves(ruleset, 1, moves).unwrap().scores().unwrap()[0]
    };
    assert_eq!(total(Ruleset::YahtzeeJoker, "dice 2,2,2,2,2"), 170);
    assert_eq!(total(Ruleset::YahtzeeJoker, "dice 2,2,2,2,3"), 20);
    assert_eq!(total(Ruleset::Yahtzee, "dice 2,2,2,2,2"), 70);
}
