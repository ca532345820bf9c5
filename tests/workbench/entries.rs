//! A file, a folder or a zip as a PLAYER.

use std::io::Cursor;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::desk::{Desk, has, picker, zip_of};

const C_BOT: &str = r#"#include <stdio.h>
#include <string.h>
#include "pick.h"
int main(void) {
    static char line[65536];
    while (fgets(line, sizeof line, stdin)) {
        if (!strstr(line, "\"type\":\"turn\"")) continue;
        puts(pick(line));
        fflush(stdout);
    }
}
"#;
const C_PICK: &str = r#"#include <string.h>
char *pick(char *line) { return strtok(strstr(line, "\"legal\":[") + 9, "\""); }
"#;

#[test]
fn every_starter_is_built_and_played_in_the_sandbox() {
    let desk = Desk::new();
    for language in ["python", "javascript", "java", "cpp", "rust"] {
        desk.parlor(&format!("new-bot --lang {language} 'class/in {language}'")).ok();
    }
    desk.write("class/in c/src/main.c", C_BOT);
    desk.write("class/in c/src/pick.c", C_PICK);
    desk.write("class/in c/src/pick.h", "char *pick(char *line);");
    let expected = ["c", "cpp", "java", "javascript", "python", "rust"];
    assert_eq!(desk.check("tictactoe --entries class"), expected.map(|it| format!("in {it}: ok")));
}

#[test]
fn a_failure_is_told_in_the_compilers_or_the_programs_own_words() {
    let desk = Desk::new();
    desk.write("class/a.c", "int main(void) { return missing_name; }");
    desk.write("class/b.py", "import no_such_module");
    desk.write("class/c.js", "throw new TypeError('my own words');");
    desk.write("class/d.py", "print('nonsense', flush=True)\ninput()\ninput()");
    desk.write("class/e/one.py", picker(0));
    desk.write("class/e/two.py", picker(1));
    desk.write("class/f/notes.pdf", "%PDF");
    desk.write("class/g.zip", "no zip at all");
    desk.write("class/h/bot.toml", "name = \"x\"\nrnu = \"./bot\"");
    desk.write("class/i/bot.toml", "run = \"./missing\"");
    desk.write("class/j.rar", "Rar!");
    desk.write("class/k.py", picker(0));
    let expected = [
        &["a: does not build", "missing_name"][..],
        &["b: ", "ModuleNotFoundError: No module named 'no_such_module'"],
        &["c: ", "TypeError: my own words"],
        &["d: printed \"nonsense\""],
        &["e: is ambiguous: both one.py and two.py"],
        &["f: holds no program"],
        &["g: g.zip is damaged"],
        &["h: bot.toml, line 2", "rnu"],
        &["i: ", "./missing: not found"],
        &["j: j.rar is an archive", "hand in a zip"],
        &["k: ok"],
    ];
    let lines = desk.check("tictactoe --entries class");
    assert_eq!(lines.len(), expected.len());
    lines.iter().zip(expected).for_each(|(line, parts)| has(line, parts));
    assert_eq!(desk.parlor("check tictactoe --entries class").stdout.lines().count(), lines.len());
}

#[test]
fn however_it_is_packed_it_is_the_same_entry() {
    let desk = Desk::new();
    let main = "from brain.pick import *\n";
    let brain = picker(0);
    let files = [("main.py", main.as_bytes()), ("brain/pick.py", brain.as_bytes())];
    desk.write("plain/main.py", main);
    desk.write("plain/brain/pick.py", &brain);
    desk.write("flat.zip", zip_of(&files));
    desk.write("nested.ZIP", zip_of(&[("hand in/inner.zip", &zip_of(&files))]));
    desk.write(
        "cluttered.zip",
        zip_of(&[
            ("My Bot\\main.py", main.as_bytes()),
            ("My Bot\\brain\\pick.py", brain.as_bytes()),
            ("My Bot/.DS_Store", b""),
            ("My Bot/__pycache__/main.cpython-312.pyc", b""),
            ("My Bot/venv/pyvenv.cfg", b""),
            ("My Bot/venv/lib/main.py", b"raise SystemExit"),
            ("__MACOSX/My Bot/._main.py", b"\0"),
        ]),
    );
    let players = "plain flat.zip nested.ZIP cluttered.zip";
    let findings = desk.parlor(&format!("check tictactoe {players} --grace 60s --json")).json();
    let findings = findings.as_array().unwrap();
    assert_eq!(findings.len(), 4);
    assert_eq!(findings[0]["hash"].as_str().unwrap().len(), 64);
    assert!(findings.iter().all(|finding| finding["hash"] == findings[0]["hash"]));
}

#[test]
fn what_editors_do_to_a_file_is_forgiven() {
    let desk = Desk::new();
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    desk.write("Zoë's Bot.PY", windows(&picker(0)));
    desk.write("script/play.txt", picker(0));
    desk.write("script/run.sh", windows("#!/bin/sh\nexec python3 play.txt\n"));
    desk.write("script/Bot.toml", windows("run = './run.sh'\n"));
    desk.write("renamed.java", windows(include_str!("../../starters/Bot.java")));
    assert_eq!(
        desk.check("tictactoe \"Zoë's Bot.PY\" script renamed.java --sandbox"),
        ["Zoë's Bot: ok", "script: ok", "renamed: ok"]
    );
}

