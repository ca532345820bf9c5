//! Random games that stay inside the interpreter, for search.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use rquickjs::Value;

use super::Script;
use super::calls::{Step, length};
use super::error::Result;
use super::interpreter::Module;
use crate::Turn;

/// A script's habits are told from this many games, or fewer if they are long.
const TRIAL_GAMES: u64 = 12;
const TRIAL_ENTRIES: usize = 500;

/// What only playing shows of a script.
#[derive(Clone, Copy, Default)]
pub(super) struct Habits {
    pub(super) has_chance: bool,
    /// Its states share parts, with each other or with its constants, which `play` then changes.
    pub(super) needs_copies: bool,
}

/// A game that was played out.
#[derive(PartialEq)]
pub(super) struct Playout {
    pub(super) scores: Vec<f64>,
    pub(super) entries: usize,
    had_chance: bool,
}

impl Module<'_, '_> {
    /// Copying the state through JSON at each move would take most of the time.
    pub(super) fn play_out(
        &self,
        script: &Script,
        from: &Step,
        copies: bool,
        rng: &mut dyn Rng,
    ) -> Result<Playout> {
        let mut state = self.parse(&from.state)?;
        let mut had_chance = false;
        for entries in 0..=script.longest {
            let turn = self.turn(&state, from.seats)?;
            if turn == Turn::Over {
                return Ok(Playout {
                    scores: self.scores(&state, from.seats)?,
                    entries,
                    had_chance,
                });
            }
            had_chance |= turn == Turn::Chance;
            let legal = self.legal(&state, turn)?;
            let entry: Value =
                self.attempt("legal", || legal.get(rng.random_range(0..length(&legal).max(1))))?;
            state = self.call("play", (state, entry))?;
            if copies {
                state = self.parse(&self.stringify("play", &state, usize::MAX)?)?;
            }
        }
        Err(self.blame("turn", "says that the game does not end"))
    }
}

impl Script {
    /// Whether chance came in any of a few random games.
    pub fn has_chance(&self) -> bool {
        self.habits().has_chance
    }

    pub(super) fn habits(&self) -> Habits {
        *self.habits.get_or_init(|| {
            let [copied, uncopied] = [true, false].map(|copies| self.trial_games(copies));
            Habits {
                has_chance: copied.iter().any(|game| game.had_chance),
                needs_copies: copied != uncopied,
            }
        })
    }

    fn trial_games(&self, copies: bool) -> Vec<Playout> {
        let mut games: Vec<Playout> = Vec::new();
        // A failure only makes the trial shorter.
        let _ = self.run_afresh(|module| {
            for (seed, seats) in (0..TRIAL_GAMES).zip(self.seats().cycle()) {
                let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
                let game = module.play_out(self, &module.start(self, seats)?, copies, &mut rng)?;
                games.push(game);
                if games.iter().map(|game| game.entries).sum::<usize>() > TRIAL_ENTRIES {
                    break;
                }
            }
            Ok(())
        });
        games
    }
}
