//! Each starter is written, built and played by the very steps that `new-bot` prints.

use parlor_rules::Ruleset;

use crate::desk::{Desk, has};

/// Its only move is written with every kind of escape, and its state has every kind of value.
const ODD_GAME: &str = r#"export const name = "odd", title = "Odd", seats = [2, 2], longest = 1;
export const start = () => ({ "a\"]": [[], {}, null, true, -1.5e-7, "\n\u0001,}"], move: 'é"\\]', over: false });
export const turn = ({ over }) => (over ? null : 0);
export const legal = ({ move }) => [move];
export const play = (state) => ({ ...state, over: true });
export const scores = () => [1, 0];
"#;

/// `reading` is a file, a line of its `choose`, and code to put before that, which checks the odd game's state.
fn plays_every_ruleset(language: &str, reading: Option<[&str; 3]>) {
    let desk = Desk::new();
    let written = desk.parlor(&format!("new-bot --lang {language} 'my bot'"));
    let steps: Vec<&str> =
        written.ok().lines().filter_map(|line| line.strip_prefix("  ")).collect();
    let (play, preparation) = steps.split_last().unwrap();
    if let Some([file, line, before]) = reading {
        let path = format!("my bot/{file}");
        has(&desk.read(&path), &[line]);
        desk.write(&path, desk.read(&path).replace(line, &format!("{before}\n{line}")));
    }
    desk.write("my bot/odd.js", ODD_GAME);
    desk.shell(&preparation.join(" && ")).ok();
    for ruleset in Ruleset::ALL.iter().map(|ruleset| ruleset.name()).chain(["odd.js"]) {
        let play = play.replace("uttt", ruleset).replace("house:easy", "house:random");
        let options = "--games 2 --opening-plies 0 --concurrency 1 --grace 60s --json";
        assert_eq!(desk.shell(&format!("{} && {play} {options}", steps[0])).clean()["games"], 2);
    }
}

#[test]
fn python() {
    plays_every_ruleset("python", None);
}

#[test]
fn javascript() {
    plays_every_ruleset("javascript", None);
}

#[test]
fn rust() {
    let check = r#"let odd = &turn["state"]["a\"]"];
        if turn["ruleset"].text() == "odd" {
            assert!(odd[2] == Json::Null && odd[3] == Json::Bool(true));
            assert!(odd[4].number() == Some(-1.5e-7) && odd[5].text() == "\n\x01,}");
        }"#;
    plays_every_ruleset("rust", Some(["bot.rs", "let legal = ", check]));
}

#[test]
fn cpp() {
    let check = r#"const Json& odd = turn["state"]["a\"]"];
        if (turn["ruleset"].text == "odd"
            && !(odd[2].is_null && odd[3].number == 1 && odd[4].number == -1.5e-7 && odd[5].text == "\n\x01,}"))
          return "misread";"#;
    plays_every_ruleset("cpp", Some(["bot.cpp", "return legal[", check]));
}

#[test]
fn java() {
    let check = r#"Json odd = turn.get("state").get("a\"]");
        if (turn.get("ruleset").text.equals("odd")
            && !(odd.get(2).isNull && odd.get(3).number == 1 && odd.get(4).number == -1.5e-7
                && odd.get(5).text.equals("\n\1,}")))
          return "misread";"#;
    plays_every_ruleset("java", Some(["Bot.java", "return legal.get(", check]));
}

#[test]
fn a_bot_that_exists_is_not_overwritten() {
    let desk = Desk::new();
    let before = desk.read("bot.py");
    desk.parlor("new-bot --lang python").fails(1, "bot.py exists");
    assert_eq!(desk.read("bot.py"), before);
}

#[test]
fn the_printed_command_names_a_python_that_works() {
    let desk = Desk::new();
    desk.write("bin/python3", "#!/bin/sh\necho 'Python was not found; see the Store.'\nexit 49");
    desk.write("bin/py", "#!/bin/sh");
    let ran = desk.shell("chmod +x bin/*; PATH=$PWD/bin:$PATH parlor new-bot --lang python mine");
    has(ran.ok(), &["parlor match uttt \"py bot.py\" house:easy"]);
}

#[test]
fn the_searching_bot_says_what_it_needs() {
    let desk = Desk::new();
    desk.parlor("new-bot --lang java --search").fails(2, "use --lang python");
    desk.parlor("new-bot --lang python --search mine").ok();
    desk.shell("python3 -m venv --without-pip bare").ok();
    let found = desk.check("uttt mine --sandbox --read-only bare");
    has(&found[0], &["needs the Python module parlor_games"]);
}
