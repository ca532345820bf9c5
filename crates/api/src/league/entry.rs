use parlor_rules::{Reason, Record, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{EntryRecord, Language, Outcome};

/// An upload that is on disk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Submitted {
    /// The entry's id.
    pub id: String,
    /// Of the bytes that were sent.
    pub sha256: String,
}

/// Whether an entry can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EntryState {
    /// It waits to be built and tried.
    Queued,
    /// It has been built, and made some legal moves.
    Ready,
    /// It cannot play, and its log says why.
    Failed,
    /// One that only a newer server knows.
    #[serde(other)]
    Unknown,
}

/// One version of a team's bot. Only that team and the staff see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Entry {
    /// The entry's id.
    pub id: String,
    /// Its team's id.
    pub team: String,
    /// Which of the team's entries it is, from 1.
    pub version: u32,
    /// The name of the file that was sent.
    pub file_name: String,
    /// Of that file.
    pub sha256: String,
    /// In bytes.
    pub size: u32,
    /// Null if no program could be found in it.
    #[schema(required)]
    pub language: Option<Language>,
    /// Whether it can play.
    pub state: EntryState,
    /// One line on how its check went, and then the compiler's or the program's own words.
    pub log: String,
    /// When it arrived, in milliseconds since 1970.
    pub submitted_at: i64,
    /// How it has done on the ladder. Null unless it is read with its team.
    #[schema(required)]
    pub record: Option<EntryRecord>,
}

/// Names an entry to play against.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Challenge {
    /// A team's entry from the standings, a fixed opponent, or any good entry of the caller's own.
    pub entry: String,
}

/// What a league game was played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LeagueStage {
    /// The ladder.
    Ladder,
    /// The final.
    Final,
    /// A challenge, which counts for nothing.
    Challenge,
    /// One that only a newer server knows.
    #[serde(other)]
    Unknown,
}

/// A page of an entry's games: the losses, then the draws, then the wins, each newest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct EntryGames {
    /// At most 50.
    pub games: Vec<EntryGame>,
    /// Pass this as `after` for the next page; null on the last.
    #[schema(required)]
    pub next: Option<String>,
}

/// One game in an entry's list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct EntryGame {
    /// The game's id, for `/league-games/{id}`.
    pub id: String,
    /// What it was played for.
    pub stage: LeagueStage,
    /// In seat order.
    pub players: Vec<String>,
    /// The entry's seat.
    pub seat: Seat,
    /// How it went for the entry.
    pub outcome: Outcome,
    /// Its points, in a game that has points.
    #[schema(required)]
    pub score: Option<u32>,
    /// Why it forfeited, if it did.
    #[schema(required)]
    pub forfeit: Option<Reason>,
    /// When the result came, in milliseconds since 1970.
    pub at: i64,
}

/// A game of a league.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct LeagueGame {
    /// The game's id.
    pub id: String,
    /// The league's code.
    pub league: String,
    /// What it was played for.
    pub stage: LeagueStage,
    /// With its players named as the caller may see them.
    pub record: Record,
    /// What the caller's own bots logged, in order. The staff see every bot's.
    pub logs: Vec<GameLog>,
    /// The seats whose logs the caller may see.
    pub own_seats: Vec<Seat>,
}

/// What a bot wrote to standard error for one move, or the report of its forfeit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct GameLog {
    /// Whose it is.
    pub seat: Seat,
    /// The move's place in the game, from 0. For a forfeit it may be the length of the game.
    pub ply: usize,
    /// Plain text.
    pub text: String,
}
