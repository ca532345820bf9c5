//! Training and measuring the UTTT engine. Only the `lab` example uses this, and none of it is
//! a stable interface.

mod learn;
mod self_play;

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, io};

use parlor_rules::games::uttt::Uttt;
use rand::SeedableRng;

use crate::budget::{Budget, Random};
use crate::uttt::guided::{self, Tuning};
use crate::uttt::net::Net;
use crate::uttt::rollout;
use crate::uttt::tree::Tree;

/// How to train a net.
pub struct Plan<'a> {
    /// Whether the net is for `uttt-count` rather than `uttt`.
    pub counts_boards: bool,
    /// The net to go on from. Without one, the first generation is played by rollouts.
    pub from: Option<&'a Path>,
    /// Written after every generation.
    pub to: &'a Path,
    /// How many times to play games and learn from them.
    pub generations: u32,
    /// Self-play games in each generation.
    pub games: u32,
    /// Search iterations for each move of those games.
    pub iterations: u32,
    /// Seeds the random choices.
    pub seed: u64,
}

/// How many generations' games a net learns from.
const WINDOW: usize = 6;

/// Alternates self-play and learning.
pub fn train(plan: &Plan) -> io::Result<()> {
    let mut rng = Random::seed_from_u64(plan.seed);
    let mut bytes = plan.from.map(fs::read).transpose()?;
    let mut learner = learn::Learner::new(bytes.as_deref(), &mut rng);
    let mut window = Vec::new();
    for generation in 1..=plan.generations {
        let net = bytes.as_deref().map(Net::from_bytes);
        window.push(self_play::samples(plan, net.as_ref(), &mut rng));
        window.drain(..window.len().saturating_sub(WINDOW));
        let loss = learner.learn(&window, &mut rng);
        let learnt = learner.to_bytes();
        fs::write(plan.to, &learnt)?;
        let positions: usize = window.iter().map(Vec::len).sum();
        println!("generation {generation}: {positions} positions, mean squared error {loss:.5}");
        bytes = Some(learnt);
    }
    Ok(())
}

/// A net's file, its exploration constant and its trust in minimax values.
pub type Entrant<'a> = (&'a Path, f32, f32);

/// The first entrant's share of the points at a fixed number of iterations a move.
pub fn duel(
    counts_boards: bool,
    entrants: [Entrant; 2],
    pairs: u32,
    iterations: u32,
) -> io::Result<f64> {
    let [first, second] = entrants.map(|(path, exploration, trust)| {
        fs::read(path).map(|bytes| (Net::from_bytes(&bytes), Tuning { exploration, trust }))
    });
    Ok(self_play::duel(counts_boards, &[first?, second?], pairs, iterations))
}

/// Work done per second from the empty board, on one thread, by name.
pub fn speeds(each: Duration) -> Vec<(&'static str, f64)> {
    const A_MOVE: Duration = Duration::from_millis(90);
    let (game, mut rng) = (Uttt::new(true), Random::seed_from_u64(1));
    let mut rate = |work: &dyn Fn(&mut Random) -> u32| {
        let (began, mut done) = (Instant::now(), 0.0);
        while began.elapsed() < each {
            done += f64::from(work(&mut rng));
        }
        done / began.elapsed().as_secs_f64()
    };
    let budget = || Budget { iterations: u32::MAX, deadline: Instant::now() + A_MOVE };
    let playouts = |rng: &mut Random| {
        (0..1000)
            .map(|_| std::hint::black_box(rollout::play_out::<false>(game, rng)))
            .fold(0, |done, _| done + 1)
    };
    let net = Net::built_in(true);
    vec![
        ("playouts", rate(&playouts)),
        ("rollout iterations", rate(&|rng| rollout::search(&mut Tree::new(game), budget(), rng))),
        (
            "net iterations",
            rate(&|_| guided::search(&mut Tree::new(game), net, Tuning::BEST, budget())),
        ),
    ]
}
