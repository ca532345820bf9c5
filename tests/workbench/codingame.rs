//! Programs that count on CodinGame's runtime, as commands and as entries.

use std::collections::HashSet;

use crate::desk::{Desk, games, has};

const UNFLUSHED: &str = r#"#include <stdio.h>
int main(void) {
    int r, c, n;
    while (scanf("%d %d %d", &r, &c, &n) == 3) {
        while (n--) scanf("%d %d", &r, &c);
        printf("%d %d\n", r, c);
    }
}
"#;

const READLINE: &str = r#"for (;;) {
  readline();
  const options = Array.from({ length: Number(readline()) }, () => readline());
  printErr("choosing among", options.length);
  print(options[0] + " good luck");
}
"#;

const FIRST_MOVE: &str = r#"while read -r _ && read -r n && read -r first; do
  while [ $((n -= 1)) -gt 0 ]; do read -r _; done
  echo "$first"
done
"#;

#[test]
fn c_need_not_flush_and_javascript_has_its_functions() {
    let desk = Desk::new();
    desk.write("quiet.c", UNFLUSHED);
    desk.write("lines.js", READLINE);
    desk.shell("cc -o quiet quiet.c").ok();
    for players in [
        "codingame:./quiet 'lines=codingame:node lines.js'",
        "codingame:quiet.c codingame:lines.js",
        "codingame:quiet.c codingame:lines.js --sandbox",
    ] {
        desk.shell("rm -rf g logs").ok();
        desk.play(&format!("uttt-count {players} --games 2 --out g --logs logs")).clean();
        has(&desk.read("logs/lines.log"), &["choosing among 81"]);
        has(desk.parlor("replay g --game 1").ok(), &["# good luck"]);
    }
}

#[test]
fn the_legal_moves_are_shuffled_by_the_seed() {
    let desk = Desk::new();
    desk.write("first.sh", FIRST_MOVE);
    let players = "'codingame:sh first.sh' 'codingame:sh first.sh'";
    let [one, again] = ["one", "again"].map(|file| {
        desk.play(&format!("uttt-count {players} --games 6 --seed 1 --out {file}")).clean();
        games(desk.records(file))
    });
    assert_eq!(one.iter().collect::<HashSet<_>>().len(), 6);
    assert_eq!(one, again);

    let asked = desk.parlor("ask one 'codingame:sh first.sh' --game 3 --ply 9 --grace 60s --json");
    assert_eq!(asked.json()["move"], asked.json()["recorded"]);
}
