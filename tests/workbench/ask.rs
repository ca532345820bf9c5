//! Putting a recorded turn to a bot again.

use serde_json::json;

use crate::desk::{Desk, games, has};

#[test]
fn a_forfeit_is_repeated_with_the_same_input() {
    let desk = Desk::new();
    let bot = "'python3 bot.py taken_cell'";
    let summary = desk
        .play(&format!("tictactoe house:random {bot} --games 2 --concurrency 1 --out g"))
        .json();
    let again = desk.parlor(&format!("ask g {bot} --game 2 --grace 60s"));
    again.fails(1, "that cell is taken");
    has(
        &again.stderr,
        &["[bot] thinking hard", summary["forfeits"][1]["detail"]["input"].as_str().unwrap()],
    );

    let mended = desk.parlor("ask g 'python3 bot.py first' --game 2 --grace 60s");
    has(mended.ok(), &["ply 2", r#"{"type":"turn""#, "The record has no move."]);
    desk.parlor("ask g house:hard").fails(2, "--game N");
    desk.parlor("ask g house:hard --game 1 --ply 9").fails(1, "game 1 has 0 to 1");
}

#[test]
fn a_bot_with_its_own_board_is_led_to_the_turn() {
    let desk = Desk::new();
    let bot = "'codingame:python3 bot.py codingame'";
    desk.play(&format!("uttt {bot} house:random --games 1 --seed 1 --out g")).clean();
    let answer = desk.parlor(&format!("ask g {bot} --ply 10 --grace 60s --json")).json();
    let recorded = json!(games(desk.records("g"))[0][10]);
    assert_eq!([&answer["move"], &answer["recorded"]], [&recorded; 2]);
    desk.parlor(&format!("ask g {bot} --ply 11 --grace 60s")).fails(1, "keeps its own board");
}
