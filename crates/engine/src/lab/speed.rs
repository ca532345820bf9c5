//! How fast the searches run.

use std::hint::black_box;
use std::time::{Duration, Instant};

use parlor_rules::games::uttt::Uttt;
use rand::SeedableRng;

use crate::budget::{Budget, Random};
use crate::uttt::net::Net;
use crate::uttt::net::scorer::Scorer;
use crate::uttt::net::vectors::Instructions;
use crate::uttt::rollout;
use crate::uttt::search::search;
use crate::uttt::search::tree::Tree;
use crate::uttt::search::tuning::Tuning;

const A_MOVE: Duration = Duration::from_millis(90);

/// Work done per second from the empty board, on one thread, by name.
pub fn speeds(each: Duration) -> Vec<(String, f64)> {
    let (game, mut rng) = (Uttt::new(true), Random::seed_from_u64(1));
    let budget = || Budget { iterations: u32::MAX, deadline: Instant::now() + A_MOVE };
    let playouts = rate(each, || {
        black_box(rollout::play_out::<false>(game, &mut rng));
        1
    });
    let rollouts = rate(each, || rollout::count_iterations(game, budget(), &mut rng));
    let mut speeds = vec![("playouts".into(), playouts), ("rollout iterations".into(), rollouts)];
    for instructions in Instructions::available() {
        let (mut tree, mut scorer) = (Tree::new(game), Scorer::with(Net::built_in(), instructions));
        let iterations = rate(each, || {
            tree.forget();
            search(&mut tree, &mut scorer, &Tuning::BEST, budget())
        });
        speeds.push((format!("net iterations ({})", instructions.name()), iterations));
    }
    speeds
}

fn rate(time: Duration, mut work: impl FnMut() -> u32) -> f64 {
    let (began, mut done) = (Instant::now(), 0.0);
    while began.elapsed() < time {
        done += f64::from(work());
    }
    done / began.elapsed().as_secs_f64()
}
