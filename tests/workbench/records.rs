//! `replay` and `analyze`.

use serde_json::{Value, json};

use crate::desk::{Desk, has, json_lines};

/// Bo's first move, on an edge, loses.
fn record(first: &str) -> Value {
    json!({
        "format": 1, "ruleset": "tictactoe", "players": [{"name": first}, {"name": "Bo"}],
        "moves": ["0,0", "1,0", "0,1", "1,1", "0,2"],
        "result": {"winner": 0, "ranks": [1, 2], "reason": "rules"},
    })
}

#[test]
fn every_form_of_a_file_reads_the_same() {
    let (desk, records) = (Desk::new(), [record("Ada"), record("Zoë")]);
    let lines = format!("{}\n{}\n", records[0], records[1]);
    let windows = format!("\u{feff}{}", lines.replace('\n', "\r\n\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        lines.into_bytes(),
        windows.into_bytes(),
        utf16,
        serde_json::to_vec_pretty(&records).unwrap(),
    ] {
        desk.write("g", bytes);
        assert_eq!(json_lines(desk.parlor("replay g --json").ok()), records);
        assert_eq!(desk.parlor("replay - --json --game 2 <g").json(), records[1]);
    }
}

#[test]
fn a_uabc_log_becomes_records_without_its_empty_games() {
    let desk = Desk::new();
    let lines =
        ["init", "init", "opponent 1,1;0,0", "0,0;2,2", "opponent 2,2;1,1", "timeout", "init"];
    desk.write("log", lines.map(|line| format!("[10:00:00 server] {line}\n")).concat());
    let record = desk.parlor("replay log --json").json();
    assert_eq!(record["moves"], json!(["1,1;0,0", "0,0;2,2", "2,2;1,1"]));
    assert_eq!(record["result"], json!({"winner": 0, "ranks": [1, 2], "reason": "time"}));
}

#[test]
fn a_damaged_game_is_named_by_its_line_and_the_others_open() {
    let desk = Desk::new();
    let illegal = record("Eve").to_string().replace("1,1", "0,0");
    desk.write("g", format!("{}\n{illegal}\n{}\n{{\"format\":1,", record("Ada"), record("Cy")));
    let ran = desk.parlor("replay g");
    has(ran.ok(), &["1  tictactoe  Ada v Bo", "2  tictactoe  Cy v Bo", "Cy won."]);
    has(&ran.stderr, &["g, line 2: move 4", "g, line 4"]);
}

#[test]
fn any_amount_of_damage_is_counted() {
    let desk = Desk::new();
    desk.write("g", format!("{}\n{}", "{},".repeat(25_000), record("Ada")));
    let ran = desk.parlor("replay g");
    has(ran.ok(), &["Ada won."]);
    has(&ran.stderr, &["g has 24980 more damaged games"]);
}

#[test]
fn one_game_is_shown_whole_at_a_ply_or_move_by_move() {
    let desk = Desk::new();
    desk.write("g", format!("{}\n{}\n", record("Ada"), record("Cy")));
    has(desk.parlor("replay g --game 2").ok(), &["3  Bo      1,1", "X | X | X", "Cy won."]);
    has(desk.parlor("replay g --game 1 --ply 3").ok(), &["Bo to move.", "Next in the record: 1,1"]);
    assert_eq!(desk.parlor("replay g --game 1 --boards").ok().matches("X: Ada").count(), 6);
    desk.parlor("replay g --game 3").fails(1, "g has 1 to 2");
    desk.parlor("replay g --ply 1").fails(2, "--game N");
}

#[test]
fn a_file_without_games_is_an_error() {
    let desk = Desk::new();
    desk.write("empty", "");
    for command in ["replay", "analyze"] {
        desk.parlor(&format!("{command} empty")).fails(1, "empty holds no game");
        desk.parlor(&format!("{command} bot.py")).fails(1, "neither a record nor a uabc log");
        desk.parlor(&format!("{command} missing")).fails(1, "cannot read missing");
        desk.parlor(&format!("{command} .")).fails(1, "cannot read .");
    }
}

#[test]
fn names_stay_text_in_a_terminal() {
    let desk = Desk::new();
    desk.write("g", format!("{0}\n{0}\n", record("\x1b]0;owned\x07\u{9b}2J\nAda")));
    for command in ["replay g", "replay g --game 1", "analyze g", "ask g house:hard --game 1"] {
        let ran = desk.shell(&format!("CLICOLOR_FORCE=1 parlor {command}"));
        has(ran.ok(), &["2J Ada"]);
        assert!(!ran.stdout.contains("\x1b]") && !ran.stdout.contains(['\x07', '\u{9b}']));
    }
}

#[test]
fn analysis_finds_the_move_that_lost() {
    let desk = Desk::new();
    desk.write("g", record("Ada").to_string());
    let decisions = desk.parlor("analyze g --json").json()["decisions"].take();
    let grades: Vec<_> =
        decisions.as_array().unwrap().iter().map(|it| it["grade"].as_str().unwrap()).collect();
    assert_eq!(grades, ["best", "blunder", "best", "best", "best"]);
    has(desk.parlor("analyze g").ok(), &["Bo      1,0      lost  blunder   50%  1,1"]);
}

#[test]
fn a_yahtzee_score_splits_into_luck_and_mistakes() {
    let desk = Desk::new();
    let summary = desk.play("yahtzee house:hard house:random --games 1 --seed 1 --out g").clean();
    let splits = desk.parlor("analyze g --json").json()["splits"].take();
    // Hard gives up a few points to make its win safer.
    let mistakes = [0, 1].map(|seat| splits[seat]["mistakes"].as_f64().unwrap());
    assert!(mistakes[0] < 20.0 && mistakes[1] > 50.0, "{mistakes:?}");
    for seat in 0..2 {
        let [expected, luck, mistakes] =
            ["expected", "luck", "mistakes"].map(|part| splits[seat][part].as_f64().unwrap());
        assert!(
            (expected + luck - mistakes - summary["scores"][seat]["mean"].as_f64().unwrap()).abs()
                < 1e-3
        );
    }
}
