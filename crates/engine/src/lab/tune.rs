//! Tunes the search's constants by simultaneous perturbation (SPSA): each round nudges them all at
//! random, plays that tuning against its mirror image, and moves towards the winner.

use std::fmt::Write;

use rand::{RngExt, SeedableRng};

use super::duel;
use crate::budget::Random;
use crate::uttt::net::Net;
use crate::uttt::search::tuning::Tuning;

const PAIRS_A_ROUND: u64 = 8;
/// How many nudges a round moves the constants if one side wins every game. It falls to a fifth.
const FIRST_PACE: f32 = 0.6;

struct Constant {
    name: &'static str,
    field: fn(&mut Tuning) -> &mut f32,
    /// Large enough to change the results of games.
    nudge: f32,
    range: [f32; 2],
}

#[rustfmt::skip]
const CONSTANTS: [Constant; 9] = [
    Constant { name: "exploration", field: |it| &mut it.exploration, nudge: 0.3, range: [0.05, 9.0] },
    Constant { name: "growth", field: |it| &mut it.growth, nudge: 0.07, range: [0.1, 0.9] },
    Constant { name: "root_boost", field: |it| &mut it.root_boost, nudge: 0.5, range: [0.5, 9.0] },
    Constant { name: "calm", field: |it| &mut it.calm, nudge: 0.25, range: [0.0, 0.95] },
    Constant { name: "spread", field: |it| &mut it.spread, nudge: 0.05, range: [0.02, 1.0] },
    Constant { name: "least_prior", field: |it| &mut it.least_prior, nudge: 0.02, range: [0.0, 1.0] },
    Constant { name: "trust", field: |it| &mut it.trust, nudge: 0.15, range: [0.0, 1.0] },
    Constant { name: "greed", field: |it| &mut it.greed, nudge: 0.15, range: [0.0, 9.0] },
    Constant { name: "doubt", field: |it| &mut it.doubt, nudge: 0.2, range: [0.0, 9.0] },
];

/// The built-in tuning with changes such as `exploration=1.2,trust=0.4`.
pub(super) fn parse(changes: &str) -> Result<Tuning, String> {
    let mut tuning = Tuning::BEST;
    for change in changes.split(',').filter(|change| !change.is_empty()) {
        let (name, value) =
            change.split_once('=').ok_or(format!("{change:?} is not NAME=VALUE"))?;
        let constant = CONSTANTS.iter().find(|constant| constant.name == name);
        let constant = constant.ok_or(format!("the search has no constant {name:?}"))?;
        let [least, most] = constant.range;
        let value = value.parse().ok().filter(|value| (least..=most).contains(value));
        *(constant.field)(&mut tuning) =
            value.ok_or(format!("{name} is from {least} to {most}"))?;
    }
    Ok(tuning)
}

/// As [`parse`] reads it.
pub(super) fn describe(mut tuning: Tuning) -> String {
    let mut text = String::new();
    for constant in &CONSTANTS {
        let _ = write!(text, "{}={:.3},", constant.name, (constant.field)(&mut tuning));
    }
    text.trim_end_matches(',').to_owned()
}

/// Calls `report` after each tenth of the games.
pub(super) fn tune(
    net: &Net,
    mut tuning: Tuning,
    pairs: u64,
    iterations: u32,
    seed: u64,
    mut report: impl FnMut(Tuning),
) {
    let mut rng = Random::seed_from_u64(seed);
    let rounds = pairs.div_ceil(PAIRS_A_ROUND);
    for round in 1..=rounds {
        let directions = CONSTANTS.map(|_| if rng.random() { 1.0 } else { -1.0 });
        let entrants = [1.0, -1.0].map(|nudges| (net, moved(tuning, &directions, nudges)));
        let first_seed = u64::from(rng.random::<u32>());
        let shares = duel::pairs(entrants, iterations, first_seed..first_seed + PAIRS_A_ROUND);
        let lead = 2.0 * shares.iter().sum::<f64>() / PAIRS_A_ROUND as f64 - 1.0;
        let pace = FIRST_PACE * (1.0 - 0.8 * round as f32 / rounds as f32);
        tuning = moved(tuning, &directions, pace * lead as f32);
        if round * 10 / rounds != (round - 1) * 10 / rounds {
            report(tuning);
        }
    }
}

fn moved(mut tuning: Tuning, directions: &[f32], nudges: f32) -> Tuning {
    for (constant, direction) in CONSTANTS.iter().zip(directions) {
        let (value, [least, most]) = ((constant.field)(&mut tuning), constant.range);
        *value = (*value + direction * nudges * constant.nudge).clamp(least, most);
    }
    tuning
}
