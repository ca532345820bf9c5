//! Reading records and `uabc` logs, sound and damaged.

use parlor_rules::{Reason, Seat, read_games};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

const GOLDEN: &str = include_str!("golden.jsonl");
const LOG: &str = "[10:00:00 B] init\n[10:00:00 B] init\n[10:00:00 B] opponent 0,0;1,2\n[10:00:01 A]  1,2;0,0\n\
    [10:00:01 B] opponent 0,0;2,2\n[10:00:01 B] timeout\n[10:00:01 B] game lose\n[10:00:02 A] 2,2;0,0\n\
    [10:00:02 server] init\n[10:00:02 server] move\n[10:00:02 player] 1,1\n[10:00:02 server] opponent 0,0\n\
    [10:00:02 player] 7,7\n[10:00:02 server] game tie \n";

fn as_users_save_it(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.replace('\n', "\r").into(),
        format!("\n\n{}", text.replace('\n', " \n\n")).into(),
        text.trim_end().into(),
    ]
}

fn values() -> Vec<Value> {
    GOLDEN.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect()
}

#[test]
fn every_layout_and_encoding_reads_as_the_clean_file() {
    let pretty: String = values().iter().map(|value| format!("{value:#}\n")).collect();
    let array = Value::Array(values());
    for (clean, layout) in [
        (GOLDEN, GOLDEN),
        (GOLDEN, &pretty),
        (GOLDEN, &array.to_string()),
        (GOLDEN, &format!("{array:#}")),
        (LOG, LOG),
    ] {
        for file in as_users_save_it(layout) {
            assert_eq!(read_games(&file), read_games(clean.as_bytes()));
        }
    }
}

#[test]
fn a_damaged_game_is_named_by_its_line_and_the_others_open() {
    let mut lines: Vec<String> = GOLDEN.lines().map(String::from).collect();
    lines[1].truncate(90);
    lines[2] = lines[2].replace("\"moves\":[", "\"moves\":[\"9,9\",");
    lines[4] = lines[4].replace("\"format\":1", "\"format\":2");
    lines[5] = r#"{"format":1,"ruleset":"uttt","players":[{"name":"a"},{"name":"b"}],"moves":[],"result":{"winner":7,"ranks":[1,2],"reason":"time"}}"#.into();
    let reading = read_games(lines.join("\n").as_bytes());
    assert_eq!(reading.damage.iter().map(|damage| damage.line).collect::<Vec<_>>(), [2, 3, 5, 6]);
    assert!(
        reading.damage[1].message.contains("9,9") && reading.damage[2].message.contains("format 2")
    );
    assert_eq!(reading.records.len(), lines.len() - 4);

    let pretty =
        format!("{:#}", Value::Array(values())).replacen("\"moves\": [", "\"moves\": [[", 1);
    let reading = read_games(pretty.as_bytes());
    assert_eq!(
        (reading.damage.len(), reading.damage[0].line, reading.records.len()),
        (1, 2, lines.len() - 1)
    );
}

#[test]
fn a_log_keeps_its_forfeits_and_drops_late_moves_and_empty_games() {
    let summary = |record: &parlor_rules::Record| {
        let result = record.result.clone().unwrap();
        (record.ruleset.name(), record.moves.len(), result.winner, result.reason)
    };
    assert_eq!(
        read_games(LOG.as_bytes()).records.iter().map(summary).collect::<Vec<_>>(),
        [
            ("uttt", 3, Some(Seat(0)), Reason::Time),
            ("tictactoe", 2, Some(Seat(1)), Reason::Illegal)
        ]
    );
    let damaged = read_games(LOG.replace("opponent 0,0;2,2", "opponent 1,1;2,2").as_bytes());
    assert_eq!((damaged.damage[0].line, damaged.records.len()), (5, 1));
}

#[test]
fn a_record_swallowed_by_a_cut_one_still_opens() {
    let sound = GOLDEN.lines().next().unwrap();
    for cut in [r#"{"players":["#, r#"{"result":"#, r#"{"format":1"#, r#"{"a":"{"#, r#"{"a":"\u""#]
    {
        let reading = read_games(format!("{cut}\n{cut}\n{sound}\n{cut}\n{sound}").as_bytes());
        let lines: Vec<usize> = reading.damage.iter().map(|damage| damage.line).collect();
        assert_eq!(lines, [1, 2, 4], "{cut}");
        assert_eq!(reading.records.len(), 2, "{cut}");
    }
}

#[test]
fn records_spread_over_lines_without_indentation_open() {
    let pretty = format!("{:#}", Value::Array(values()));
    let flat: Vec<&str> = pretty.lines().map(str::trim_start).collect();
    assert_eq!(read_games(flat.join("\n").as_bytes()), read_games(GOLDEN.as_bytes()));
}

#[test]
fn damage_past_the_end_of_the_list_is_counted_and_later_games_open() {
    for (damaged, sound) in [("{}\n", GOLDEN), ("[1:] init\n[1:] opponent 9,9\n", LOG)] {
        let reading = read_games((damaged.repeat(10_007) + sound).as_bytes());
        assert_eq!(reading.damage.len(), 10_000);
        assert_eq!(reading.unlisted_damage, 7);
        assert_eq!(reading.records, read_games(sound.as_bytes()).records);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn cutting_lines_short_costs_only_their_games(cuts in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index)>(), 1..8)) {
        let mut lines: Vec<&[u8]> = GOLDEN.lines().map(str::as_bytes).collect();
        let mut expected: Vec<_> = read_games(GOLDEN.as_bytes()).records.into_iter().map(Some).collect();
        for (line, length) in cuts {
            let index = line.index(lines.len());
            lines[index] = &lines[index][..length.index(lines[index].len()).max(1)];
            expected[index] = None;
        }
        let reading = read_games(&lines.join(&b'\n'));
        prop_assert_eq!(reading.records.len() + reading.damage.len(), lines.len());
        prop_assert_eq!(reading.records, expected.into_iter().flatten().collect::<Vec<_>>());
    }

    #[test]
    fn whatever_survives_mangling_is_a_playable_game(edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..20), is_log: bool) {
        let mut file = if is_log { LOG } else { GOLDEN }.as_bytes().to_vec();
        for (index, byte) in edits {
            *index.get_mut(&mut file) = byte;
        }
        for record in read_games(&file).records {
            prop_assert!(record.position().is_ok());
        }
    }
}

