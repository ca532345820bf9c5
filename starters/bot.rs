//! A Parlor bot for any ruleset: it reads one position a line and prints one move a turn.

use std::hash::{BuildHasher, RandomState};

fn choose<'a>(legal: &[&'a str], moves: &[&str]) -> &'a str {
    // Make it smarter here. `moves` is the game so far; a crate such as serde_json reads `state`.
    // To log, use eprintln!: standard output is only for moves.
    let random = RandomState::new().hash_one(moves);
    legal[random as usize % legal.len()]
}

/// The list of moves under `key`. Parlor writes no blanks between tokens, and no move has an escape.
fn list<'a>(line: &'a str, key: &str) -> Vec<&'a str> {
    let rest = line.split(&format!("\"{key}\":[")).nth(1).unwrap_or("");
    let inside = rest.split(']').next().unwrap_or("");
    inside.split('"').skip(1).step_by(2).collect()
}

fn main() -> std::io::Result<()> {
    for line in std::io::stdin().lines() {
        let line = line?;
        if line.contains(r#""type":"turn""#) {
            println!("{}", choose(&list(&line, "legal"), &list(&line, "moves")));
        }
    }
    Ok(())
}
