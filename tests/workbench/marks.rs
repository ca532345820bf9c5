//! `--against`, `--csv` and `--feedback`.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use crate::desk::{Desk, has, picker};

const MARK: &str = "tournament uttt --entries class --against house:random \
    --against staff=staff.py --games 4 --seed 1 --grace 60s";

const CRASHES_AS_SECOND: &str = r#"import json, sys
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "turn":
        assert turn["seat"] == 0 or len(turn["moves"]) < 9, "my private words"
        print(turn["legal"][-1], flush=True)
"#;

type Grade = HashMap<String, String>;

fn hand_in(desk: &Desk, student: &str, code: &str) {
    desk.write(&format!("class/{student}_assignsubmission_file/bot.py"), code);
}

fn class() -> Desk {
    let desk = Desk::new();
    desk.write("staff.py", picker(3));
    hand_in(&desk, "Ann Lee_1", &picker(0));
    hand_in(&desk, "Bo Ng_2", &picker(1));
    hand_in(&desk, "Cy Ito_3", CRASHES_AS_SECOND);
    hand_in(&desk, "Di Ray_4", "def broken(");
    desk
}

fn grades(desk: &Desk) -> Vec<Grade> {
    let text = desk.read("grades.csv");
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn seat_of(name: &str, record: &Value) -> Option<usize> {
    record["players"].as_array().unwrap().iter().position(|player| player["name"] == name)
}

/// A student's share of the points in the records, against those whom `counts` accepts.
fn score(name: &str, records: &[Value], counts: impl Fn(&Value) -> bool) -> f64 {
    let points = |record: &Value| {
        let seat = seat_of(name, record)?;
        Some(record["result"]["winner"].as_u64().map_or(0.5, |it| f64::from(it == seat as u64)))
    };
    let points: Vec<f64> = records.iter().filter(|it| counts(it)).filter_map(points).collect();
    points.iter().sum::<f64>() / points.len() as f64
}

#[test]
fn the_grades_agree_with_the_records() {
    let desk = class();
    desk.parlor(&format!("{MARK} --csv grades.csv --out games")).ok();
    let heading = "\u{feff}rank,name,id,status,games,wins,draws,losses,forfeits,score,rating,\
        rating_low,rating_high,score_against_house:random,score_against_staff,hash,";
    assert!(desk.read("grades.csv").starts_with(heading));

    let grades = grades(&desk);
    let records = desk.records("games");
    assert_eq!((grades.len(), records.len()), (4, 3 * 2 * 4));
    for record in &records {
        let version =
            seat_of("house:random", record).map(|_| u64::from(parlor_engine::House::VERSION));
        assert_eq!(record["house_version"].as_u64(), version);
    }
    let number = |grade: &Grade, column: &str| grade[column].parse::<f64>().unwrap();
    for grade in &grades[..3] {
        let name = &grade["name"];
        assert_eq!([&grade["status"], &grade["games"]], ["ok", "8"]);
        assert_eq!(number(grade, "score"), score(name, &records, |_| true));
        assert_eq!(
            number(grade, "wins") + number(grade, "draws") / 2.0,
            8.0 * number(grade, "score")
        );
        let against_staff = score(name, &records, |record| seat_of("staff", record).is_some());
        assert_eq!(number(grade, "score_against_staff"), against_staff);
        assert_eq!(grade["forfeits"], if name == "Cy Ito" { "4" } else { "0" });
        let better = grades.iter().filter(|other| number(other, "score") > number(grade, "score"));
        assert_eq!(number(grade, "rank"), 1.0 + better.count() as f64);
        assert!(number(grade, "rating_low") < number(grade, "rating"));
        assert!(number(grade, "rating") < number(grade, "rating_high"));
    }
    let broken = ["rank", "name", "id", "games", "score", "rating"].map(|it| &grades[3][it]);
    assert_eq!(broken, ["4", "Di Ray", "4", "0", "0", ""]);
    has(&grades[3]["status"], &["SyntaxError"]);
}

#[test]
fn everyone_has_the_same_openings_and_equal_bots_get_equal_marks() {
    let desk = class();
    hand_in(&desk, "Ed Fox_5", &picker(0).replace('\n', "\r\n\r\n"));
    hand_in(&desk, "Flo Gil_6", &picker(1).replace("turn =", "t = turn ="));
    let results = desk.parlor(&format!("{MARK} --csv grades.csv --out games --json")).json();

    let opening = |record: &Value| {
        format!("{} {:?}", record["tournament"]["game"], &record["moves"].as_array().unwrap()[..4])
    };
    assert_eq!(desk.records("games").iter().map(opening).collect::<HashSet<_>>().len(), 4);

    let grades = grades(&desk);
    let of = |name: &str| grades.iter().find(|grade| grade["name"] == name).unwrap();
    for (one, other) in [("Ann Lee", "Ed Fox"), ("Bo Ng", "Flo Gil")] {
        let marks = |name| ["rank", "score", "rating"].map(|column| &of(name)[column]);
        assert_eq!(marks(one), marks(other));
    }
    let alike = json!([
        {"kind": "identical_code", "players": ["Ann Lee", "Ed Fox"]},
        {"kind": "identical_play", "players": ["Bo Ng", "Flo Gil"]},
    ]);
    assert_eq!(results["alike"], alike);
    has(&of("Flo Gil")["notes"], &["identical play"]);
}

#[test]
fn each_student_gets_their_own_games_forfeits_and_logs_and_nobody_elses() {
    let desk = class();
    desk.parlor(&format!("{MARK} --feedback feedback")).ok();
    let games = desk.records("feedback/Ann Lee (1)/games.jsonl");
    assert_eq!(games.iter().filter_map(|record| seat_of("Ann Lee", record)).count(), 8);
    has(&desk.read("feedback/Ann Lee (1)/log.txt"), &["game 1, ply 4: ", "picking 0"]);
    has(&desk.read("feedback/Cy Ito (3)/forfeits.txt"), &["my private words", "--game 2 PLAYER"]);
    has(&desk.read("feedback/Di Ray (4)/summary.txt"), &["def broken(", "SyntaxError"]);
    has(&desk.read("feedback/report.html"), &["Ann Lee", "Di Ray"]);

    let anns = desk.shell("cat feedback/Ann*/*");
    for secret in ["Bo Ng", "Cy Ito", "picking 1", "picking 3"] {
        assert!(!anns.ok().contains(secret), "{secret}");
    }
    let again = "ask feedback/Cy*/games.jsonl --game 2 class/Cy* --sandbox --grace 60s";
    desk.parlor(again).fails(1, "my private words");
}

#[test]
fn names_stay_text_in_the_grades_the_report_and_the_folders() {
    let desk = Desk::new();
    for (file, name) in [("a", "=1+1"), ("b", "../../</script><b>"), ("c", "\\u001b]0;x\\u0007")] {
        desk.write(&format!("class/{file}/bot.py"), picker(0));
        desk.write(&format!("class/{file}/bot.toml"), format!("name = \"{name}\""));
    }
    let outputs = "--csv grades.csv --feedback out/feedback";
    let ran = desk.parlor(&format!("tournament tictactoe --entries class --grace 60s {outputs}"));
    assert!(!ran.ok().contains('\x1b'));
    assert!(grades(&desk).iter().any(|grade| grade["name"] == "'=1+1"));
    assert!(!desk.read("out/feedback/report.html").contains("</script><b>"));
    assert_eq!(desk.shell("ls out; ls out/feedback | wc -l").ok(), "feedback\n4\n");
}

#[test]
fn a_slip_is_refused_before_any_game() {
    let desk = class();
    desk.write("class.csv", "name\nAnn Lee\n");
    let mark = |more: &str| desk.parlor(&format!("{MARK} --out games {more}"));
    mark("--roster class.csv --csv class.csv").fails(2, "would be written over");
    mark("--csv no/such/folder.csv").fails(1, "cannot write to no/such/folder.csv");
    mark("--against 'python3 staf.py'").fails(1, "a fixed opponent cannot play");
    assert_eq!(desk.read("games"), "");
    assert_eq!(desk.read("class.csv"), "name\nAnn Lee\n");
}

#[test]
fn what_could_lead_to_a_wrong_mark_being_handed_back_is_said() {
    let desk = class();
    desk.parlor(&format!("{MARK} --out games --feedback class/feedback")).ok();
    desk.write("class.csv", "name,id,group\nAnn Lee,s1,Lab\nEd Fox,s5,Lab\nBo Ng,2,Default group\nFlo Gil,6,Default group\n");
    let ran =
        desk.parlor(&format!("{MARK} --out games --feedback class/feedback --roster class.csv"));
    has(&ran.stderr, &["add --resume --seed 1", "not to be handed back: Ann Lee (1)\n"]);
    has(
        ran.ok(),
        &[
            "Ed Fox: marked for the entry of Ann Lee",
            "Cy Ito: not on the roster",
            "Flo Gil  handed in nothing",
        ],
    );
    assert_eq!(desk.check("uttt --entries class").len(), 4);
}
