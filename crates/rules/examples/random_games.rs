//! Random games of a bundled script through `Position`, for `bench/scripts/run`.
//!
//! `list RULESET N` prints N of them, each with the legal moves at every ply. `speed RULESET N` prints
//! the moves a CPU second, and `served RULESET N` the same with a new interpreter for each move.

use std::error::Error;

use cpu_time::ProcessTime;
use parlor_rules::{Position, Rules, Script};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, task, rules, games] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: random_games list|speed|served RULESET GAMES".into());
    };
    let rules: Rules = rules.parse()?;
    if task == "served" {
        Script::isolate_all(|work| work());
    }
    let mut rng = StdRng::seed_from_u64(1);
    let mut moves = 0;
    let began = ProcessTime::try_now()?;
    for _ in 0..games.parse::<u32>()? {
        let mut position = Position::start(rules, 2)?;
        let mut offers = Vec::new();
        while position.result().is_none() {
            let legal = position.legal();
            position.play(legal.choose(&mut rng).ok_or("a game with chance cannot be listed")?)?;
            offers.push(legal);
        }
        moves += position.ply();
        if task == "list" {
            let view = position.view();
            println!(
                "{}",
                json!({"moves": view.moves, "movers": view.movers, "legal": offers, "result": view.result})
            );
        }
    }
    if task != "list" {
        println!("{:.0}", moves as f64 / began.try_elapsed()?.as_secs_f64());
    }
    Ok(())
}
