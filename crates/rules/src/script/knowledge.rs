//! All that the mover of a hidden game may know, and the states that it leaves possible.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rquickjs::Function;
use serde_json::Value as Json;

use super::calls::Step;
use super::error::Result;
use super::interpreter::Module;
use super::pool::Purpose;
use super::position::{fingerprint, place_of};
use super::{Script, ScriptGame, ScriptMove, ScriptPosition};
use crate::{Audience, Seat, Turn};

/// A search for a game that fits gives up after this many tries, and this many more for each entry.
const TRIES: usize = 1000;
const TRIES_AN_ENTRY: usize = 30;

/// One seat's knowledge on its turn. It holds nothing else, so whatever is made from it cannot cheat.
#[derive(Clone, Debug)]
pub struct Knowledge {
    script: &'static Script,
    seats: u8,
    seat: Seat,
    /// How each entry read to it.
    shown: Vec<String>,
    /// The fingerprint of its view after each, if that was kept.
    views: Vec<u64>,
    view: Json,
    legal: Vec<ScriptMove>,
}

impl ScriptPosition {
    /// `moves` are the position's own.
    pub(crate) fn knowledge(&self, moves: &[String]) -> Option<Knowledge> {
        let Step { seats, turn, moves: legal, .. } = &*self.game.step;
        let seat = turn.seat().filter(|_| self.script().is_hidden)?;
        let audience = Audience::Seat(seat);
        Some(Knowledge {
            script: self.script(),
            seats: *seats,
            seat,
            shown: if self.is_told {
                moves.to_vec()
            } else {
                self.shown(audience).unwrap_or_default()
            },
            views: self
                .glimpses
                .iter()
                .filter_map(|all| Some(all.get(place_of(audience))?.view))
                .collect(),
            view: self.view(audience).clone(),
            legal: legal.clone(),
        })
    }
}

impl Knowledge {
    /// The seat's moves.
    pub fn legal(&self) -> &[ScriptMove] {
        &self.legal
    }

    /// Whether the script itself makes guesses, which are then cheap.
    pub fn is_quick_to_guess(&self) -> bool {
        self.script.has_guess
    }

    /// A random state that the seat cannot tell from the true one, if one is found while `has_time`.
    pub fn guess(&self, rng: &mut impl Rng, has_time: impl Fn() -> bool) -> Option<ScriptGame> {
        let found = self.script.run(Purpose::Search, |module| match self.script.has_guess {
            true => module
                .guess(
                    self.script,
                    &self.view,
                    self.seat,
                    self.seats,
                    self.shown.len(),
                    rng.next_u64(),
                )
                .map(Some),
            false => self.retrace(module, rng, has_time),
        });
        let step = found.ok()?.filter(|step| step.turn == Turn::Seat(self.seat))?;
        Some(ScriptGame::new(self.script, step))
    }

    /// Plays the game again at random, and steps back whenever the seat would have seen something else.
    fn retrace(
        &self,
        module: &Module<'_, '_>,
        rng: &mut impl Rng,
        has_time: impl Fn() -> bool,
    ) -> Result<Option<Step>> {
        let audience = Audience::Seat(self.seat);
        let start = module.start(self.script, self.seats)?;
        if self.shown.is_empty() {
            return Ok(Some(start));
        }
        let mut path = vec![(self.candidates(&start, rng), start)];
        for _ in (0..TRIES + TRIES_AN_ENTRY * self.shown.len()).take_while(|_| has_time()) {
            let Some((untried, step)) = path.last_mut() else { break };
            let Some(entry) = untried.pop() else {
                path.pop();
                continue;
            };
            if module.shown(self.script, step, entry, audience)? != self.shown[step.ply] {
                continue;
            }
            let next = module.step(self.script, step, entry)?;
            let view = module.view(&next, audience)?;
            if next.ply == self.shown.len() {
                if view == self.view && next.moves == self.legal {
                    return Ok(Some(next));
                }
            } else if self.views.get(step.ply).is_none_or(|&seen| seen == fingerprint(&view)) {
                path.push((self.candidates(&next, rng), next));
            }
        }
        Ok(None)
    }

    /// To be tried from the end. An entry that read as itself is taken to be that.
    fn candidates(&self, step: &Step, rng: &mut impl Rng) -> Vec<ScriptMove> {
        let shown = self.shown.get(step.ply).and_then(|text| ScriptMove::new(text));
        if let Some(entry) = shown.filter(|entry| step.moves.contains(entry)) {
            return vec![entry];
        }
        let mut entries = step.moves.clone();
        entries.shuffle(rng);
        entries
    }
}

impl Module<'_, '_> {
    pub(super) fn guess(
        &self,
        script: &Script,
        view: &Json,
        seat: Seat,
        seats: u8,
        ply: usize,
        seed: u64,
    ) -> Result<Step> {
        let next_seed = AtomicU64::new(seed);
        let random = move |count: f64| {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(next_seed.fetch_add(1, Relaxed));
            (rng.random::<f64>() * count).floor()
        };
        let random = self.attempt("guess", || Function::new(self.ctx.clone(), random))?;
        let state = self.call("guess", (self.parse(&view.to_string())?, seat.0, random))?;
        self.examine(script, "guess", state, seats, ply)
    }
}
