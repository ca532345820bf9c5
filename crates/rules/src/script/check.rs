//! Random games that look for an author's mistakes.

use std::collections::HashSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::calls::Step;
use super::error::Result;
use super::interpreter::Module;
use super::meter::cpu_millis;
use super::position::audiences;
use super::{Script, ScriptMove, exports};
use crate::{Audience, Seat, Turn};

/// Each size of table gets one game. More are played up to this many entries in all, unless that is slow.
const ENTRIES: usize = 3000;
const MILLIS_FOR_MORE: u64 = 3000;
/// A new interpreter is dear, so it repeats this many first steps, and then one in so many.
const ALL_REPEATED: usize = 100;
const REPEATED_ONE_IN: usize = 23;
const LISTED_MOVES: usize = 40;

/// What each function returned for one state, to compare with another time.
type Answers = Vec<(&'static str, String)>;

impl Script {
    /// Plays random games, the same ones every time, and fails at the first mistake.
    pub fn check(&'static self) -> Result<()> {
        if Script::bundled().iter().any(|bundled| bundled.name == self.name && *bundled != self) {
            return Err(exports::name_is_taken(&self.name));
        }
        self.run_afresh(|module| {
            let began = cpu_millis();
            let mut entries = 0;
            for (number, seats) in self.seats().cycle().enumerate() {
                let is_enough = entries >= ENTRIES || cpu_millis() - began > MILLIS_FOR_MORE;
                if is_enough && number >= self.seats().len() {
                    break;
                }
                let mut played = Vec::new();
                let game = self.check_game(module, seats, entries, &mut played);
                game.map_err(|error| error.noting(how_to_repeat(seats, &played)))?;
                entries += played.len();
            }
            Ok(())
        })
    }

    /// `earlier` is the number of entries in the games before it.
    fn check_game(
        &self,
        module: &Module<'_, '_>,
        seats: u8,
        earlier: usize,
        played: &mut Vec<ScriptMove>,
    ) -> Result<()> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(earlier as u64);
        let repeats = |count: usize| count < ALL_REPEATED || count.is_multiple_of(REPEATED_ONE_IN);
        let mut step = self.inspect(module, seats, None, earlier < 5 * ALL_REPEATED)?;
        if step.turn == Turn::Over {
            return Err(module.blame("turn", "says that the game is over before it has begun"));
        }
        while let Some(&entry) = step.moves.choose(&mut rng) {
            if let Turn::Seat(seat) = step.turn {
                self.check_guess(module, &step, seat, rng.next_u64())?;
            }
            played.push(entry);
            step =
                self.inspect(module, seats, Some((&step, entry)), repeats(earlier + played.len()))?;
        }
        Ok(())
    }

    /// The step after an entry, or else the first. If it `repeats`, a new interpreter must agree.
    fn inspect(
        &self,
        module: &Module<'_, '_>,
        seats: u8,
        from: Option<(&Step, ScriptMove)>,
        repeats: bool,
    ) -> Result<Step> {
        let (step, answers) = self.answers(module, seats, from)?;
        if repeats {
            let (_, again) = self.run_afresh(|fresh| self.answers(fresh, seats, from))?;
            if let Some(((name, _), _)) =
                answers.iter().zip(&again).find(|(one, other)| one != other)
            {
                let complaint = "is impure: it gave two results for the same arguments. Keep all that changes in the state, and none in the script's own variables";
                return Err(module.blame(name, complaint));
            }
        }
        Ok(step)
    }

    fn answers(
        &self,
        module: &Module<'_, '_>,
        seats: u8,
        from: Option<(&Step, ScriptMove)>,
    ) -> Result<(Step, Answers)> {
        let (maker, state) = match from {
            None => ("start", module.call("start", (seats,))?),
            Some((step, entry)) => {
                ("play", module.call("play", (module.parse(&step.state)?, entry.as_str()))?)
            }
        };
        module.read_json(maker, &module.stringify(maker, &state, usize::MAX)?)?;
        module.ensure_json(maker, &state)?;
        let step =
            module.examine(self, maker, state, seats, from.map_or(0, |(step, _)| step.ply + 1))?;
        ensure_only_read(module, &step)?;
        let mut answers = vec![
            (maker, step.state.clone()),
            ("turn", format!("{:?}", step.turn)),
            ("legal", format!("{:?}", step.moves)),
            ("scores", format!("{:?}", step.scores)),
        ];
        for audience in audiences(self, seats) {
            let mut view = step.state.clone();
            if self.is_hidden {
                view = module.view(&step, audience)?.to_string();
                answers.push(("view", view.clone()));
            }
            if let Some((before, entry)) = from.filter(|_| self.is_hidden) {
                answers.push(("shown", module.shown(self, before, entry, audience)?));
            }
            if self.has_draw {
                answers.push(("draw", self.check_picture(module, &step, &view, audience)?));
            }
        }
        Ok((step, answers))
    }

    /// Only the mover's picture is held to the legal moves, since nobody else can choose one.
    fn check_picture(
        &self,
        module: &Module<'_, '_>,
        step: &Step,
        view: &str,
        audience: Audience,
    ) -> Result<String> {
        let picture = module.draw(view, audience)?;
        let is_the_movers = step
            .turn
            .seat()
            .is_some_and(|seat| !self.is_hidden || audience == Audience::Seat(seat));
        let is_legal = |text: &str| step.moves.iter().any(|entry| entry.as_str() == text);
        let mut offered = picture.cells().filter_map(|cell| cell.entry.as_deref());
        match offered.find(|text| is_the_movers && !is_legal(text)) {
            Some(text) => Err(module.blame(
                "draw",
                format_args!(
                    "offers the illegal move {text:?}; give a cell a move only while legal lists it"
                ),
            )),
            None => Ok(serde_json::to_string(&picture).unwrap_or_default()),
        }
    }

    fn check_guess(
        &self,
        module: &Module<'_, '_>,
        step: &Step,
        seat: Seat,
        seed: u64,
    ) -> Result<()> {
        if !self.is_hidden || !self.has_guess {
            return Ok(());
        }
        let view = module.view(step, Audience::Seat(seat))?;
        let guessed = module.guess(self, &view, seat, step.seats, step.ply, seed)?;
        if module.view(&guessed, Audience::Seat(seat))? != view
            || guessed.turn != step.turn
            || guessed.moves != step.moves
        {
            return Err(module.blame(
                "guess",
                "returned a state whose view, turn or legal moves are not those of the true one",
            ));
        }
        Ok(())
    }
}

