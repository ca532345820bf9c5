//! A tournament that is run again, after a stop or with other entries.

use serde_json::Value;

use crate::desk::{Desk, has, picker};

const LEAGUE: &str = "tournament uttt --entries versions --games 2 --out games --resume \
    --no-sandbox --grace 60s --json";

/// Runs the league, and names the players of each game that it added to the file.
fn run(desk: &Desk) -> (Value, Vec<String>) {
    let known = desk.records("games").len();
    let results = desk.parlor(LEAGUE).json();
    let players = |record: &Value| {
        [0, 1].map(|seat| record["players"][seat]["name"].as_str().unwrap()).join(" ")
    };
    let mut added: Vec<String> = desk.records("games")[known..].iter().map(players).collect();
    added.sort();
    (results, added)
}

#[test]
fn only_what_is_missing_or_has_changed_is_played() {
    let desk = Desk::new();
    desk.write("versions/v1.py", picker(1));
    desk.write("versions/v3.py", picker(3));
    assert_eq!(run(&desk).1, ["v1 v3", "v3 v1"]);

    desk.write("versions/v2.py", picker(2));
    let (results, added) = run(&desk);
    assert_eq!(added, ["v1 v2", "v2 v1", "v2 v3", "v3 v2"]);
    for row in results["standings"].as_array().unwrap() {
        assert_eq!(row["games"], 4);
        assert!(row["rating"]["low"].as_f64() < row["rating"]["high"].as_f64());
    }

    let (again, added) = run(&desk);
    assert!(added.is_empty());
    assert_eq!(again["standings"], results["standings"]);

    desk.write("versions/v1.py", picker(0));
    assert_eq!(run(&desk).1, ["v1 v2", "v1 v3", "v2 v1", "v3 v1"]);

    desk.write("versions/v1.py", picker(1));
    let (restored, added) = run(&desk);
    assert!(added.is_empty());
    assert_eq!(restored["standings"], results["standings"]);
}

#[test]
fn every_format_resumes_to_what_an_unbroken_run_gives() {
    let field = "house:random ".repeat(5);
    for system in [
        "--format round-robin",
        "--format swiss",
        "--format double-elimination",
        "--against house:random",
    ] {
        let desk = Desk::new();
        let run = |file: &str| {
            let options = format!("{system} --games 2 --seed 3 --out {file} --resume --json");
            desk.parlor(&format!("tournament uttt {field} {options}")).json()["standings"].take()
        };
        let whole = run("whole");
        let text = desk.read("whole");
        for length in [text.len() / 5, text.len() / 2, text.len() - 9] {
            desk.write("cut", &text[..length]);
            assert_eq!(run("cut"), whole, "{system}, after {length} bytes");
            assert_eq!(desk.records("cut").len(), text.lines().count());
        }
    }
}

#[test]
fn games_under_other_conditions_are_never_mixed_in() {
    let desk = Desk::new();
    let league = "tournament tictactoe house:random house:easy --games 2 --out games --resume";
    desk.parlor(league).ok();
    desk.parlor(&format!("{league} --move-time 1s")).fails(1, "--move-time 100ms");
    assert_eq!(desk.records("games").len(), 2);
}

#[test]
fn a_match_does_not_resume_with_a_changed_bot() {
    for player in ["new.py", "'python3 new.py'"] {
        let desk = Desk::new();
        let play = |games: u32| {
            desk.play(&format!("uttt {player} house:random --games {games} --out g --resume"))
        };
        desk.write("new.py", picker(0));
        play(2).clean();
        play(4).clean();
        desk.write("new.py", picker(1));
        play(6).fails(1, "has changed since those games");
        assert_eq!(desk.records("g").len(), 4);
    }
}

#[test]
fn a_wide_field_gets_standings_and_no_cross_table() {
    let field: String = (1..=30).map(|number| format!("p{number}=house:random ")).collect();
    let ran = Desk::new().parlor(&format!("tournament tictactoe {field} --games 2"));
    has(ran.ok(), &["Rating (95%)", "p30"]);
    assert!(ran.stdout.lines().all(|line| line.chars().count() <= 120), "{}", ran.stdout);
}

#[test]
fn the_json_has_points_shared_ranks_and_forfeits() {
    let field = "house:hard house:hard false --games 2 --grace 60s --json";
    let results = Desk::new().parlor(&format!("tournament tictactoe {field}")).json();
    let line = |row: &Value| format!("{} {} {}", row["rank"], row["points"], row["forfeits"]);
    let lines: Vec<String> = results["standings"].as_array().unwrap().iter().map(line).collect();
    assert_eq!(lines, ["1 1.5 0", "1 1.5 0", "3 0.0 4"]);
}
