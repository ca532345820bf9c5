//! A game to be played, and one that has been.

use std::sync::Arc;
use std::time::Duration;

use parlor_bots::{Fault, Limit};
use parlor_rules::{GameResult, Position, Reason, Record, Seat, Turn};
use serde::{Deserialize, Serialize};

use crate::Contestant;

/// One game of a match.
#[derive(Clone)]
pub struct Fixture {
    /// The schedule's own number for the match.
    pub match_id: usize,
    /// By side. Side 0 has seat 0 in the first game, and seats move on by one each game.
    pub contestants: Arc<[Contestant]>,
    /// The game's place in the match, from 0.
    pub index: u64,
    /// Decides the match's openings and dice.
    pub seed: u64,
    /// Matches of one seed have the same house choices too, unless they differ in this.
    pub variation: u64,
}

/// A turn that ended with no legal move.
#[derive(Clone, Serialize, Deserialize)]
pub struct Forfeit {
    /// Whose it was.
    pub seat: Seat,
    /// `time`, `illegal` or `crash`.
    pub reason: Reason,
    /// The sandbox's limit that was passed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
    /// Whether the player had made no move in the game.
    pub absent: bool,
    /// What happened, and on later lines the evidence.
    pub report: String,
    /// The same in parts, for a game of this run.
    #[serde(skip)]
    pub fault: Option<Box<Fault>>,
}

/// What a program logged for one move.
#[derive(Clone, Serialize, Deserialize)]
pub struct Log {
    /// Whose it is.
    pub seat: Seat,
    /// The move's place in the game.
    pub ply: usize,
    /// Fit for a terminal.
    pub text: String,
}

/// A game with a result.
pub struct PlayedGame {
    /// Its place in the match, from 0.
    pub index: u64,
    /// With its result.
    pub record: Record,
    /// How it ended.
    pub result: GameResult,
    /// Each seat's points, in a game that has points and was played out.
    pub scores: Option<Vec<u32>>,
    /// Who made each move and how long it took, leaving out those that include a program's start.
    pub times: Vec<(Seat, Duration)>,
    /// The plies of those that were left out.
    pub startups: Vec<usize>,
    /// In order.
    pub forfeits: Vec<Forfeit>,
    /// If the players keep them.
    pub logs: Vec<Log>,
    /// By the wall clock.
    pub elapsed: Duration,
}

/// The side in a seat of the game at this place in a match.
pub(super) fn side_in(seat: Seat, index: u64, sides: usize) -> usize {
    ((seat.index() as u64 + index) % sides.max(1) as u64) as usize
}

pub(super) fn final_scores(position: &Position) -> Option<Vec<u32>> {
    position.scores().filter(|_| position.turn() == Turn::Over)
}

impl PlayedGame {
    /// A game from an earlier run, whose times are known only to the millisecond.
    pub fn recall(
        index: u64,
        record: Record,
        startups: Vec<usize>,
        forfeits: Vec<Forfeit>,
    ) -> Option<PlayedGame> {
        let position = record.position().ok()?;
        let result = record.result.clone()?;
        let own_moves = (record.opening_plies.unwrap_or(0)..position.ply())
            .filter(|ply| !record.automatic.contains(ply));
        let own_moves: Vec<(usize, Seat)> =
            own_moves.filter_map(|ply| Some((ply, position.mover(ply)?))).collect();
        let time = |&(ply, seat): &(usize, Seat)| {
            Some((seat, Duration::from_millis(*record.times_ms.as_ref()?.get(ply)?)))
        };
        let times =
            own_moves.iter().filter(|(ply, _)| !startups.contains(ply)).filter_map(time).collect();

        let mut forfeits = forfeits;
        forfeits.retain(|forfeit| forfeit.seat.0 < position.seats());
        // The first release kept no forfeits, but its games had two seats, so the result tells.
        if forfeits.is_empty() && result.reason != Reason::Rules && record.failure.is_none() {
            let losers =
                (0..position.seats()).map(Seat).filter(|&seat| result.winner != Some(seat));
            forfeits.extend(losers.map(|seat| Forfeit {
                seat,
                reason: result.reason,
                limit: None,
                absent: own_moves.iter().all(|&(_, mover)| mover != seat),
                report: String::new(),
                fault: None,
            }));
        }
        let scores = final_scores(&position);
        Some(PlayedGame {
            index,
            record,
            result,
            scores,
            times,
            startups,
            forfeits,
            logs: Vec::new(),
            elapsed: Duration::ZERO,
        })
    }

    /// The side that sat there.
    pub fn side(&self, seat: Seat) -> usize {
        side_in(seat, self.index, self.record.players.len())
    }

    /// The seats that forfeited without a move.
    pub fn absent(&self) -> impl Iterator<Item = Seat> {
        self.forfeits.iter().filter(|forfeit| forfeit.absent).map(|forfeit| forfeit.seat)
    }

    /// Whether every player made a move, and no script failed. Other games say nothing of who is the stronger.
    pub fn was_played(&self) -> bool {
        self.absent().next().is_none() && self.record.failure.is_none()
    }
}
