//! Rulesets in JavaScript: the bundled ones against known counts, and what a faulty one is told.

#![allow(clippy::unwrap_used, reason = "a panic is how a test's helper fails")]

use parlor_rules::{
    Audience, Position, PositionView, Reason, Record, Rules, Script, Seat, read_games,
};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::json;

/// Each export has a line of its own.
const NIM: &str = r#"export const name = "nim", title = "Nim", seats = [2, 2], longest = 7;
export const start = () => ({ left: 7, mover: 0 });
export const turn = (state) => (state.left > 0 ? state.mover : null);
export const legal = (state) => ["1", "2"].slice(0, state.left);
export const play = (state, move) => ({ left: state.left - move, mover: 1 - state.mover });
export const scores = (state) => [state.mover, 1 - state.mover];
"#;

/// Nim with `line` in place of the one with this number, or after the last.
fn nim_with(number: usize, line: &str) -> String {
    let mut lines: Vec<&str> = NIM.lines().chain([""]).collect();
    lines[number - 1] = line;
    lines.join("\n")
}

fn bundled(name: &str) -> Rules {
    name.parse().unwrap()
}

fn random_move(position: &mut Position, rng: &mut StdRng) {
    if !position.play_chance(rng) {
        position.play(position.legal().choose(rng).unwrap()).unwrap();
    }
}

#[test]
fn move_counts_are_open_spiels() {
    for (name, counts) in [
        ("connect-four", [7, 49, 343, 2_401, 16_807, 117_649, 823_536]),
        ("reversi", [4, 12, 56, 244, 1_396, 8_200, 55_092]),
    ] {
        let start = Position::start(bundled(name), 2).unwrap();
        assert_eq!([1, 2, 3, 4, 5, 6, 7].map(|depth| start.perft(depth)), counts);
    }
}

#[test]
fn all_four_bundled_scripts_pass_their_check() {
    let names: Vec<&str> = Script::bundled().iter().map(|script| script.name()).collect();
    assert_eq!(names, ["connect-four", "reversi", "prisoners-dilemma", "liars-dice"]);
    for script in Script::bundled() {
        script.check().unwrap();
    }
}

#[test]
fn games_of_the_hidden_ones_are_scored_by_their_rules() {
    let rounds = [["cooperate", "defect"], ["cooperate", "cooperate"], ["defect", "defect"]];
    let moves = rounds.iter().cycle().take(10).flatten();
    let dilemma = Position::after(bundled("prisoners-dilemma"), 2, moves).unwrap();
    assert_eq!(dilemma.scores(), Some(vec![3 * 3 + 3, 4 * 5 + 3 * 3 + 3]));

    // Seat 0 bids too high twice, and then doubts a true bid.
    let moves = "die 1,die 2,die 3,die 4,die 5,die 6,bid 2 6,liar,\
        die 1,die 1,die 2,die 2,die 2,bid 3 1,liar,\
        die 4,die 4,die 5,die 6,bid 1 4,bid 2 4,liar";
    let dice = Position::after(bundled("liars-dice"), 2, moves.split(',')).unwrap();
    assert_eq!(dice.result().unwrap().winner, Some(Seat(1)));
}

#[test]
fn each_mistake_is_explained_with_its_line() {
    let counter = "let n = 0; export const start = () => ({ left: 7, mover: 0, n: n++ });";
    for (number, line, words) in [
        (4, "", "the export `legal` is missing"),
        (1, "export const name = 'uttt';", "is one of Parlor's own"),
        (1, "export const name = 'My Nim';", "name is \"My Nim\", and should be up to 32"),
        (
            1,
            "export const name = 'reversi', title = 'R', seats = [2, 2], longest = 7;",
            "is one of Parlor's own",
        ),
        (1, "export const name = 'n', title = 'N', seats = [2, 7];", "seats is [2,7]"),
        (3, "export const turn = (state) => {{;", "SyntaxError"),
        (7, "import fs from 'node:fs';", "can import nothing"),
        (7, "await null;", "cannot await"),
        (7, "export const View = (s) => s;", "line 7: View is exported; did you mean `view`?"),
        (7, "export const view = (s) => s, show = () => '?';", "did you mean `shown`?"),
        (7, "export const shown = () => '?';", "shown needs the export `view`"),
        (7, "export const draw = () => ({ row: [7] });", "write String(7) to show it"),
        (2, counter, "line 2: start is impure"),
        (
            2,
            "export const start = () => ({ left: Math.random() });",
            "line 2: in start: Error: Math.random",
        ),
        (2, "export const start = () => ({ left: Date.now() });", "has no clock"),
        (
            2,
            "export const start = () => ({ left: 7, mover: 0, seen: [new Set()] });",
            "result.seen[0] is a Set",
        ),
        (2, "export const start = () => ({ left: 7, mover: 0, x: 0 / 0 });", "result.x is NaN"),
        (
            2,
            "export const start = () => ({ left: 7, mover: 0, x: undefined });",
            "result.x is undefined",
        ),
        (2, "export const start = () => { const a = []; a.push(a); return a; };", "circular"),
        (2, "export const start = () => ({ pad: 'x'.repeat(70000) });", "the limit is 65536"),
        (
            3,
            "export const turn = () => 2;",
            "line 3: turn returned 2, and should return a seat from 0 to 1",
        ),
        (4, "export const legal = (state) => [1, 2];", "line 4: legal offered 1"),
        (4, "export const legal = (state) => ['Take'];", "lower-case"),
        (4, "export const legal = (state) => [];", "returned no move"),
        (4, "export const legal = (state) => ['1', '1'];", "lists \"1\" twice"),
        (4, "export const legal = (state) => Array(2 ** 32 - 1);", "the limit is 1000"),
        (
            4,
            "export const legal = (state) => (state.asked = true, ['1']);",
            "line 4: legal is impure",
        ),
        (5, "export const play = (state) => { state.left--; };", "line 5: play returned undefined"),
        (5, "export const play = (state) => state;", "does not end after 7 entries"),
        (
            6,
            "export const scores = () => [1];",
            "line 6: scores returned [1], and should return an array of 2",
        ),
        (
            7,
            "export const draw = () => ({ row: [{ move: '3' }] });",
            "line 7: draw offers the illegal move \"3\"",
        ),
        (7, "export const draw = () => ({ row: [{ colour: 0 }] });", "the key \"colour\""),
        (7, "export const draw = () => ({ grid: [[0], [0, 1]] });", "rows must be of one length"),
        (
            7,
            "export const view = (s) => s, guess = (s) => ({ ...s, left: 9 });",
            "guess returned a state whose view",
        ),
    ] {
        let error = Script::load(&nim_with(number, line))
            .and_then(|script| script.check())
            .expect_err(line);
        assert!(error.to_string().contains(words), "{line}\n{error}");
    }
    Script::load(&format!("\u{feff}{}", NIM.replace('\n', "\r\n"))).unwrap().check().unwrap();
}

