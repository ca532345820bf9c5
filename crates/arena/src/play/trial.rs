//! A few moves against chance, the same for everyone, to see whether a program plays at all.

use anyhow::{Context, bail};
use parlor_bots::{Fault, Player};
use parlor_contest::quiet_move;
use parlor_rules::{Position, Reason, Seat, Turn};

use super::conditions::{Clock, Conditions};
use super::deal::Deal;
use crate::{Contestant, Digest, Problem};

/// Two programs that make this many choices alike are seldom two.
const CHOICES_IN_A_STYLE: usize = 20;
const FEWEST_CHOICES: usize = 10;
const MOST_GAMES: u64 = 6;
const SEED: u64 = 1;

/// How long a trial goes on.
#[derive(Clone, Copy, PartialEq)]
pub enum TrialLength {
    /// Until its style is known.
    Brief,
    /// That, and a whole game from each seat.
    WholeGames,
}

/// What a trial found.
#[derive(Default)]
pub struct Trial {
    /// Its first forfeit, which ended the trial.
    pub problem: Option<Problem>,
    /// How many legal moves it made.
    pub moves: usize,
    choices: Vec<String>,
}

impl Trial {
    /// An error is the machine's, and says nothing of the program.
    pub fn run(
        contestant: &Contestant,
        conditions: &Conditions,
        length: TrialLength,
        slot: usize,
    ) -> anyhow::Result<Trial> {
        let mut trial = Trial::default();
        let mut player = match contestant.start(conditions.ruleset, &conditions.options, slot) {
            Ok(player) => player,
            Err(error) if contestant.is_sandboxed() => return Err(error),
            Err(error) => {
                return Ok(Trial {
                    problem: Some(Problem::new(format_args!("{error:#}"))),
                    ..trial
                });
            }
        };
        let seats = conditions.ruleset.seats();
        for index in 0..MOST_GAMES {
            let must_finish = length == TrialLength::WholeGames && index < 2;
            if trial.has_a_style() && !must_finish {
                break;
            }
            let clock = Clock::new(conditions.time, contestant.odds);
            let start = Position::start(conditions.ruleset, 2.clamp(*seats.start(), *seats.end()))?;
            match trial.play(&mut player, clock, start, index, must_finish)? {
                Some(fault) if fault.reason == Reason::Abandoned => {
                    bail!("{} {}", contestant.name, fault.message)
                }
                Some(fault) => {
                    return Ok(Trial { problem: Some(Problem::of_fault(&fault)), ..trial });
                }
                None => {}
            }
        }
        Ok(trial)
    }

    /// The same for programs that chose the same moves, if they had enough to choose.
    pub fn style(&self) -> Option<String> {
        (self.choices.len() >= FEWEST_CHOICES)
            .then(|| format!("{:016x}", Digest::of(&self.choices).number()))
    }

    fn has_a_style(&self) -> bool {
        self.choices.len() >= CHOICES_IN_A_STYLE
    }

    fn play(
        &mut self,
        player: &mut Player,
        mut clock: Clock,
        mut position: Position,
        index: u64,
        must_finish: bool,
    ) -> anyhow::Result<Option<Fault>> {
        let own_seat = Seat(index as u8 % position.seats());
        let deal = Deal::new(SEED, index);
        let mut rng = deal.dice(0, 0);
        player.reseed(deal.seed);
        player.begin_game();
        while must_finish || !self.has_a_style() {
            let text = match position.turn() {
                Turn::Over => break,
                Turn::Chance => {
                    position.play_chance(&mut rng);
                    continue;
                }
                Turn::Seat(seat) if seat == own_seat => match clock.ask(player, &position) {
                    Ok(reply) => self.note(&position, reply.text),
                    Err(fault) => return Ok(Some(fault)),
                },
                Turn::Seat(_) => quiet_move(&position, &mut rng)
                    .or_else(|| position.legal().pop())
                    .context("a seat has no legal move")?,
            };
            position.play(&text)?;
        }
        if let Some(result) = position.result() {
            player.end_game(&position, own_seat, &result);
        }
        Ok(None)
    }

    fn note(&mut self, position: &Position, text: String) -> String {
        self.moves += 1;
        // Where skill decides nothing, all sound programs play alike.
        if position.rules().is_ratable() && position.legal().len() > 1 && !self.has_a_style() {
            self.choices.push(text.clone());
        }
        text
    }
}
