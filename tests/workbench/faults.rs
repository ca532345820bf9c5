//! Bots misbehave, and the right one is blamed for the right reason.

use crate::desk::{Desk, has};

const IMPATIENT: &str = "--move-time 1ms --grace 0s --startup 200ms --json";

#[test]
fn crlf_blanks_and_a_move_in_pieces_are_no_fault() {
    let summary =
        Desk::new().play("tictactoe 'python3 bot.py untidy' house:random --games 2").clean();
    assert_eq!(summary["games"], 2);
}

#[test]
fn many_slow_starts_at_once_are_not_charged_to_the_move_time() {
    let players = "three 'python3 bot.py slow_start' house:hard --games 8 --concurrency 8";
    let clock = "--move-time 1ms --grace 0s --startup 120s";
    let summary = Desk::new().parlor(&format!("match {players} {clock} --json")).clean();
    assert_eq!(summary["wins"], serde_json::json!([0, 8]));
    assert!(summary["move_times"][0].is_null(), "a start is no move time");
}

#[test]
fn the_grace_covers_a_slow_move() {
    let ran = Desk::new()
        .play("tictactoe 'python3 bot.py slow_move' house:easy --games 1 --move-time 1ms");
    assert!(ran.clean()["move_times"][0]["moves"].as_u64() > Some(0));
}

#[test]
fn a_bot_that_never_answers_is_told_about_flushing_and_prefixes() {
    let ran = Desk::new()
        .parlor(&format!("match uttt house:easy 'python3 bot.py unflushed' --games 2 {IMPATIENT}"));
    assert_eq!(ran.forfeits(), ["1 1 time", "2 1 time"]);
    has(&ran.stderr, &["flush", "socialgorithm:", "codingame:"]);
}

#[test]
fn a_bot_that_never_reads_loses_on_time() {
    let ran =
        Desk::new().parlor(&format!("match uttt 'sleep 300' house:easy --games 2 {IMPATIENT}"));
    assert_eq!(ran.forfeits(), ["1 0 time", "2 0 time"]);
}

#[test]
fn a_late_answer_does_not_reach_the_next_game() {
    let players = "three 'python3 bot.py late' house:hard --games 2 --concurrency 1 --seed 1";
    let clock = "--move-time 1ms --grace 0s --startup 120s";
    let ran = Desk::new().parlor(&format!("match {players} {clock} --json"));
    assert_eq!(ran.forfeits(), ["1 0 time"]);
}

#[test]
fn a_crash_costs_one_game_and_is_reported_with_its_evidence() {
    let desk = Desk::new();
    let ran =
        desk.play("uttt house:easy 'python3 bot.py crash_once' --games 4 --concurrency 1 --out g");
    assert_eq!(ran.forfeits(), ["1 1 crash"]);
    has(
        &ran.stderr,
        &["Game 1", "bot.py crash_once", "exit status: 1", r#"last input: {"type":"turn""#],
    );
    has(&ran.stderr, &["last output:", "ValueError: lost the", "parlor ask g --game 1"]);
    assert_eq!(desk.records("g")[0]["result"]["reason"], "crash");
}

#[test]
fn a_dead_bot_is_neither_awaited_nor_fatal_to_write_to() {
    let ran = Desk::new().play("uttt true house:easy --games 4 --move-time 24h");
    assert_eq!(ran.forfeits(), ["1 0 crash", "2 0 crash", "3 0 crash", "4 0 crash"]);
}

#[test]
fn a_bot_may_leave_after_each_game() {
    let ran = Desk::new()
        .play("tictactoe 'python3 bot.py one_game' house:random --games 3 --concurrency 1");
    assert_eq!(ran.clean()["games"], 3);
}

#[test]
fn an_illegal_move_loses_and_is_not_replaced() {
    let desk = Desk::new();
    let ran = desk.play("tictactoe house:random 'python3 bot.py taken_cell' --games 2 --out g");
    assert_eq!(ran.forfeits(), ["1 1 illegal", "2 1 illegal"]);
    has(&ran.stderr, &["that cell is taken", "stderr: thinking hard"]);
    assert!(desk.records("g").iter().all(|record| record["moves"].as_array().unwrap().len() <= 2));
}

#[test]
fn logging_on_standard_output_loses_and_stays_text() {
    let desk = Desk::new();
    let ran = desk.shell("CLICOLOR_FORCE=1 parlor match uttt 'python3 bot.py chatty' house:easy --games 1 --grace 60s --json");
    assert_eq!(ran.forfeits(), ["1 0 illegal"]);
    has(&ran.stderr, &["which is not a move", "log to standard error"]);
    assert!(!ran.stderr.contains(['\x1b', '\x07']));
}

#[test]
fn floods_of_standard_output_lose_at_once() {
    for bot in ["yes", "python3 bot.py stdout_flood"] {
        let ran = Desk::new().play(&format!("uttt '{bot}' house:easy --games 2 --move-time 24h"));
        assert_eq!(ran.forfeits(), ["1 0 illegal", "2 0 illegal"]);
        assert!(ran.stderr.len() < 20_000);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn floods_of_logging_cost_neither_the_game_nor_memory() {
    for bot in ["python3 bot.py stderr_flood", "socialgorithm:python3 bot.py uabc_flood"] {
        let desk = Desk::new();
        desk.play(&format!("tictactoe '{bot}' house:random --games 1 --startup 5m")).clean();
        let peak_kib: u64 = desk.read("peak-kib").trim().parse().unwrap();
        assert!(peak_kib < 100 * 1024, "{peak_kib} KiB after a flood of 256 MiB");
    }
}

#[test]
fn a_command_that_cannot_start_is_an_error_before_any_game() {
    let desk = Desk::new();
    for command in ["match uttt house:easy", "tournament uttt house:easy house:random"] {
        let ran = desk.parlor(&format!("{command} ./missing --out g --json"));
        ran.fails(1, "cannot start \"./missing\"");
        assert_eq!((&*ran.stdout, &*desk.read("g")), ("", ""));
    }
    desk.play("uttt './bot.py first' house:easy").fails(1, "name its interpreter");
}
