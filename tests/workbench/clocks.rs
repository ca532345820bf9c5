//! Total clocks and time odds.

use serde_json::Value;

use crate::desk::Desk;

fn turns(desk: &Desk) -> Vec<Value> {
    desk.records("heard").into_iter().filter(|message| message["type"] == "turn").collect()
}

#[test]
fn a_total_clock_loses_what_a_move_took_and_gains_the_increment() {
    let desk = Desk::new();
    let players = "'python3 bot.py spy' house:random";
    desk.play(&format!("uttt {players} --games 1 --clock 10m+2s --out g")).clean();
    let times = desk.records("g")[0]["times_ms"].take();
    let turns = turns(&desk);
    assert_eq!([&turns[0]["remaining_ms"], &turns[0]["increment_ms"]], [600_000, 2000]);
    for pair in turns.windows(2) {
        let [before, after] = [0, 1].map(|it| pair[it]["remaining_ms"].as_u64().unwrap());
        let spent = times[pair[0]["moves"].as_array().unwrap().len()].as_u64().unwrap();
        assert!((before - spent + 2000).abs_diff(after) <= 1, "{before}, {spent}, {after}");
    }
}

#[test]
fn a_clock_runs_out_over_several_moves() {
    let players = "'python3 bot.py slow_move' house:random";
    let ran = Desk::new().parlor(&format!("match uttt {players} --games 1 --clock 500ms --json"));
    assert_eq!(ran.forfeits(), ["1 0 time"]);
}

#[test]
fn odds_multiply_one_players_time() {
    let players = "'spy=python3 bot.py spy' other=house:random --games 1";
    for (options, field, expected) in [
        ("--move-time 100ms --odds spy=2.5", "time_ms", 250),
        ("--move-time 100ms --odds other=2.5", "time_ms", 100),
        ("--clock 60s+1s --odds spy=0.5", "remaining_ms", 30_000),
        ("--clock 60s+1s --odds spy=0.5", "increment_ms", 500),
    ] {
        let desk = Desk::new();
        desk.play(&format!("tictactoe {players} --opening-plies 0 {options}")).clean();
        assert_eq!(turns(&desk)[0][field], expected, "{options}");
    }
    Desk::new().play(&format!("uttt {players} --odds spi=2")).fails(2, "no player is called");
}
