//! A script, from `new-game` to a tournament.

use serde_json::json;

use crate::desk::{Desk, has, picker};

fn with_a_game() -> Desk {
    let desk = Desk::new();
    desk.parlor("new-game kalah").ok();
    desk
}

#[test]
fn a_new_game_is_sound_and_is_never_written_over() {
    let desk = with_a_game();
    has(&desk.read("parlor.d.ts"), &["declare namespace Parlor"]);
    has(
        desk.parlor("check-game kalah.js").ok(),
        &["Kalah is sound", "Length", "Branching", "First-mover advantage"],
    );
    assert_eq!(desk.parlor("check-game kalah.js --json").json()["tables"][0]["most_choices"], 16);
    assert_eq!(desk.parlor("perft kalah.js 3").ok(), format!("{}\n", 16 * 15 * 14));
    desk.parlor("new-game kalah").fails(1, "kalah.js exists");
    desk.parlor("new-game reversi").fails(2, "one of Parlor's own");
    desk.parlor("new-game 'my game'").fails(2, "lower-case letters");

    desk.write("slip.js", desk.read("kalah.js").replace("return state;", "return stat;"));
    let line =
        1 + desk.read("slip.js").lines().position(|line| line.contains("return stat;")).unwrap();
    desk.parlor("check-game slip.js")
        .fails(1, &format!("slip.js: line {line}: in play: ReferenceError"));
    desk.parlor("check-game missing.js").fails(1, "cannot read missing.js");
}

#[test]
fn its_records_replay_without_the_file_and_resume_only_with_the_same_version() {
    let desk = with_a_game();
    let play = |games: u32| {
        desk.play(&format!(
            "kalah.js 'python3 bot.py first' house:easy --games {games} --out g --resume"
        ))
    };
    assert_eq!(play(2).clean()["ruleset"], "kalah");
    assert_eq!(play(4).clean()["games"], 4);

    desk.write("kalah.js", desk.read("kalah.js") + "// changed\n");
    play(6).fails(1, "another version of kalah");
    desk.shell("mv kalah.js changed.js").ok();
    has(desk.parlor("replay g --game 4").ok(), &["Game 4: kalah", "a b c d", "X: "]);
    assert_eq!(desk.parlor("analyze g --game 2 --json").json()["ruleset"], "kalah");
    desk.shell("sed -n 2p g | parlor replay - --script changed.js").fails(1, "is not at hand");
}

#[test]
fn a_class_is_marked_at_it() {
    let desk = with_a_game();
    desk.write("class/ann.py", picker(0));
    desk.parlor("tournament kalah.js --entries class --against house:random --games 2 --grace 60s --feedback out").ok();
    desk.shell("rm kalah.js").ok();
    has(desk.parlor("replay out/ann/games.jsonl").ok(), &["2  kalah"]);
}

#[test]
fn a_bot_is_sent_only_its_own_view_until_the_end() {
    let desk = Desk::new();
    desk.play("liars-dice house:random 'python3 bot.py spy' house:random --games 1 --out g")
        .clean();
    let heard = desk.records("heard");
    let (end, turns) = heard.split_last().unwrap();
    assert_eq!(end["moves"], desk.records("g")[0]["moves"]);
    assert_eq!([&turns[0]["seats"], &turns[0]["moves"][0]], [&json!(3), &json!("die ?")]);
    for turn in turns {
        let faces = |seat: usize| turn["state"]["dice"][seat].as_array().unwrap();
        assert!(faces(0).iter().chain(faces(2)).all(|face| face.is_null()));
        assert!(faces(1).iter().all(|face| face.is_u64()));
    }
}

#[test]
fn the_engine_and_a_starter_play_every_bundled_game() {
    let desk = Desk::new();
    desk.parlor("new-bot --lang python starter").ok();
    for script in parlor_rules::Script::bundled() {
        let name = script.name();
        let players = format!("'parlor engine {name} --move-time 2ms' starter");
        assert_eq!(desk.play(&format!("{name} {players} --games 2")).clean()["games"], 2);
    }
}

#[test]
fn a_game_in_which_the_script_fails_counts_for_nobody() {
    let desk = with_a_game();
    desk.write(
        "kalah.js",
        desk.read("kalah.js").replace("return [0, 1].map", "return nothing.map"),
    );
    let ran = desk.play("kalah.js house:random house:random --games 4 --out g");
    let summary = ran.clean();
    assert_eq!(
        json!([summary["wins"], summary["broken"], summary["strength"]]),
        json!([[0, 0], 4, null])
    );
    has(&ran.stderr, &["failed in 4 of the games", "kalah, line", "nothing is not defined"]);
    has(desk.parlor("replay g").ok(), &["The script failed"]);
    desk.play("kalah.js house:random house:random --sprt 0,10")
        .fails(1, "the script fails in most games");
    let results = desk.parlor("tournament kalah.js house:random house:random --json").json();
    assert_eq!([&results["standings"][0]["games"], &results["standings"][0]["losses"]], [0, 0]);
}

#[test]
fn pictures_are_drawn_in_the_terminal_as_text() {
    let desk = with_a_game();
    let board = " 1 2 3 4 5 6 7\n + + + + + + +\n";
    has(
        desk.parlor("position connect-four 4 4 5").ok(),
        &[board, " + + + O + + +\n + + + X X + +\n"],
    );
    let dice = "position liars-dice 'die 1' 'die 2' 'die 3' 'die 4' 'die 5' 'die 6'";
    has(desk.parlor(dice).ok(), &["You: [1] [2] [3]\nSeat 2: [?] [?] [?]"]);

    desk.write("raw.js", desk.read("kalah.js").replace("export function draw", "function draw"));
    has(desk.parlor("position raw.js a1").ok(), &[r#""squares":[0,null"#, "Moves: b1, c1"]);
    desk.write("raw.js", desk.read("raw.js") + "export const draw = () => '\\x1b]0;owned\\x07';");
    desk.write("raw.js", desk.read("raw.js").replace("function draw", "function unused"));
    assert!(!desk.shell("CLICOLOR_FORCE=1 parlor position raw.js").ok().contains("\x1b]"));

    let played =
        desk.shell("yes defect | parlor play prisoners-dilemma --vs house:random --second");
    has(played.ok(), &["house-random: ?", "All rounds are played."]);
}
