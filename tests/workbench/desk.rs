//! A scratch folder in which to run `parlor`.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const PARLOR: &str = env!("CARGO_BIN_EXE_parlor");
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// Holds `bot.py`, and has `parlor` on its path and a cache of its own.
pub(crate) struct Desk {
    folder: TempDir,
    cache: TempDir,
}

pub(crate) struct Ran {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// Killed when dropped, so that a failed test leaves no endless match.
pub(crate) struct Running<'a>(Child, &'a Desk);

impl Desk {
    pub(crate) fn new() -> Desk {
        let desk = Desk { folder: TempDir::new().unwrap(), cache: TempDir::new().unwrap() };
        desk.write("bot.py", include_str!("bot.py"));
        desk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Empty while there is no such file.
    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub(crate) fn records(&self, name: &str) -> Vec<Value> {
        json_lines(&self.read(name))
    }

    fn command(&self, script: &str) -> Command {
        let folder = Path::new(PARLOR).parent().unwrap().display();
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(self.folder.path()).stdin(Stdio::null());
        shell.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        shell.env("XDG_CACHE_HOME", self.cache.path());
        shell.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        shell
    }

    pub(crate) fn shell(&self, script: &str) -> Ran {
        let Output { status, stdout, stderr } = self.command(script).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: status.code(), stdout, stderr }
    }

    pub(crate) fn parlor(&self, arguments: &str) -> Ran {
        self.shell(&format!("parlor {arguments}"))
    }

    /// A match as JSON, with time enough for any machine.
    pub(crate) fn play(&self, arguments: &str) -> Ran {
        self.parlor(&format!("match {arguments} --grace 60s --json"))
    }

    /// Each line of `parlor check`: a name, and `ok` or the problem.
    #[track_caller]
    pub(crate) fn check(&self, arguments: &str) -> Vec<String> {
        let ran = self.parlor(&format!("check {arguments} --grace 60s --json"));
        let findings: Vec<Value> = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
        let has_passed = findings.iter().all(|finding| finding["ok"] == true);
        assert_eq!(ran.code, Some(i32::from(!has_passed)), "{}", ran.stderr);
        let line = |finding: &Value| {
            assert_eq!(finding["ok"], finding["problem"].is_null());
            let problem = finding["problem"].as_str().unwrap_or("ok");
            format!("{}: {problem}", finding["name"].as_str().unwrap())
        };
        findings.iter().map(line).collect()
    }

    pub(crate) fn start(&self, arguments: &str) -> Running<'_> {
        let script = format!("exec parlor {arguments} >stdout 2>stderr");
        Running(self.command(&script).spawn().unwrap(), self)
    }
}

impl Running<'_> {
    pub(crate) fn id(&self) -> u32 {
        self.0.id()
    }

    pub(crate) fn signal(self, name: &str) -> Ran {
        self.1.shell(&format!("kill -s {name} {}", self.0.id())).ok();
        self.finish()
    }

    pub(crate) fn finish(mut self) -> Ran {
        let code = self.0.wait().unwrap().code();
        Ran { code, stdout: self.1.read("stdout"), stderr: self.1.read("stderr") }
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Ran {
    #[track_caller]
    pub(crate) fn ok(&self) -> &str {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        &self.stdout
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(self.ok()).unwrap()
    }

    /// The summary of a match in which nobody forfeited.
    #[track_caller]
    pub(crate) fn clean(&self) -> Value {
        let summary = self.json();
        assert_eq!(summary["forfeits"], Value::Array(Vec::new()), "{}", self.stderr);
        summary
    }

    /// The game, the player and the reason of each forfeit.
    #[track_caller]
    pub(crate) fn forfeits(&self) -> Vec<String> {
        let describe = |it: &Value| {
            format!("{} {} {}", it["game"], it["player"], it["reason"].as_str().unwrap())
        };
        self.json()["forfeits"].as_array().unwrap().iter().map(describe).collect()
    }

    #[track_caller]
    pub(crate) fn fails(&self, code: i32, cause: &str) {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        has(&self.stderr, &[cause]);
    }
}

#[track_caller]
pub(crate) fn has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

pub(crate) fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The moves of each game of a match's records, in the order of the games.
pub(crate) fn games(mut records: Vec<Value>) -> Vec<Vec<String>> {
    records.sort_by_key(|record| record["match"]["game"].as_u64());
    records.iter().map(|record| serde_json::from_value(record["moves"].clone()).unwrap()).collect()
}

#[track_caller]
pub(crate) fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A zip of files with these paths, exactly as they are written.
pub(crate) fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A Python bot that always plays the legal move at this place, counted round.
pub(crate) fn picker(place: usize) -> String {
    format!(
        r#"import json, sys
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "turn":
        print("picking", {place}, file=sys.stderr, flush=True)
        print(turn["legal"][{place} % len(turn["legal"])], flush=True)
"#
    )
}
