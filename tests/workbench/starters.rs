//! Each starter is written, built and played by the very steps that `new-bot` prints.

use parlor_rules::Ruleset;

use crate::desk::Desk;

fn plays_every_ruleset(language: &str) {
    let desk = Desk::new();
    let written = desk.parlor(&format!("new-bot --lang {language} 'my bot'"));
    let steps: Vec<&str> =
        written.ok().lines().filter_map(|line| line.strip_prefix("  ")).collect();
    let (play, preparation) = steps.split_last().unwrap();
    desk.shell(&preparation.join(" && ")).ok();
    for ruleset in Ruleset::ALL {
        let play = play.replace("uttt", ruleset.name()).replace("house:easy", "house:random");
        let options = "--games 2 --concurrency 1 --grace 60s --json";
        assert_eq!(desk.shell(&format!("{} && {play} {options}", steps[0])).clean()["games"], 2);
    }
}

#[test]
fn python() {
    plays_every_ruleset("python");
}

#[test]
fn javascript() {
    plays_every_ruleset("javascript");
}

#[test]
fn rust() {
    plays_every_ruleset("rust");
}

#[test]
fn cpp() {
    plays_every_ruleset("cpp");
}

#[test]
fn java() {
    plays_every_ruleset("java");
}

#[test]
fn a_bot_that_exists_is_not_overwritten() {
    let desk = Desk::new();
    let before = desk.read("bot.py");
    desk.parlor("new-bot --lang python").fails(1, "bot.py exists");
    assert_eq!(desk.read("bot.py"), before);
}