#[test]
fn a_manifest_names_builds_and_runs_anything_once_for_each_version() {
    let desk = Desk::new();
    let build = format!("echo >>{}; cp source made", desk.path("builds").display());
    let manifest = format!("name = 'Rooks'\nbuild = '{build}'\nrun = ['python3', 'made']");
    desk.write("mine/bot.toml", manifest);
    desk.write("mine/source", picker(0));
    assert_eq!(desk.check("tictactoe mine mine/"), ["Rooks (mine): ok", "Rooks (mine/): ok"]);
    assert_eq!(desk.check("tictactoe Castles=mine"), ["Castles: ok"]);
    assert_eq!(desk.read("builds").len(), 1);
    assert!(!desk.path("mine/made").exists());

    desk.write("mine/source", picker(1));
    assert_eq!(desk.check("tictactoe mine"), ["Rooks: ok"]);
    assert_eq!(desk.read("builds").len(), 2);
}

#[test]
fn an_archive_that_passes_a_limit_is_refused_and_stops_no_other() {
    let desk = Desk::new();
    let bot = picker(0).into_bytes();
    desk.write("class/a.zip", zip_of(&[("bot.py", &bot), ("../../climbed", b"")]));
    let absolute = desk.path("climbed").display().to_string();
    desk.write("class/b.zip", zip_of(&[("bot.py", &bot), (&absolute, b"")]));

    let mut linked = ZipWriter::new(Cursor::new(Vec::new()));
    linked.add_symlink("bot.py", "../bot.py", SimpleFileOptions::default()).unwrap();
    desk.write("class/c.zip", linked.finish().unwrap().into_inner());
    desk.write("class/d/notes", "");
    std::os::unix::fs::symlink(desk.path("bot.py"), desk.path("class/d/bot.py")).unwrap();

    desk.shell("truncate -s 65M big && zip -q class/e.zip bot.py big").ok();
    let names: Vec<String> = (0..2001).map(|number| format!("{number}.py")).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    desk.write("class/f.zip", zip_of(&many));
    let wrap = |inner: Vec<u8>, _| zip_of(&[("in.zip", &inner)]);
    desk.write("class/g.zip", (0..3).fold(zip_of(&[("bot.py", &bot)]), wrap));
    desk.write("class/h.zip", zip_of(&[(&format!("{}bot.py", "in/".repeat(21)), &bot)]));
    desk.write("class/i.zip", (0..2).fold(zip_of(&[("bot.py", &bot)]), wrap));

    let expected = [
        "a: holds a path that climbs out",
        "b: holds a path that climbs out",
        "c: holds a link",
        "d: holds a link",
        "e: is 66 MiB when unpacked, and the limit is 64 MiB",
        "f: holds 2001 files, and the limit is 2000",
        "g: has zips inside zips more than 3 deep",
        "h: has folders more than 20 deep",
        "i: ok",
    ];
    let lines = desk.check("tictactoe --entries class");
    assert_eq!(lines.len(), expected.len());
    lines.iter().zip(expected).for_each(|(line, start)| has(line, &[start]));
    assert!(!desk.path("climbed").exists());
}

#[test]
fn a_player_that_runs_as_it_stands_is_still_a_command_in_our_folder() {
    let desk = Desk::new();
    desk.write("a=b.py", format!("#!/usr/bin/env python3\nopen('ran', 'w')\n{}", picker(0)));
    desk.shell("chmod +x a=b.py").ok();
    let summary = desk.play("tictactoe ./a=b.py 'old=python3 bot.py first' --games 2").clean();
    assert_eq!(summary["players"], serde_json::json!(["./a=b.py", "old"]));
    assert!(desk.path("ran").exists());
}

#[test]
fn a_match_does_not_begin_with_a_broken_entry() {
    let desk = Desk::new();
    desk.write("new.c", "int main(void) { return missing_name; }");
    let ran = desk.play("tictactoe new.c house:random");
    ran.fails(1, "new: does not build");
    assert_eq!(ran.stdout, "");
}

#[test]
fn a_choice_between_two_programs_is_told_and_a_whole_download_is_no_entry() {
    let desk = Desk::new();
    desk.write("class/Ann Lee_1_assignsubmission_file/bot.py", picker(0));
    desk.write("class/Ann Lee_1_assignsubmission_file/bot_final.py", picker(1));
    desk.write("class/Bo Ng_2_assignsubmission_file/bot.py", picker(2));
    let ran = desk.parlor("check tictactoe --entries class --grace 60s");
    has(&ran.stderr, &["Ann Lee: bot.py was run, and bot_final.py could be the program too"]);
    assert!(!ran.stderr.contains("Bo Ng"));
    has(&desk.check("tictactoe class")[0], &["give a whole download to --entries"]);
    desk.parlor("tournament tictactoe class --against house:random")
        .fails(1, "no game could be played");
}
