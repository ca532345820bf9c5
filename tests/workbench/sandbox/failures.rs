//! A sandbox that fails is an error, and costs no bot a game.

use super::hand_in;
use crate::desk::{Desk, Running, has, picker, wait_until};

/// A match whose bot is in the middle of its second move.
fn start_and_stall<'a>(desk: &'a Desk, habit: &str) -> Running<'a> {
    hand_in(desk, "prober", habit);
    let options = "--sandbox --concurrency 1 --move-time 1h --show-stderr --out g";
    let running = desk.start(&format!("match uttt prober house:random {options}"));
    wait_until("the bot sleeps", || desk.read("stderr").contains("asleep"));
    running
}

#[test]
fn without_a_working_bubblewrap_entries_run_only_if_that_is_asked_for() {
    let desk = Desk::new();
    desk.write("class/a.py", picker(0));
    desk.shell(r#"mkdir bin && ln -s "$(command -v parlor)" bin"#).ok();
    desk.shell(r#"ln -s "$(python3 -c 'import sys; print(sys.executable)')" bin/python3"#).ok();
    let check = |options: &str| {
        desk.shell(&format!(
            "PATH=$PWD/bin parlor check uttt --entries class --grace 60s {options}"
        ))
    };
    has(&check("").stderr, &["apt install bubblewrap", "--no-sandbox"]);

    let refusal = "bwrap: setting up uid map: Permission denied";
    desk.write("bin/bwrap", format!("#!/bin/sh\necho '{refusal}' >&2\nexit 1\n"));
    desk.shell("chmod +x bin/bwrap").ok();
    let ran = check("");
    ran.fails(1, refusal);
    has(&ran.stderr, &["user namespaces", "--no-sandbox"]);
    assert_eq!(ran.stdout, "");

    has(check("--no-sandbox").ok(), &["ok"]);
}

#[test]
fn a_sandbox_that_is_killed_ends_the_run_with_no_result() {
    let desk = Desk::new();
    let running = start_and_stall(&desk, "sleeps 120");
    desk.shell(&format!("kill -s KILL $(pgrep --parent {} --exact bwrap)", running.id())).ok();
    let ran = running.finish();
    ran.fails(1, "game 1 has no result");
    assert!(!ran.stderr.contains("forfeited"));
    assert_eq!(desk.read("g"), "");
}

#[test]
fn no_signal_to_the_runner_leaves_a_sandbox_behind() {
    for signal in ["INT", "KILL"] {
        let desk = Desk::new();
        let mark = format!("120.{}", std::process::id());
        let is_running = || desk.shell(&format!("pgrep -f '[s]leeps {mark}'")).code == Some(0);
        let running = start_and_stall(&desk, &format!("sleeps {mark}"));
        assert!(is_running());
        assert!(!running.signal(signal).stderr.contains("forfeited"));
        wait_until("the bot has ended", || !is_running());
    }
}