/// `turn` and `legal` must leave their argument as it is, and a seat's moves must differ.
fn ensure_only_read(module: &Module<'_, '_>, step: &Step) -> Result<()> {
    let state = module.parse(&step.state)?;
    for name in ["turn", if step.turn == Turn::Over { "scores" } else { "legal" }] {
        module.call(name, (state.clone(),))?;
        if module.stringify(name, &state, usize::MAX)? != step.state {
            return Err(
                module.blame(name, "is impure: it changes the state, which only play may do")
            );
        }
    }
    let mut seen = HashSet::new();
    match step.moves.iter().find(|entry| step.turn != Turn::Chance && !seen.insert(*entry)) {
        Some(entry) => Err(module.blame(
            "legal",
            format_args!("lists {entry:?} twice; only chance may repeat an entry"),
        )),
        None => Ok(()),
    }
}

fn how_to_repeat(seats: u8, played: &[ScriptMove]) -> String {
    match played.len() {
        0 => format!("at the start, with {seats} playing"),
        count if count > LISTED_MOVES => format!("after {count} entries, with {seats} playing"),
        _ => {
            let moves: Vec<String> = played.iter().map(|entry| format!("{entry:?}")).collect();
            format!("with {seats} playing, after {}", moves.join(" "))
        }
    }
}
