//! `--entries` and `--roster`, as course sites and spreadsheets write them.

use serde_json::Value;

use crate::desk::{Desk, has, picker, zip_of};

/// The name, id, status and team of each row of the standings, in the order of the names.
fn rows(desk: &Desk, arguments: &str) -> Vec<String> {
    let options = "--against house:random --games 2 --grace 60s --json";
    let results = desk.parlor(&format!("tournament tictactoe {arguments} {options}")).json();
    let line = |row: &Value| {
        ["name", "id", "status", "team"].map(|field| row[field].as_str().unwrap_or("")).join("|")
    };
    let mut rows: Vec<String> = results["standings"].as_array().unwrap().iter().map(line).collect();
    rows.sort();
    rows
}

#[test]
fn moodles_download_reads_alike_zipped_unpacked_and_wrapped() {
    let desk = Desk::new();
    let bot = picker(0).into_bytes();
    let zipped = zip_of(&[("project/bot.py", &bot)]);
    let files = [
        ("Zoe\u{308} O'Neil_11_assignsubmission_file_/my bot.py", &bot[..]),
        ("Sam Li_12_assignsubmission_file/hand in.zip", &zipped),
        ("Sam Li_12_assignsubmission_onlinetext/onlinetext.html", b"<p>Sorry"),
        ("Sam Li_13_assignsubmission_file/bot.py", &bot),
        ("Ann Lee_14_assignsubmission_onlinetext_/onlinetext.html", b"<p>Tomorrow"),
        ("__MACOSX/._x", b""),
    ];
    desk.write("AI 101-Assignment 2.zip", zip_of(&files));
    files.iter().for_each(|(path, bytes)| desk.write(&format!("outer/unpacked/{path}"), bytes));
    let expected = [
        "Ann Lee|14|holds no files|",
        "Sam Li (12)|12|ok|",
        "Sam Li (13)|13|ok|",
        "Zoë O'Neil|11|ok|",
    ];
    for path in ["'AI 101-Assignment 2.zip'", "outer/unpacked", "outer/"] {
        assert_eq!(rows(&desk, &format!("--entries {path}")), expected, "{path}");
    }
}

#[test]
fn canvas_renames_every_file_and_each_gets_its_name_back() {
    let desk = Desk::new();
    let brain = picker(0);
    desk.write(
        "submissions.zip",
        zip_of(&[
            ("leeann_101_5001_bot.py", b"import brain"),
            ("leeann_101_5002_brain.py", b"raise SystemExit('an earlier try')"),
            ("leeann_101_5009_brain-1.py", brain.as_bytes()),
            ("ngbo_LATE_102_5003_Bot.java", include_bytes!("../../starters/Bot.java")),
            ("wujo_103_5004_work.zip", &zip_of(&[("main.py", brain.as_bytes())])),
        ]),
    );
    desk.write("class.csv", "Student,ID\n    Points Possible,\n\"Lee, Ann\",101\n\"Ng, Bo\",102\n");
    assert_eq!(
        rows(&desk, "--entries submissions.zip --roster class.csv --csv grades.csv"),
        ["Lee, Ann|101|ok|", "Ng, Bo|102|ok|", "wujo|103|ok|"]
    );
    let grades = desk.read("grades.csv");
    let row = |name| grades.lines().find(|line| line.contains(name)).unwrap();
    has(row("Ng, Bo"), &["\"late\""]);
    has(row("wujo"), &["not on the roster"]);
}

#[test]
fn a_roster_adds_teams_and_names_those_who_handed_in_nothing() {
    let desk = Desk::new();
    for (clone, place) in [("hw2-annlee", 0), ("hw2-blue", 1)] {
        desk.write(&format!("clones/{clone}/bot.py"), picker(place));
        desk.write(&format!("clones/{clone}/README.md"), "# Homework 2");
        desk.write(&format!("clones/{clone}/.git/hooks/main.py"), "raise SystemExit");
    }
    let roster = "\u{feff}AI 101, spring;;\r\n;;\r\nTEAM;Full name;GitHub username\r\n\
        Red;Ann Lee;AnnLee\r\nRed;Bo Ng;bong\r\nBlue;Cy Ito;cy\r\n;Di Ray;di\r\n;;\r\n";
    desk.write("class.csv", roster);
    assert_eq!(
        rows(&desk, "--entries clones --roster class.csv"),
        [
            "Ann Lee|AnnLee|ok|Red",
            "Bo Ng|bong|ok|Red",
            "Cy Ito|cy|ok|Blue",
            "Di Ray|di|handed in nothing|",
            "hw2-blue||ok|Blue",
        ]
    );
    let lines = desk.check("tictactoe --entries clones --roster class.csv");
    assert_eq!(lines, ["Ann Lee: ok", "hw2-blue: ok", "Di Ray: handed in nothing"]);
}

#[test]
fn what_is_no_download_or_no_roster_is_named() {
    let desk = Desk::new();
    desk.write("class/a.py", picker(0));
    desk.write("empty/notes.txt", "");
    desk.write("headless.csv", "Ann Lee,7\n");
    desk.write("latin.csv", b"name\nZo\xeb\n");
    for (arguments, cause) in [
        ("--entries missing", "cannot read missing"),
        ("--entries bot.py", "neither a folder nor a sound zip"),
        ("--entries empty", "holds no entries"),
        ("--entries class --roster headless.csv", "no row is a header"),
        ("--entries class --roster latin.csv", "CSV UTF-8"),
    ] {
        desk.parlor(&format!("check tictactoe {arguments}")).fails(1, cause);
    }
}
