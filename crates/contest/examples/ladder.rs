//! How many games a ladder needs to put a simulated field in order, beside random pairing.

use parlor_contest::{Contender, Encounter, Ladder, fit_ratings};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

const ENTRIES: usize = 120;
/// The standard deviation of their strengths, in Elo.
const SPREAD: f64 = 400.0;
const WANTED_CORRELATION: f64 = 0.98;
const FIELDS: u64 = 100;
/// As the server has them for a field of this size.
const MATCHES_A_BATCH: usize = ENTRIES / 8;
const GAMES_A_MATCH: usize = 2;
const NEW: (f64, f64) = (1500.0, 700.0);

type Pairer = fn(&[Contender], &mut StdRng) -> Vec<[usize; 2]>;

fn by_the_ladder(contenders: &[Contender], rng: &mut StdRng) -> Vec<[usize; 2]> {
    let mut ladder = Ladder::new(contenders.to_vec());
    let pair = || {
        let first = ladder.next_in_need()?;
        Some([first, ladder.opponents_of(first, 1, rng).pop()?])
    };
    std::iter::from_fn(pair).take(MATCHES_A_BATCH).collect()
}

fn at_random(_: &[Contender], rng: &mut StdRng) -> Vec<[usize; 2]> {
    let mut order: Vec<usize> = (0..ENTRIES).collect();
    order.shuffle(rng);
    order.as_chunks().0.iter().copied().take(MATCHES_A_BATCH).collect()
}

fn ranks(values: &[f64]) -> Vec<f64> {
    values.iter().map(|own| values.iter().filter(|&other| other < own).count() as f64).collect()
}

/// Spearman's.
fn rank_correlation(one: &[f64], other: &[f64]) -> f64 {
    let squares: f64 = ranks(one).iter().zip(ranks(other)).map(|(a, b)| (a - b).powi(2)).sum();
    1.0 - 6.0 * squares / (ENTRIES * (ENTRIES * ENTRIES - 1)) as f64
}

fn games_needed(field: u64, pairer: Pairer) -> usize {
    let mut rng = StdRng::seed_from_u64(field);
    // The sum of twelve is near enough normal.
    let strength = |_| SPREAD * (0..12).map(|_| rng.random::<f64>() - 0.5).sum::<f64>();
    let strengths: Vec<f64> = (0..ENTRIES).map(strength).collect();
    let mut encounters = Vec::new();
    loop {
        let fitted = fit_ratings(ENTRIES, &encounters, &[]);
        let estimates = fitted.iter().map(|fit| fit.map_or(NEW, |fit| (fit.rating, fit.margin)));
        let contenders: Vec<Contender> =
            estimates.map(|(rating, margin)| Contender::new(rating, margin)).collect();
        let ratings: Vec<f64> = contenders.iter().map(|contender| contender.rating).collect();
        if rank_correlation(&ratings, &strengths) >= WANTED_CORRELATION {
            return encounters.len() * GAMES_A_MATCH;
        }
        for [one, other] in pairer(&contenders, &mut rng) {
            let chance = 1.0 / (1.0 + 10_f64.powf((strengths[other] - strengths[one]) / 400.0));
            let wins = (0..GAMES_A_MATCH).filter(|_| rng.random_bool(chance)).count();
            encounters
                .push(Encounter::new([one, other], [wins as f64, (GAMES_A_MATCH - wins) as f64]));
        }
    }
}

fn main() {
    let mean = |pairer| {
        (0..FIELDS).map(|field| games_needed(field, pairer)).sum::<usize>() as f64 / FIELDS as f64
    };
    let ladder = mean(by_the_ladder);
    let random = mean(at_random);
    println!(
        "Games to a rank correlation of {WANTED_CORRELATION}, over {FIELDS} fields of {ENTRIES}:"
    );
    println!("the ladder {ladder:.0}, random pairing {random:.0}: {:.1}%", 100.0 * ladder / random);
}
