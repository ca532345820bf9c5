//! What every game of a run has in common, and each player's clock.

use std::time::Duration;

use parlor_bots::{Fault, Options, Player, Reply, TotalClock};
use parlor_rules::{Position, Rules};

use super::openings::Openings;

/// A player on a total clock is advised to spend this share of it on a move, and the increment.
const MOVES_TO_PLAN_FOR: u32 = 20;

/// How games are played.
#[derive(Clone)]
pub struct Conditions {
    /// What is played.
    pub ruleset: Rules,
    /// Before any odds.
    pub time: TimeControl,
    /// For games in which every player can take one.
    pub openings: Openings,
    /// Its token stops the whole run.
    pub options: Options,
}

/// A player's time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeControl {
    /// The same for each move.
    PerMove(Duration),
    /// For a whole game, with more after each move.
    Total {
        /// At the start.
        base: Duration,
        /// After each move.
        increment: Duration,
    },
}

/// One player's time in one game.
pub(super) struct Clock(TimeControl);

impl Clock {
    pub(super) fn new(time: TimeControl, odds: f64) -> Clock {
        Clock(match time {
            TimeControl::PerMove(time) => TimeControl::PerMove(time.mul_f64(odds)),
            TimeControl::Total { base, increment } => {
                TimeControl::Total { base: base.mul_f64(odds), increment: increment.mul_f64(odds) }
            }
        })
    }

    /// Asks for a move, and charges for it.
    pub(super) fn ask(&mut self, player: &mut Player, position: &Position) -> Result<Reply, Fault> {
        let (left, increment) = match &mut self.0 {
            TimeControl::PerMove(time) => return player.choose(position, *time),
            TimeControl::Total { base, increment } => (base, *increment),
        };
        let advice = (*left / MOVES_TO_PLAN_FOR + increment).min(*left);
        player.set_clock(Some(TotalClock::new(*left, increment)));
        let reply = player.choose(position, advice)?;
        // A program's start is not on its clock, and cannot be told from its first move.
        let charge = if reply.includes_startup { reply.elapsed.min(advice) } else { reply.elapsed };
        *left = left.saturating_sub(charge) + increment;
        Ok(reply)
    }
}
