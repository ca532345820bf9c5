//! Random runs through the real server, checked against a recomputation from the games.
//!
//! `PARLOR_MODEL_SEEDS=7` runs one seed, and `PARLOR_MODEL_SEEDS=100..150` many. A seed fixes the
//! test's choices but not the server's own dice, so a failure also prints the steps taken.

mod checks;
mod games;
mod looking;
mod matches;
mod standings;
mod steps;
mod world;

pub(crate) mod glicko;

use std::ops::Range;
use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;

use crate::support::*;
use world::World;

const USUAL_SEEDS: Range<u64> = 1..3;
const STEPS: usize = 200;
const MOST_STEPS: usize = 5_000;

/// The last run goes on until the runs have reached all of these between them.
const GOALS: [&str; 24] = [
    "join",
    "move",
    "forfeit",
    "socket drop",
    "pause",
    "next round",
    "removal in play",
    "replay",
    "replay of a rated game",
    "stop",
    "steering refused",
    "sign-in in play",
    "deletion in play",
    "restart",
    "start: match",
    "start: round-robin",
    "start: swiss",
    "start: double-elimination",
    "start: paced",
    "start: rated",
    "start: unrated",
    "start: with a guest",
    "start: with a shared owner",
    "start: after an earlier contest",
];

fn seeds() -> Range<u64> {
    let Ok(wanted) = std::env::var("PARLOR_MODEL_SEEDS") else { return USUAL_SEEDS };
    let number = |text: &str| text.parse::<u64>().expect("a seed such as 7, or seeds such as 1..9");
    match wanted.split_once("..") {
        Some((first, end)) => number(first)..number(end),
        None => number(&wanted)..number(&wanted) + 1,
    }
}

fn missing(world: &World, goals: &[&'static str]) -> Vec<&'static str> {
    goals.iter().copied().filter(|goal| !world.reached.contains(*goal)).collect()
}

async fn run(world: &mut World<'_>, goals: &[&'static str]) {
    while world.diary.len() < STEPS || !missing(world, goals).is_empty() {
        assert!(
            world.diary.len() < MOST_STEPS,
            "the run never reached {:?}",
            missing(world, goals)
        );
        world.take_a_step().await;
        world.look().await;
        world.check_latest_contests();
    }
    world.check_everything().await;
    world.play_everything_out().await;
    world.check_everything().await;
}

async fn run_every_seed(database: Database) {
    let mut node = Node::start(&database).await;
    let mut unreached = Vec::from(GOALS);
    for seed in seeds() {
        let mut world = World::new(&mut node, seed);
        let goals = if seed + 1 == seeds().end { &unreached[..] } else { &[] };
        // Caught so that the seed is named whichever assertion fails.
        if let Err(panic) = AssertUnwindSafe(run(&mut world, goals)).catch_unwind().await {
            let message = panic.downcast_ref::<String>().map_or("see above", String::as_str);
            eprintln!("the steps of seed {seed}:\n{}", world.diary.join("\n"));
            panic!("seed {seed} failed after {} steps: {message}", world.diary.len());
        }
        unreached = missing(&world, &unreached);
        let (steps, games) = (world.diary.len(), world.games.len());
        let left_out = missing(&world, &GOALS);
        println!("seed {seed}: {steps} steps, {games} games, without {left_out:?}");
    }
    assert_eq!(unreached, [""; 0]);
}

on_both_databases! {
    async fn results_agree_with_the_games_whatever_happens(database) {
        run_every_seed(database).await;
    }
}
