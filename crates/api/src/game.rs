use parlor_rules::{PositionView, Reason, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{GameId, LobbyId, Mark, MatchId, Player};

/// A whole view of one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Game {
    pub id: GameId,
    /// Grows with every change. Drop a view whose version is below one already seen.
    pub version: u32,
    #[serde(flatten)]
    pub position: PositionView,
    /// In seat order.
    pub players: Vec<Player>,
    pub lobby: LobbyId,
    #[serde(rename = "match")]
    pub progress: MatchProgress,
    /// The mover's clock; null when none runs.
    #[schema(required)]
    pub clock: Option<Clock>,
    /// Seat 0's mark.
    pub first_mark: Mark,
    pub rated: bool,
    /// Whether "play for me" is on offer: not in tournaments or rated games.
    pub assisted: bool,
    /// Whether hints are on offer: in unrated games against the house alone, or solo.
    pub hints: bool,
    /// For each seat.
    pub autoplay: Vec<Autoplay>,
    /// The plies at which the house moved for a player.
    pub automatic: Vec<usize>,
    pub forfeits: Vec<Forfeit>,
    pub started_at: i64,
}

/// Where a game stands in its match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct MatchProgress {
    pub id: MatchId,
    /// This game's number, from 1. Past `games` it is a tie-break.
    pub number: u32,
    pub games: u32,
    /// Games won by the player in each seat, this game included once it is over.
    pub wins: Vec<u32>,
    pub draws: u32,
    /// The game that follows, once this one is over. Null then means that the match is over.
    #[schema(required)]
    pub next: Option<GameId>,
    /// The seat of the match's winner, once the match is over and unless it is tied.
    #[schema(required)]
    pub winner: Option<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Clock {
    /// The mover's time for any one move.
    pub move_time_ms: u64,
    /// What was left when this view was made: with the first move's extra time and any wait for
    /// a lost connection, without the network grace.
    pub remaining_ms: u64,
}

/// A seat that lost other than by the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Forfeit {
    pub seat: Seat,
    pub reason: Reason,
    /// Such as the line that a bot printed in place of a move; may be empty.
    pub detail: String,
}

/// How long the house plays for a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Autoplay {
    #[default]
    Off,
    Turn,
    Game,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct AutoplayChange {
    pub mode: Autoplay,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewMove {
    /// The length of `moves` in the position being answered.
    pub ply: usize,
    #[serde(rename = "move")]
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewForfeit {
    /// `resign`, `illegal` or `crash`.
    pub reason: Reason,
    /// Shown with the result, cut to 500 characters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

impl NewForfeit {
    pub fn new(reason: Reason, detail: Option<String>) -> Self {
        Self { reason, detail }
    }
}
