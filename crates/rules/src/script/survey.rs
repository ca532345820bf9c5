//! What random games of a script are like.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use serde::Serialize;

use super::Script;
use super::calls::Step;
use super::error::Result;
use super::meter::cpu_millis;
use crate::{Seat, Turn};

/// Each size of table gets one game, and more for this long in all.
const MILLIS_FOR_MORE: u64 = 3000;

/// Random games at one size of table.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Survey {
    /// How many played.
    pub seats: u8,
    /// How many games.
    pub games: usize,
    /// Moves and chance entries, in all of them.
    pub entries: usize,
    /// The most in one game.
    pub longest: usize,
    /// Those that a seat chose.
    pub decisions: usize,
    /// The legal moves of those decisions together.
    pub choices: usize,
    /// The most legal moves at once.
    pub most_choices: usize,
    /// The games that the first to move won, a shared first place counting as its share.
    pub first_mover_wins: f64,
    /// The games in which first place was shared.
    pub draws: usize,
}

impl Script {
    /// Plays up to `games` at each size of table, and fewer if they are slow.
    pub fn survey(&self, games: usize) -> Result<Vec<Survey>> {
        let mut tables: Vec<Survey> =
            self.seats().map(|seats| Survey { seats, ..Survey::default() }).collect();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        self.run_afresh(|module| {
            let began = cpu_millis();
            for _ in (0..games.max(1))
                .take_while(|&done| done == 0 || cpu_millis() - began < MILLIS_FOR_MORE)
            {
                for table in &mut tables {
                    let mut step = module.start(self, table.seats)?;
                    let mut first_mover = None;
                    while let Some(&entry) = step.moves.choose(&mut rng) {
                        first_mover = first_mover.or(step.turn.seat());
                        table.count_entry(&step);
                        step = module.step(self, &step, entry)?;
                    }
                    table.count_game(&step, first_mover);
                }
            }
            Ok(())
        })?;
        Ok(tables)
    }
}

impl Survey {
    fn count_entry(&mut self, step: &Step) {
        self.entries += 1;
        if step.turn == Turn::Chance {
            return;
        }
        self.decisions += 1;
        self.choices += step.moves.len();
        self.most_choices = self.most_choices.max(step.moves.len());
    }

    fn count_game(&mut self, last: &Step, first_mover: Option<Seat>) {
        let best = last.scores.iter().copied().fold(f64::MIN, f64::max);
        let winners = last.scores.iter().filter(|&&score| score == best).count();
        self.games += 1;
        self.longest = self.longest.max(last.ply);
        self.draws += usize::from(winners > 1);
        if last.scores.get(first_mover.map_or(0, Seat::index)) == Some(&best) {
            self.first_mover_wins += 1.0 / winners as f64;
        }
    }
}
