//! The house player and the analysis that any game gets for nothing.

mod hidden;
mod open;
mod rewards;

use std::time::{Duration, Instant};

use parlor_rules::{Game, Position, Visitor};
use rand::SeedableRng;
use rewards::Rewards;

use crate::budget::{Budget, Random};
use crate::expert::{Expert, Mind};
use crate::{Level, Outlook};

/// An outlook plays about this many entries. A count, so that a game always gets the same grades.
const OUTLOOK_ENTRIES: usize = 40_000;
const OUTLOOK_ITERATIONS: std::ops::RangeInclusive<usize> = 500..=10_000;
/// For a script that is very slow.
const LONGEST_OUTLOOK: Duration = Duration::from_secs(10);

pub(crate) struct Generic;

/// What a search came to.
struct Finding {
    /// None unless a seat is to move.
    best: Option<String>,
    rewards: Rewards,
    is_certain: bool,
}

impl Expert for Generic {
    fn choose(&self, position: &Position, mind: &mut Mind, deadline: Instant) -> Option<String> {
        let legal = position.legal();
        // By the number of moves, so that a level is as thoughtful in a wide game as in a narrow one.
        let iterations = match mind.level {
            _ if legal.len() == 1 => return legal.into_iter().next(),
            Level::Random | Level::Easy => 2 * legal.len() as u32,
            Level::Medium => 16 * legal.len() as u32,
            Level::Hard if mind.is_fixed => 128 * legal.len() as u32,
            Level::Hard => u32::MAX,
        };
        search(position, Budget { iterations, deadline }, &mut mind.rng).best
    }

    fn outlook(&self, position: &Position) -> Outlook {
        let rng = &mut Random::seed_from_u64(0);
        // The length of a hidden game's true future would tell something of what is hidden.
        let entries = match position.knowledge() {
            Some(knowledge) => {
                knowledge.guess(rng, || true).map_or(1, |guess| Length(rng).visit(&guess))
            }
            None => position.visit(Length(rng)),
        };
        let iterations = (OUTLOOK_ENTRIES / entries)
            .clamp(*OUTLOOK_ITERATIONS.start(), *OUTLOOK_ITERATIONS.end());
        let budget =
            Budget { iterations: iterations as u32, deadline: Instant::now() + LONGEST_OUTLOOK };
        let Finding { best, rewards, is_certain } = search(position, budget, rng);
        Outlook { values: rewards[..position.seats().into()].to_vec(), exact: is_certain, best }
    }

    /// Random playouts are a rough guide.
    fn margin_of_error(&self) -> f64 {
        0.05
    }
}

fn search(position: &Position, budget: Budget, rng: &mut Random) -> Finding {
    match position.knowledge().zip(position.turn().seat()) {
        Some((knowledge, mover)) => {
            hidden::search(&knowledge, mover, position.seats(), budget, rng)
        }
        None => position.visit(Open { budget, rng }),
    }
}

struct Open<'a> {
    budget: Budget,
    rng: &'a mut Random,
}

impl Visitor for Open<'_> {
    type Output = Finding;

    fn visit<G: Game>(self, game: &G) -> Finding {
        open::search(game, self.budget, self.rng)
    }
}

/// The entries of the longest of a few random games from here, and at least 1.
struct Length<'a>(&'a mut Random);

impl Visitor for Length<'_> {
    type Output = usize;

    fn visit<G: Game>(self, game: &G) -> usize {
        (0..4).map(|_| game.clone().play_out(self.0)).fold(1, usize::max)
    }
}

#[cfg(test)]
mod tests {
    use parlor_rules::Ruleset;

    use super::*;

    /// No built-in ruleset uses it, but a new one would.
    #[test]
    fn it_plays_every_built_in_ruleset() {
        let mut rng = Random::seed_from_u64(1);
        for &ruleset in Ruleset::ALL {
            let mut position = Position::new(ruleset, 2).unwrap();
            while position.result().is_none() {
                if !position.play_chance(&mut rng) {
                    position
                        .play(&search(&position, Budget::of(20), &mut rng).best.unwrap())
                        .unwrap();
                }
            }
        }
    }

    #[test]
    fn its_proofs_agree_with_the_solver_of_tic_tac_toe() {
        let mut rng = Random::seed_from_u64(1);
        for seed in 0..40 {
            let mut position = Position::new(Ruleset::TicTacToe, 2).unwrap();
            for ply in 0..3 {
                let legal = position.legal();
                position.play(&legal[(seed * 7 + ply * seed / 3) % legal.len()]).unwrap();
            }
            let found = search(&position, Budget::of(200_000), &mut rng);
            assert!(found.is_certain, "{:?}", position.moves());
            assert_eq!(found.rewards[..2], Outlook::of(&position).values, "{:?}", position.moves());
        }
    }
}