#[test]
fn a_field_of_our_name_that_means_something_else_is_passed_over() {
    let line = r#"{"format":1,"ruleset":"tictactoe","players":[{"name":"A"},{"name":"B"}],"moves":["0,0"],
        "result":null,"contest":{"name":"Spring"},"round":"final","match_id":7,"struck":true}"#;
    let [record] = &read_games(line.as_bytes()).records[..] else { panic!("it was not read") };
    assert_eq!((record.contest, record.round, record.struck), (None, None, Some(true)));
}

/// The opener wins it in 17 moves.
const PRACTICE_GAME: &str = "0,0;1,0 1,0;0,0 0,0;1,1 1,1;0,0 0,0;1,2 1,2;0,1 0,1;1,0 1,0;0,1 0,1;1,1 \
    1,1;0,1 0,1;1,2 1,2;0,2 0,2;2,0 2,0;0,2 0,2;2,1 2,1;0,2 0,2;2,2";

/// As uabc 3 writes them, with the programs opening in turn.
fn practice_lines(games: usize) -> Vec<String> {
    let game = |opener: usize| {
        let moves = PRACTICE_GAME.split_whitespace().enumerate();
        moves
            .map(move |(ply, text)| format!("[09:00:00 {}] {text}", ["A", "B"][(opener + ply) % 2]))
    };
    (0..games).flat_map(game).collect()
}

/// Each game's length, winner and reason, and the lines that were reported.
fn outline(lines: &[impl AsRef<str>]) -> (Vec<String>, Vec<usize>) {
    let text: Vec<&str> = lines.iter().map(AsRef::as_ref).collect();
    let reading = read_games(text.join("\n").as_bytes());
    let describe = |record: &parlor_rules::Record| match &record.result {
        Some(result) => {
            let winner = result.winner.map_or("nobody", |seat| &record.players[seat.index()].name);
            format!("{} {winner} {}", record.moves.len(), result.reason)
        }
        None => format!("{} unfinished", record.moves.len()),
    };
    (
        reading.records.iter().map(describe).collect(),
        reading.damage.iter().map(|it| it.line).collect(),
    )
}

#[test]
fn a_practice_log_is_split_where_the_rules_end_each_game() {
    let (games, reported) = outline(&practice_lines(3)[..40]);
    assert_eq!(games, ["17 player rules", "17 opponent rules", "6 unfinished"]);
    assert!(reported.is_empty());
}

#[test]
fn damage_to_any_line_of_a_practice_game_costs_only_that_game() {
    for index in 17..34 {
        for damage in ["[09:00:00 A] 9,9;9,9", "@@@"] {
            let mut lines = practice_lines(3);
            lines[index] = damage.into();
            let (games, reported) = outline(&lines);
            assert_eq!(games, ["17 player rules"; 2], "line {index}: {damage}");
            assert!(!reported.is_empty());
        }
    }
}

#[test]
fn a_served_log_gives_no_result_that_it_does_not_hold() {
    for (messages, expected_games, expected_reports) in [
        ("init|move|timeout|game lose|0,0;0,0", &["0 opponent time"][..], &[][..]),
        ("init|move|1,1|2,2|opponent 0,0", &[], &[4]),
        ("init|move|1,1|opponent 0,0|0,0|opponent 0,1", &[], &[6]),
        ("init|move|1,1|opponent 0,0|game win", &[], &[5]),
        ("init|move|1,1|game lose 0,0", &[], &[4]),
        ("init|move|1,1|hello|opponent 0,0", &["2 unfinished"], &[4]),
        (
            "init|move|1,1|game win|in!t|opponent 0,0|timeout",
            &["1 player time", "1 opponent time"],
            &[5],
        ),
        ("init|opponent 9,9|move|1,1|game win", &["1 player time"], &[2]),
    ] {
        let line = |text: &str| {
            let who = if text.starts_with(|c: char| c.is_ascii_digit()) { "A" } else { "B" };
            format!("[10:00:00 {who}] {text}")
        };
        let (games, reported) = outline(&messages.split('|').map(line).collect::<Vec<_>>());
        assert_eq!(games, expected_games, "{messages}");
        assert_eq!(reported, expected_reports, "{messages}");
    }
}

#[test]
fn a_stray_log_line_hides_no_record() {
    let reading = read_games(format!("[10:00:00 B] init\n{GOLDEN}").as_bytes());
    assert_eq!(reading.records, read_games(GOLDEN.as_bytes()).records);
}

#[test]
fn the_opening_of_a_released_match_is_taken_from_its_settings() {
    let line = r#"{"format":1,"ruleset":"tictactoe","players":[{"name":"A"},{"name":"B"}],
        "moves":["0,0","1,1"],"result":null,"times_ms":[0,0],"match":{"opening_plies":1}}"#;
    assert_eq!(read_games(line.as_bytes()).records[0].opening_plies, Some(1));
}
