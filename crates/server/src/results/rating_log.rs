//! A rated game as the log keeps it, which is all that it takes to rate it.

use std::cmp::Ordering;

use parlor_api::{GameId, PlayerId};
use parlor_contest::Rating;
use serde::{Deserialize, Serialize};

use crate::store::{RulesetName, documents};
use crate::time::Timestamp;

/// A rating as a player's latest game left it.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct DatedRating {
    pub(super) rating: Rating,
    /// None before their first game, or if it is not known.
    pub(super) at: Option<Timestamp>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct LoggedSide {
    pub(super) player: PlayerId,
    pub(super) rank: u8,
    pub(super) before: DatedRating,
}

documents! {
    Vec<LoggedSide>: [
        r#"[{"player":"a","rank":1,"before":{"rating":{"rating":1500.0,"deviation":350.0,"volatility":0.06},"at":null}}]"#,
    ];
}

pub(super) struct LoggedGame {
    pub(super) ruleset: RulesetName,
    /// Later than that of each game that its players were rated for before.
    pub(super) at: Timestamp,
    pub(super) game: GameId,
    /// Empty for a game that is older than the log, until it is needed.
    pub(super) sides: Vec<LoggedSide>,
    pub(super) fingerprint: Option<String>,
    /// It is not rated, unless the game that it repeats is struck.
    pub(super) is_repeat: bool,
}

impl DatedRating {
    /// With the uncertainty that has grown since.
    pub(super) fn as_of(self, now: Timestamp) -> Rating {
        self.rating.after_idling(now.since(self.at.unwrap_or(now)))
    }
}

impl LoggedGame {
    /// Each player's rating after it. At a table, a game is one against each of the others.
    pub(super) fn ratings_after(&self) -> impl Iterator<Item = (&PlayerId, DatedRating)> {
        self.sides.iter().map(|own| {
            let opponents = self.sides.iter().filter(|other| other.player != own.player);
            let games: Vec<_> =
                opponents.map(|other| (other.before.as_of(self.at), points(own, other))).collect();
            let rating = own.before.as_of(self.at).after_period(&games);
            (&own.player, DatedRating { rating, at: Some(self.at) })
        })
    }
}

fn points(own: &LoggedSide, other: &LoggedSide) -> f64 {
    match own.rank.cmp(&other.rank) {
        Ordering::Less => 1.0,
        Ordering::Equal => 0.5,
        Ordering::Greater => 0.0,
    }
}

/// What is to be written to one player's rating.
#[derive(Default)]
pub(super) struct RatingChange {
    pub(super) rating: DatedRating,
    /// More games, or fewer.
    pub(super) games: i64,
}
