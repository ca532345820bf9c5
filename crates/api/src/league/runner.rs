use parlor_rules::{Reason, Record, Ruleset, ScriptRef, Seat, may_name_a_script};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{GameLog, Language, LobbyId, PlayerId};

/// Makes a token with which machines can run one league's jobs.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewRunner {
    /// What the staff call it.
    #[serde(default)]
    #[schema(max_length = 40)]
    pub name: String,
}

/// A token for runners, and when one last used it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct LeagueRunner {
    /// Names it. It is no secret.
    pub id: String,
    /// What the staff call it.
    pub name: String,
    /// It is a server's own, and cannot be revoked.
    pub local: bool,
    /// When it last asked for work, in milliseconds since 1970.
    #[schema(required)]
    pub seen_at: Option<i64>,
    /// Whether that was recent enough for it to count as running.
    #[serde(default)]
    #[schema(required)]
    pub at_work: bool,
    /// What it could build and run then.
    pub languages: Vec<Language>,
    /// For `PARLOR_RUNNER_TOKEN`. It is given only when it is made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
}

/// What a job is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum JobKind {
    /// Build an entry, and try it briefly.
    Check,
    /// Play an entry in a lobby.
    Visit,
    /// Play games that count for nothing.
    Challenge,
    /// Play games of the final.
    Final,
    /// Play games of the ladder.
    Ladder,
    /// One that only a newer server knows.
    #[serde(other)]
    Unknown,
}

/// A job that failed too often, and waits for the staff.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct StuckJob {
    /// The job's id.
    pub id: String,
    /// What it is.
    pub kind: JobKind,
    /// The names of its entries.
    pub entries: Vec<String>,
    /// What went wrong the last time.
    pub problem: String,
}

/// Asks for a job. The answer waits up to 20 s for one.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct LeaseWish {
    /// What the runner can build and run.
    pub languages: Vec<Language>,
    /// Whether its entries can import the Python module `parlor_games`.
    #[serde(default)]
    pub python_module: bool,
    /// The kinds of job that it has room for.
    pub kinds: Vec<JobKind>,
}

/// The answer to a runner that asks for a job.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Lease {
    /// Null if none came up.
    #[schema(required)]
    pub job: Option<Job>,
}

/// Work that is leased to one runner.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
#[serde(remote = "Self")]
pub struct Job {
    /// What is played.
    #[serde(default = "Ruleset::script", skip_serializing_if = "Ruleset::is_script")]
    #[schema(required)]
    pub ruleset: Ruleset,
    /// Which script, and which version of it, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptRef>,
    /// Names this lease, which ends unless it is renewed.
    pub lease: String,
    /// How long it lasts from each renewal.
    pub lease_ms: u64,
    /// What it is.
    pub kind: JobKind,
    /// Whether it has been leased before.
    pub is_retry: bool,
    /// By side. Side 0 has seat 0 in the first game, and seats move on by one each game.
    pub entries: Vec<JobEntry>,
    /// How many games to play.
    pub games: u32,
    /// Decides the openings and the dice. It is in decimal, since not every reader of JSON has 64 bits.
    pub seed: String,
    /// The random moves that open each game.
    pub opening_plies: u8,
    /// A bot's CPU time for a move.
    pub move_time_ms: u64,
    /// A bot's memory, in MiB.
    pub memory_mib: u32,
    /// Set for a visit.
    #[schema(required)]
    pub visit: Option<Visit>,
}

may_name_a_script!(answer Job);

/// One player of a job.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct JobEntry {
    /// The entry's id.
    pub id: String,
    /// The name of its file, or for the house such as `house:easy`.
    pub file_name: String,
    /// Of its file. Null for the house.
    #[schema(required)]
    pub sha256: Option<String>,
}

/// A seat in a lobby, for an entry to play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Visit {
    /// The lobby's id.
    pub lobby: LobbyId,
    /// Who has the seat.
    pub player: PlayerId,
    /// That player's token, good for as long as the lease.
    pub token: String,
    /// The visit is over once its games have not changed for this long.
    pub idle_ms: u64,
}

/// How a job went.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum JobResult {
    /// The entry has passed its check.
    Ready {
        /// Whether its protocol can carry an opening.
        takes_openings: bool,
    },
    /// The entry has failed its check.
    Failed {
        /// One line, and then the compiler's or the program's own words.
        log: String,
    },
    /// All of its games, in order. A visit has none.
    Played {
        /// The games.
        games: Vec<PlayedGame>,
    },
    /// The runner could not do it, through no fault of an entry's. It is tried again.
    Unable {
        /// Why not.
        problem: String,
    },
}

/// One game of a job.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct PlayedGame {
    /// With its result.
    pub record: Record,
    /// In the order in which they happened.
    pub forfeits: Vec<PlayedForfeit>,
    /// What the bots logged.
    pub logs: Vec<GameLog>,
}

/// A turn that ended with no legal move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct PlayedForfeit {
    /// Whose it was.
    pub seat: Seat,
    /// `time`, `illegal` or `crash`.
    pub reason: Reason,
}
