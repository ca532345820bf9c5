//! However a match ends, no process of a bot's outlives it.

use std::fs::File;

use crate::desk::{Desk, wait_until};

#[track_caller]
fn assert_none_left(desk: &Desk) {
    assert!(!desk.read("children").is_empty(), "no bot started a child");
    let alive = File::open(desk.path("alive")).unwrap();
    wait_until("every bot and its child has ended", || alive.try_lock().is_ok());
}

#[test]
fn a_bot_that_ignores_the_end_of_its_input_is_killed_with_its_child() {
    for command in ["match", "tournament"] {
        let desk = Desk::new();
        let wrapped = r#""sh -c 'python3 bot.py parent_plays; true'""#;
        desk.parlor(&format!(
            "{command} tictactoe {wrapped} house:random --games 2 --move-time 60s"
        ))
        .ok();
        assert_none_left(&desk);
    }
}

#[test]
fn a_child_that_holds_the_pipes_open_does_not_hide_a_crash() {
    let desk = Desk::new();
    let ran = desk.play("uttt 'python3 bot.py parent_exits' house:easy --games 2 --move-time 24h");
    assert_eq!(ran.forfeits(), ["1 0 crash", "2 0 crash"]);
    assert_none_left(&desk);
}

#[test]
fn no_signal_to_the_runner_leaves_a_process_behind() {
    for signal in ["INT", "TERM", "KILL"] {
        let desk = Desk::new();
        let running = desk.start(
            "match uttt 'python3 bot.py parent_hangs' house:easy --concurrency 2 --move-time 1h",
        );
        wait_until("both bots have a child", || desk.read("children").len() == 2);
        assert!(File::open(desk.path("alive")).unwrap().try_lock().is_err());
        let ran = running.signal(signal);
        assert_none_left(&desk);
        assert!(!ran.stderr.contains("forfeited"), "a bot was blamed: {}", ran.stderr);
    }
}
