//! How a game ended.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Seat;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reason {
    /// It was played to its end.
    Rules,
    /// A player ran out of time.
    Time,
    /// A bot made an illegal move.
    Illegal,
    /// A bot's program stopped.
    Crash,
    /// A player gave up. With no winner, all did: they agreed to a draw.
    Resign,
    /// A player left, or the game was called off.
    Abandoned,
    /// A reason from a newer server. Only `parlor-client` gives it; no JSON reads as this.
    #[serde(skip_deserializing)]
    Unknown,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Reason::Rules => "rules",
            Reason::Time => "time",
            Reason::Illegal => "illegal",
            Reason::Crash => "crash",
            Reason::Resign => "resign",
            Reason::Abandoned => "abandoned",
            Reason::Unknown => "unknown",
        })
    }
}

/// The outcome of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct GameResult {
    /// The only seat ranked first; null when several share that rank.
    #[schema(required)]
    pub winner: Option<Seat>,
    /// Each seat's rank, from 1. Seats that tie share the better rank.
    #[schema(value_type = Vec<u32>)]
    pub ranks: Vec<u8>,
    /// Why the game ended.
    pub reason: Reason,
}

impl GameResult {
    /// The result with these ranks, won by the only seat ranked 1 if there is one.
    pub fn from_ranks(ranks: Vec<u8>, reason: Reason) -> Self {
        let mut firsts = (0..=u8::MAX).zip(&ranks).filter(|&(_, &rank)| rank == 1);
        let winner = match (firsts.next(), firsts.next()) {
            (Some((seat, _)), None) => Some(Seat(seat)),
            _ => None,
        };
        GameResult { winner, ranks, reason }
    }

    /// False if it ended with neither a winner nor a draw: called off, or forfeited by everyone.
    pub fn has_verdict(&self) -> bool {
        let is_agreed_draw = self.reason == Reason::Resign && self.ranks.len() > 1;
        self.winner.is_some() || self.reason == Reason::Rules || is_agreed_draw
    }
}

/// The rank of `seat` in a finished game for two.
#[inline]
pub(crate) fn duel_rank(winner: Option<Seat>, seat: Seat) -> u8 {
    if winner == Some(seat.other()) { 2 } else { 1 }
}
