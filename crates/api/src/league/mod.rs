use parlor_rules::{Ruleset, ScriptRef, may_name_a_script};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{GameId, LobbyId, Player};

mod entry;
mod runner;
mod settings;
mod team;

pub use entry::{
    Challenge, Entry, EntryGame, EntryGames, EntryState, GameLog, LeagueGame, LeagueStage,
    Submitted,
};
pub use runner::{
    Job, JobEntry, JobKind, JobResult, LeagueRunner, Lease, LeaseWish, NewRunner, PlayedForfeit,
    PlayedGame, StuckJob, Visit,
};
pub use settings::{Language, LeagueChange, LeagueSettings};
pub use team::{
    Imported, JoinLeague, LeagueMember, MemberChange, MergeMember, SplitMember, Team, TeamChange,
};

/// A new league.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
#[serde(remote = "Self")]
pub struct NewLeague {
    /// What is played.
    #[serde(default = "Ruleset::script", skip_serializing_if = "Ruleset::is_script")]
    #[schema(required)]
    pub ruleset: Ruleset,
    /// Which script, and which version of it, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptRef>,
    /// What differs from the defaults.
    #[serde(flatten)]
    pub settings: LeagueChange,
}

may_name_a_script!(request NewLeague);

/// Where a league stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LeagueState {
    /// The ladder plays. Uploads are taken until the deadline.
    Open,
    /// The entries are frozen, and the final is being played.
    Final,
    /// The final is over, and gives the marks.
    Finished,
    /// One that only a newer server knows.
    #[serde(other)]
    Unknown,
}

/// What anyone who has its code may know of a league.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
#[serde(remote = "Self")]
pub struct LeagueSummary {
    /// What is played.
    #[serde(default = "Ruleset::script", skip_serializing_if = "Ruleset::is_script")]
    #[schema(required)]
    pub ruleset: Ruleset,
    /// Which script, and which version of it, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptRef>,
    /// The league's id.
    pub id: String,
    /// Such as `kitten sky lamp`.
    pub code: String,
    /// May be empty.
    pub title: String,
    /// Where it stands.
    pub state: LeagueState,
    /// When entries freeze, in milliseconds since 1970.
    #[schema(required)]
    pub deadline_at: Option<i64>,
    /// The most members of a team.
    pub team_size: u32,
    /// Whether the caller is a member.
    pub member: bool,
    /// Whether the caller is one of its staff.
    pub staff: bool,
}

may_name_a_script!(answer LeagueSummary);

/// A league, as one of its members or staff sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
#[serde(remote = "Self")]
pub struct League {
    /// What is played.
    #[serde(default = "Ruleset::script", skip_serializing_if = "Ruleset::is_script")]
    #[schema(required)]
    pub ruleset: Ruleset,
    /// Which script, and which version of it, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptRef>,
    /// The league's id.
    pub id: String,
    /// Such as `kitten sky lamp`.
    pub code: String,
    /// Where it stands.
    pub state: LeagueState,
    /// What its staff have chosen.
    #[serde(flatten)]
    pub settings: LeagueSettings,
    /// The server's clock, which judges the deadline, in milliseconds since 1970.
    pub now: i64,
    /// Who run it.
    pub staff: Vec<Player>,
    /// Whether the caller is one of them.
    pub you_are_staff: bool,
    /// The caller's team, if they are a member.
    #[schema(required)]
    pub team: Option<String>,
    /// Every team that has an entry in play, best first: on the ladder while it is open, and then in the final.
    pub standings: Vec<LeagueStanding>,
    /// The same for the fixed opponents, in the order of `against`.
    pub opponents: Vec<LeagueStanding>,
    /// The games behind these standings.
    pub games: u32,
    /// The versions of the house that played in them, lowest first. With more than one, results against it may not be comparable.
    #[serde(default)]
    #[schema(required)]
    pub house_versions: Vec<u32>,
    /// Checks and matches that are under way or wait for a runner.
    pub jobs: u32,
    /// Null until the final begins.
    #[schema(required)]
    pub final_progress: Option<FinalProgress>,
    /// Why some or all of its games cannot be played just now, as sentences.
    pub missing: Vec<String>,
}

may_name_a_script!(answer League);

/// One entry's line in a league's standings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct LeagueStanding {
    /// From 1. Equals share one. It is 0 for a fixed opponent.
    pub rank: u32,
    /// The team's name, or its number where names are hidden.
    pub name: String,
    /// The team's id.
    pub team: String,
    /// The entry's id.
    pub entry: String,
    /// Which of the team's entries it is, from 1. It is 0 for the house.
    pub version: u32,
    /// How it has done.
    #[serde(flatten)]
    pub record: EntryRecord,
}

/// How an entry has done. At a table of three or more, a game is a win, draw or loss against each of the others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct EntryRecord {
    /// On the Elo scale, or in a solo league the mean score. Null before its first game.
    #[schema(required)]
    pub rating: Option<f64>,
    /// Half the width of the rating's 95% interval.
    #[schema(required)]
    pub margin: Option<f64>,
    /// Games that count.
    pub games: u32,
    /// Those won.
    pub wins: u32,
    /// Those drawn.
    pub draws: u32,
    /// Those lost.
    pub losses: u32,
    /// Those of the games that it forfeited.
    pub forfeits: u32,
    /// Its share of the points, from 0 to 1. In a solo league, its mean as a share of the best.
    pub score: f64,
    /// The same against each fixed opponent, or null before they have met. In a solo league, its mean over that opponent's.
    pub against: Vec<Option<f64>>,
}

/// How far a final has come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct FinalProgress {
    /// Its matches that are over.
    pub done: u32,
    /// All its matches.
    pub total: u32,
    /// At the pace so far. Null before there is one, and at the end.
    #[schema(required)]
    pub time_left_ms: Option<u64>,
}

/// Puts a league's best entries into a lobby, for a double elimination.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewBracket {
    /// How many, from 2 to 16.
    #[schema(minimum = 2, maximum = 16)]
    pub size: u32,
}

/// A lobby in which runners play a league's entries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Exhibition {
    /// The lobby's id. The caller is its host.
    pub lobby: LobbyId,
    /// The game that has begun, unless the host is to start it.
    #[schema(required)]
    pub game: Option<GameId>,
}
