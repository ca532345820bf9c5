//! `--out`, Ctrl-C and `--resume`.

use serde_json::{Value, json};

use crate::desk::{Desk, games, has, wait_until};

const MATCH: &str = "uttt house:random house:random";

#[test]
fn ctrl_c_prints_the_summary_so_far_and_the_match_resumes() {
    let desk = Desk::new();
    let players =
        "uttt 'python3 bot.py stalls_in_game_4' house:random --games 6 --concurrency 1 --out g";
    let running = desk.start(&format!("match {players} --grace 1h --json"));
    wait_until("the fourth game stalls", || {
        desk.path("has-run").exists() && desk.read("g").lines().count() == 3
    });
    let stopped = running.signal("INT");
    stopped.fails(1, "--resume");
    let summary: Value = serde_json::from_str(&stopped.stdout).unwrap();
    assert_eq!(
        [&summary["games"], &summary["finished"], &summary["forfeits"]],
        [&json!(3), &json!(false), &json!([])]
    );

    let resumed = desk.play(&format!("{players} --resume")).clean();
    assert_eq!((&resumed["games"], &resumed["seed"]), (&json!(6), &summary["seed"]));
    assert_eq!(desk.records("g").len(), 6);
}

#[test]
fn a_resumed_match_equals_an_unbroken_one_wherever_the_file_was_cut() {
    let desk = Desk::new();
    let whole = desk.play(&format!("{MATCH} --games 8 --out whole")).clean();
    let text = desk.read("whole");
    let line = text.find('\n').unwrap();
    for length in [line, line + 1, line + 4, text.len() / 2, text.len() - 2, text.len()] {
        desk.write("cut", &text[..length]);
        let resumed = desk.play(&format!("{MATCH} --games 8 --out cut --resume")).clean();
        for field in ["games", "wins", "draws", "pairs", "by_seat", "strength"] {
            assert_eq!(resumed[field], whole[field], "{field} after {length} bytes");
        }
        assert_eq!(resumed["move_times"][0]["moves"], whole["move_times"][0]["moves"]);
        assert_eq!(games(desk.records("cut")), games(desk.records("whole")));
    }
}

#[test]
fn gaps_are_filled_in_a_file_that_an_editor_has_saved() {
    let desk = Desk::new();
    let whole = desk.play(&format!("{MATCH} --games 6 --out g")).clean();
    let text = desk.read("g");
    let lines: Vec<&str> = text.lines().collect();
    desk.write("g", format!("\u{feff}{}\r\n\r\n{}\r\n{}\r\n", lines[4], &lines[2][..40], lines[1]));
    let ran = desk.play(&format!("{MATCH} --games 6 --out g --resume"));
    has(&ran.stderr, &["g, line 3", "resuming after 2 games"]);
    assert_eq!(ran.clean()["pairs"], whole["pairs"]);
}

#[test]
fn whole_records_are_never_taken_for_a_torn_line() {
    let desk = Desk::new();
    desk.play(&format!("{MATCH} --games 2 --out g")).clean();
    let text = desk.read("g");
    for (line_end, code) in [("\r", 0), ("", 1)] {
        let saved = text.replace('\n', line_end);
        desk.write("g", &saved);
        assert_eq!(desk.play(&format!("{MATCH} --games 4 --out g --resume")).code, Some(code));
        assert!(desk.read("g").starts_with(&saved));
    }
}

#[test]
fn forfeits_and_a_verdict_survive_a_resume() {
    let desk = Desk::new();
    let arguments = "uttt house:random 'python3 bot.py gives_up' --sprt 0,200 --out g --resume";
    let first = desk.play(arguments);
    let file = desk.read("g");
    let again = desk.play(arguments);
    assert_eq!(first.json()["sprt"]["accepted"], "H1");
    assert_eq!(
        (again.forfeits(), &again.json()["sprt"]),
        (first.forfeits(), &first.json()["sprt"])
    );
    assert_eq!(desk.read("g"), file);
}

#[test]
fn a_file_gathers_matches_and_the_last_or_the_chosen_one_resumes() {
    let desk = Desk::new();
    desk.play(&format!("{MATCH} --games 2 --seed 1 --out g")).clean();
    desk.play(&format!("{MATCH} --games 4 --seed 2 --out g")).clean();
    has(&desk.play(&format!("{MATCH} --games 5 --out g --resume")).stderr, &["after 4 games"]);
    has(
        &desk.play(&format!("{MATCH} --games 5 --out g --resume --seed 1")).stderr,
        &["after 2 games"],
    );
    assert_eq!(desk.records("g").len(), 10);
}

#[test]
fn another_match_or_another_kind_of_file_is_refused_and_left_alone() {
    let desk = Desk::new();
    desk.play(&format!("{MATCH} --games 2 --seed 1 --out g")).clean();
    let before = [desk.read("g"), desk.read("bot.py")];
    desk.play("uttt house:easy house:random --out g --resume")
        .fails(1, "house:random v house:random #2");
    desk.play(&format!("{MATCH} --move-time 1s --out g --resume")).fails(1, "--move-time 100ms");
    desk.play(&format!("{MATCH} --seed 2 --out g --resume")).fails(1, "no match with seed 2");
    desk.play(&format!("{MATCH} --out bot.py")).fails(1, "bot.py, line 1");
    desk.play(&format!("{MATCH} --out no/such/folder")).fails(1, "cannot write to no/such/folder");
    assert_eq!([desk.read("g"), desk.read("bot.py")], before);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_stops_the_match_with_its_summary() {
    let ran = Desk::new().play(&format!("{MATCH} --out /dev/full"));
    ran.fails(1, "No space left");
    has(&ran.stdout, &[r#""finished":false"#]);
}
