use parlor_contest::stats::MatchState;
use parlor_contest::{Bracket, Bye, Decision, Format, Standing};
use parlor_rules::GameResult;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Departure, GameId, LobbyId, MatchId, Player, PlayerId, Remark, Settings, SettingsChange,
};

/// Starts a match or a tournament. Settings given here hold for this start only.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Start {
    /// In seat order for the first game, or in seeding order. By default all who joined, taking
    /// turns to move first from one start to the next.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub players: Option<Vec<PlayerId>>,
    /// Two people at one screen: the one player given holds both seats.
    #[serde(default)]
    pub shared_screen: bool,
    /// What differs from the lobby's settings.
    #[serde(flatten)]
    pub settings: SettingsChange,
}

/// Offers a rematch, or accepts one.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Rematch {
    /// The `number` of the match to play again, so that asking twice starts one.
    pub contest: u32,
}

/// What one start set going: a single match, or a tournament.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Contest {
    /// Counts the lobby's starts from 1.
    pub number: u32,
    /// How far it is.
    pub state: ContestState,
    /// As fixed at the start. `format` is null for a single match.
    pub settings: Settings,
    /// Matches and standings name players by their index here.
    pub players: Vec<Player>,
    /// The latest round that has been paired, from 1.
    pub round: u32,
    /// How many rounds it is likely to take in all.
    pub expected_rounds: u32,
    /// How many matches it is likely to take in all.
    pub expected_matches: u32,
    /// How many matches are over.
    pub finished_matches: u32,
    /// Those paired so far, in order of round; at most the latest 2,048.
    pub matches: Vec<Match>,
    /// Best first. Empty for a single match.
    pub standings: Vec<Standing>,
    /// The names of each standing's `tie_breaks`, in the order in which they apply.
    pub tie_breaks: Vec<String>,
    /// Who came first, once it is finished: several if nothing parts them, none if nobody earned it.
    #[serde(default)]
    #[schema(required)]
    pub winners: Vec<usize>,
    /// The rounds that players sat out, in a Swiss or a double elimination.
    #[serde(default)]
    #[schema(required)]
    pub byes: Vec<Bye>,
    /// Those who went before its end, in that order.
    #[serde(default)]
    #[schema(required)]
    pub departures: Vec<Departure>,
    /// Those who have asked for a rematch of a single match that is over.
    #[serde(default)]
    #[schema(required)]
    pub rematch: Vec<usize>,
    /// The host has a stake in it, and so cannot pause it, stop it, replay a match or remove others.
    #[serde(default)]
    #[schema(required)]
    pub host_has_stake: bool,
    /// When it began, in milliseconds since 1970.
    pub started_at: i64,
    /// When it finished or was stopped; null until then.
    #[schema(required)]
    pub ended_at: Option<i64>,
}

/// A page of a lobby's contests, newest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ContestPage {
    /// At most 20.
    pub contests: Vec<ContestSummary>,
    /// Pass this as `before` for the next page; null on the last.
    #[schema(required)]
    pub next: Option<u32>,
}

/// One line of a lobby's list of contests.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ContestSummary {
    /// Counts the lobby's starts from 1.
    pub number: u32,
    /// How far it is.
    pub state: ContestState,
    /// Null for a single match.
    #[schema(required)]
    pub format: Option<Format>,
    /// Whether it was started as rated.
    pub rated: bool,
    /// How many took part.
    pub players: u32,
    /// As the contest's own `winners`.
    pub winners: Vec<Player>,
    /// What settled a single match that is over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    /// When it began, in milliseconds since 1970.
    pub started_at: i64,
    /// When it finished or was stopped; null until then.
    #[schema(required)]
    pub ended_at: Option<i64>,
}

/// How far a contest is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ContestState {
    /// Matches begin as soon as they can.
    Playing,
    /// Matches in play go on, but no other begins.
    Paused,
    /// A paced round is paired and waits for the host.
    Waiting,
    /// Every match is over.
    Finished,
    /// The host ended it early.
    Stopped,
    /// A state from a newer server. Only `parlor-client` gives it; no JSON reads as this.
    #[serde(skip_deserializing)]
    Unknown,
}

/// One match of a contest, and its tally.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Match {
    /// The match's id.
    pub id: MatchId,
    /// From 1.
    pub round: u32,
    /// Null outside a double elimination.
    #[schema(required)]
    pub bracket: Option<Bracket>,
    /// Indexes into the contest's `players`.
    pub players: Vec<usize>,
    /// How far it is.
    pub state: MatchState,
    /// Games won, in the order of `players`.
    pub wins: Vec<u32>,
    /// Games drawn.
    pub draws: u32,
    /// Games that every player forfeited.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub no_shows: u32,
    /// An index into the contest's `players`; null unless somebody has won the match.
    #[schema(required)]
    pub winner: Option<usize>,
    /// What settled it, once it is over. With no winner, it is a tie only if this is `games`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    /// The game in play, or the last one.
    #[schema(required)]
    pub game: Option<GameId>,
}

/// A match's games and their results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct MatchDetail {
    /// The match's id.
    pub id: MatchId,
    /// The lobby in which it is played.
    pub lobby: LobbyId,
    /// Oldest first.
    pub games: Vec<GameSummary>,
}

/// One game of a match, without its moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct GameSummary {
    /// The game's id.
    pub id: GameId,
    /// From 1, within its match.
    pub number: u32,
    /// In seat order.
    pub players: Vec<Player>,
    /// Null while the game is in play.
    #[schema(required)]
    pub result: Option<GameResult>,
    /// Why it counts for less than other games, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<Remark>,
}