#[test]
fn a_script_that_throws_or_passes_a_bound_ends_only_that_game() {
    for (mischief, words) in [
        ("null.x", "TypeError"),
        ("throw 'mine'", "mine"),
        ("for (;;);", "stopped after"),
        ("for (;;) try { for (;;); } catch {}", "stopped after"),
        ("/(a+)+$/.test('a'.repeat(50) + 'b')", "stopped after"),
        ("(function deeper() { deeper(); })()", "overflowed the stack"),
        ("const all = []; for (;;) all.push(Array(9999).fill(0));", "memory limit"),
        ("state.x = [...Array(40)].reduce((inner) => [inner], 0); return state;", "levels deep"),
        ("state.x = '\\ud800'; return state;", "half a Unicode character"),
    ] {
        let play = format!(
            "export const play = (state, move) => {{ if (move === '2') {{ {mischief} }} \
             return {{ left: state.left - 1, mover: 1 - state.mover }}; }};"
        );
        let rules = Script::load(&nim_with(5, &play)).unwrap().into();
        let mut other = Position::after(rules, 2, ["1"]).unwrap();
        let broken = Position::after(rules, 2, ["1", "2"]).unwrap();
        let failure = broken.failure().unwrap();
        assert!(failure.starts_with("nim, line 5: ") && failure.contains(words), "{failure}");
        let result = broken.result().unwrap();
        assert_eq!((result.has_verdict(), result.reason), (false, Reason::Abandoned));

        (0..6).for_each(|_| other.play("1").unwrap());
        assert_eq!(other.result().unwrap().winner, Some(Seat(0)));
    }
}

#[test]
fn a_script_finds_no_way_out() {
    let names = "Date performance console require process std os fetch WeakRef FinalizationRegistry setTimeout";
    let start = format!(
        "export const start = () => ({{ found: '{names} JSON'.split(' ').filter((it) => it in globalThis), left: 7, mover: 0 }});"
    );
    let position = Position::start(Script::load(&nim_with(2, &start)).unwrap().into(), 2).unwrap();
    assert_eq!(json!(position.state())["found"], json!(["JSON"]));
}

#[test]
fn a_seat_sees_only_its_own_dice_until_the_game_is_over() {
    let throws = ["die 1", "die 2", "die 3", "die 4", "die 5", "die 6"];
    let mut position = Position::after(bundled("liars-dice"), 2, throws).unwrap();
    let seen =
        |view: PositionView| json!([view.moves, json!(view.state)["dice"], view.legal.len()]);
    let none = json!([null, null, null]);
    let unseen = ["die ?"; 3];
    assert_eq!(
        seen(position.view_for(Audience::Seat(Seat(0)))),
        json!([([&throws[..3], &unseen].concat()), [[1, 2, 3], none], 36])
    );
    assert_eq!(
        seen(position.view_for(Audience::Seat(Seat(1)))),
        json!([([&unseen, &throws[3..]].concat()), [none, [4, 5, 6]], 0])
    );
    assert_eq!(seen(position.view()), json!([([unseen, unseen].concat()), [none, none], 0]));

    let mut rng = StdRng::seed_from_u64(1);
    while position.result().is_none() {
        random_move(&mut position, &mut rng);
    }
    assert_eq!(position.view().moves, position.moves());
}

#[test]
fn views_and_records_name_the_script_and_read_back() {
    let mut rng = StdRng::seed_from_u64(1);
    for &script in Script::bundled() {
        let mut position = Position::start(script.into(), 2).unwrap();
        while position.result().is_none() {
            random_move(&mut position, &mut rng);
            let view = position.view_for(position.turn().seat().into());
            let written = json!(view);
            assert_eq!(
                [&written["ruleset"], &written["script"]["sha256"]],
                [script.name(), script.sha256()]
            );
            assert_eq!(serde_json::from_value::<PositionView>(written).unwrap(), view);
        }
        let record = Record::new(&position, ["a".into(), "b".into()], position.result());
        let line = serde_json::to_string(&record).unwrap();
        assert_eq!(line.matches("\"ruleset\"").count(), 1);
        assert_eq!(read_games(line.as_bytes()).records, [record]);
        let of_another_version = line.replace(script.sha256(), &"0".repeat(64));
        assert!(
            read_games(of_another_version.as_bytes()).damage[0].message.contains("is not at hand")
        );
    }
}
