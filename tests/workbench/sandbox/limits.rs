//! Equal compute: each limit is a forfeit that names it, and the clock counts CPU time.

use super::hand_in;
use crate::desk::{Desk, has};

const ONE_GAME: &str = "--sandbox --games 1 --opening-plies 0 --json --out g";

/// The limit that a bot with this habit passes, if any.
fn limit_passed(habit: &str, options: &str) -> Option<String> {
    let desk = Desk::new();
    hand_in(&desk, "prober", habit);
    let ran = desk.parlor(&format!("match tictactoe prober house:random {ONE_GAME} {options}"));
    let forfeit = ran.json()["forfeits"].get(0)?.clone();
    has(&ran.stderr, &["prober passed"]);
    Some(forfeit["limit"].as_str().unwrap().to_owned())
}

#[test]
fn memory_counts_over_the_whole_tree() {
    for habit in ["allocates", "maps", "allocates_in_children"] {
        assert_eq!(limit_passed(habit, "--grace 60s"), None, "{habit}");
        let passed = limit_passed(habit, "--grace 60s --memory 100MiB");
        assert_eq!(passed.as_deref(), Some("memory"), "{habit}");
    }
}

#[test]
fn processes_disk_and_output_have_limits() {
    for (habit, limit) in [
        ("starts_threads", "processes"),
        ("forks", "processes"),
        ("fills_the_disk", "disk"),
        ("logs", "output"),
    ] {
        assert_eq!(limit_passed(habit, "--grace 60s").as_deref(), Some(limit), "{habit}");
    }
}

#[test]
fn the_clock_counts_cpu_time_with_a_wall_limit_behind_it() {
    for (habit, limit) in [
        ("spins 2", Some("time")),
        ("spins_in_a_child 2", Some("time")),
        ("sleeps 1", None),
        ("sleeps 60", Some("wall_time")),
    ] {
        assert_eq!(limit_passed(habit, "--move-time 300ms").as_deref(), limit, "{habit}");
    }
}

#[test]
fn a_bot_stands_still_in_its_opponents_turn() {
    let desk = Desk::new();
    hand_in(&desk, "prober", "ponders");
    let opponent = "sleep 1; exec python3 bot.py first";
    desk.write("slow/bot.py", include_str!("../bot.py"));
    desk.write("slow/bot.toml", format!("run = '{opponent}'"));
    desk.parlor(&format!("match tictactoe prober slow {ONE_GAME} --grace 60s")).clean();
    let stood_still = desk.records("g")[0]["comments"][2].as_str().unwrap().parse::<f64>();
    assert!(stood_still.unwrap() >= 1.0);
}

#[test]
fn a_build_that_passes_a_limit_is_a_row_that_names_it() {
    let desk = Desk::new();
    desk.write("noisy/bot.toml", "build = 'head -c 9000000 /dev/zero; sleep 60'\nrun = 'true'");
    has(&desk.check("tictactoe noisy --sandbox")[0], &["its build passed the output limit"]);
}
