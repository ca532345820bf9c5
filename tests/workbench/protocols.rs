//! What programs hear under each protocol, and `parlor engine` as such a program.

use serde_json::json;

use crate::desk::{Desk, has};

fn engine(protocol: &str, ruleset: &str) -> String {
    format!("'{protocol}:parlor engine {ruleset} --level random --protocol {protocol}'")
}

#[test]
fn any_protocol_meets_any_other() {
    let protocols = ["parlor", "socialgorithm", "codingame"];
    for ruleset in ["uttt-count", "tictactoe"] {
        for (index, first) in protocols.iter().enumerate() {
            for second in &protocols[index..] {
                let players = [first, second].map(|protocol| engine(protocol, ruleset)).join(" ");
                let ran =
                    Desk::new().play(&format!("{ruleset} {players} --games 4 --concurrency 1"));
                assert_eq!(ran.clean()["games"], 4);
            }
        }
    }
}

#[test]
fn the_engine_plays_every_ruleset() {
    for ruleset in parlor_rules::Ruleset::ALL {
        let engine = format!("'parlor engine {ruleset} --move-time 2ms'");
        let ran =
            Desk::new().play(&format!("{ruleset} {engine} house:random --games 2 --concurrency 1"));
        assert_eq!(ran.clean()["games"], 2);
    }
}

#[test]
fn a_turn_is_a_position_and_the_end_carries_the_result() {
    let desk = Desk::new();
    desk.play(
        "tictactoe 'python3 bot.py spy' house:hard --games 1 --opening-plies 0 --move-time 70ms",
    )
    .clean();
    let heard = desk.records("heard");
    let mut expected = desk.parlor("position --json tictactoe").json();
    (expected["type"], expected["seat"], expected["time_ms"]) =
        (json!("turn"), json!(0), json!(70));
    assert_eq!(heard[0], expected);
    let end = heard.last().unwrap();
    assert_eq!((&end["type"], &end["result"]["winner"]), (&json!("end"), &json!(1)));
}

#[test]
fn a_uabc_player_hears_its_own_protocol_and_may_answer_either_way() {
    for habit in ["uabc", "uabc_bare"] {
        let desk = Desk::new();
        let players = format!("'socialgorithm:python3 bot.py {habit}' 'python3 bot.py first'");
        let ran = desk.play(&format!("tictactoe {players} --games 2 --concurrency 1"));
        assert_eq!(ran.clean()["opening_plies"], 0);
        has(&ran.stderr, &["cannot carry an opening"]);
        let expected = "init|move|opponent 0,1|opponent 1,0|opponent 1,2|game win|\
            init|opponent 0,0|opponent 0,2|opponent 1,1|game lose 2,0|match tie|";
        assert_eq!(desk.read("heard").replace('\n', "|"), expected);
    }
}

#[test]
fn a_bot_with_its_own_board_loses_only_the_game_in_which_it_crashed() {
    let bot = "'socialgorithm:python3 bot.py uabc_crash_once'";
    let ran = Desk::new().play(&format!("tictactoe {bot} house:random --games 4 --concurrency 1"));
    assert_eq!(ran.forfeits(), ["1 0 crash"]);
}

#[test]
fn a_codingame_bot_gets_a_process_a_game_and_may_add_text() {
    let desk = Desk::new();
    let ran = desk.play(
        "uttt 'codingame:python3 bot.py codingame' house:random --games 3 --concurrency 1 --out g",
    );
    ran.clean();
    has(&ran.stderr, &["uttt-count"]);
    assert_eq!(desk.read("starts").len(), 3);
    assert!(desk.read("heard").starts_with("-1 -1\n"));
    assert_eq!(desk.records("g")[0]["comments"][0], "good luck");
}

#[test]
fn the_engine_names_a_line_that_it_cannot_follow() {
    let desk = Desk::new();
    desk.shell("printf '{\"type\":\"news\"}\\nnonsense\\n' | parlor engine uttt")
        .fails(1, "line 2");
    desk.parlor("engine uttt </dev/zero").fails(1, "over 1 MiB");
    desk.parlor("engine yahtzee --protocol codingame").fails(2, "needs Parlor's protocol");
    assert_eq!(desk.parlor("engine uttt").ok(), "");
}
