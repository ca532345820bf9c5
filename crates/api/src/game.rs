use parlor_contest::Decision;
use parlor_rules::{PositionView, Reason, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{GameId, Leaving, LobbyId, Mark, MatchId, Player};

/// A whole view of one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Game {
    /// The game's id.
    pub id: GameId,
    /// Grows with every change. Drop a view whose version is below one already seen.
    pub version: u32,
    /// The moves, the board and the result.
    #[serde(flatten)]
    pub position: PositionView,
    /// In seat order.
    pub players: Vec<Player>,
    /// The lobby in which it is played.
    pub lobby: LobbyId,
    /// Where it stands in its match.
    #[serde(rename = "match")]
    pub progress: MatchProgress,
    /// The mover's clock; null when none runs.
    #[schema(required)]
    pub clock: Option<Clock>,
    /// On a total clock, what each seat had left when this view was made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_left_ms: Option<Vec<u64>>,
    /// The seat whose offer of a draw stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draw_offer: Option<Seat>,
    /// What the result's `reason` cannot say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
    /// The seat that brought that ending about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ended_by: Option<Seat>,
    /// Whether it belongs to a tournament.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub tournament: bool,
    /// What each seat may do now, other than move or resign.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Vec<Action>>,
    /// Seat 0's mark.
    pub first_mark: Mark,
    /// Whether it counts for the rankings.
    pub rated: bool,
    /// Why it counts for less than other games, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<Remark>,
    /// Whether "play for me" is on offer: not in tournaments or rated games.
    pub assisted: bool,
    /// Whether hints are on offer: in unrated games against the house alone, or solo.
    pub hints: bool,
    /// For each seat.
    pub autoplay: Vec<Autoplay>,
    /// The plies at which the house moved for a player.
    pub automatic: Vec<usize>,
    /// The seats that have lost other than by the rules.
    pub forfeits: Vec<Forfeit>,
    /// When it began, in milliseconds since 1970.
    pub started_at: i64,
}

/// How players ended a game, other than by moving or forfeiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// One accepted the other's offer. The `reason` is `resign`, with no winner.
    AgreedDraw,
    /// One called it off before all had moved. The `reason` is `abandoned`, with no winner.
    Aborted,
    /// One took the win from an opponent who had gone. The `reason` is `abandoned`.
    Claimed,
    /// One called it off since the opponent had gone. The `reason` is `abandoned`, with no winner.
    Deserted,
    /// An ending from a newer server.
    #[serde(other)]
    Unknown,
}

/// Something that a person may do in a game, whoever's turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Offer a draw, or accept one.
    Draw,
    /// End it with no winner, since not all have moved.
    CallOff,
    /// Take their last move back.
    Undo,
    /// An action from a newer server.
    #[serde(other)]
    Unknown,
}

/// Who is at a game. It changes with no move, so it is no part of the game's view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Company {
    /// The sockets that watch it, other than its players'.
    pub watchers: u32,
    /// The players who are away, while it is in play.
    pub absences: Vec<Absence>,
}

/// A player who is away from their game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Absence {
    /// Their seat.
    pub seat: Seat,
    /// What becomes of them, once the wait is over and it is their turn.
    pub rule: AbsenceRule,
    /// How much longer they are waited for; null if only their clock limits that.
    #[schema(required)]
    pub wait_ms: Option<u64>,
}

/// What becomes of a player who stays away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AbsenceRule {
    /// Nothing, until any clock of theirs runs out.
    Clock,
    /// They lose.
    Forfeit,
    /// Their opponent may claim the game, or call it off.
    Claim,
    /// The house plays each of their turns until they are back.
    PlayedFor,
    /// A rule from a newer server.
    #[serde(other)]
    Unknown,
}

/// Takes the caller's last move back, with all that followed it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Undo {
    /// The game's `version` as the caller saw it, so that asking twice undoes one move.
    pub version: u32,
}

/// Why a game is left out of its players' ratings, and perhaps of their records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Remark {
    /// Its match was struck, to be played again. It counts nowhere.
    Struck,
    /// The host, a player or an administrator ended it with no winner. It counts nowhere.
    CalledOff,
    /// Every player forfeited it. It counts nowhere.
    NoShow,
    /// The host removed a player from an unrated game outside a tournament. It counts only in its match.
    Removed,
    /// A player never moved, outside a tournament. It counts only in its match.
    Unplayed,
    /// It began from a chosen opening, or a move was taken back. It counts only in its match.
    Practice,
    /// Two of its players belong to one account. It is not rated.
    SameOwner,
    /// The same bots have played the same rated game before. It is not rated again.
    Repeat,
    /// Its script failed, so it has no winner. It counts nowhere.
    Broken,
    /// An administrator has voided the rated games of one of its players. It counts only in its match.
    Voided,
    /// A remark from a newer server.
    #[serde(other)]
    Unknown,
}

/// Where a game stands in its match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct MatchProgress {
    /// The match's id.
    pub id: MatchId,
    /// This game's number, from 1. Past `games` it is a tie-break.
    pub number: u32,
    /// The games in the match, before any tie-break.
    pub games: u32,
    /// Games won by the player in each seat, this game included once it is over.
    pub wins: Vec<u32>,
    /// Games drawn.
    pub draws: u32,
    /// Games that every player forfeited.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub no_shows: u32,
    /// The game that follows, once this one is over. Null then means that the match is over.
    #[schema(required)]
    pub next: Option<GameId>,
    /// The seat of the match's winner, once the match is over and unless it is tied.
    #[schema(required)]
    pub winner: Option<Seat>,
    /// What settled the match, once it is over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
}

/// The time of the player who is to move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Clock {
    /// The mover's time for any one move. On a total clock, what they can safely spend on this one.
    pub move_time_ms: u64,
    /// What was left when this view was made: with the first move's extra time and any wait for
    /// a lost connection, without the network grace.
    pub remaining_ms: u64,
    /// Present on a total clock, where `remaining_ms` is for the whole game: what each move adds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub increment_ms: Option<u64>,
}

/// A seat that lost other than by the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Forfeit {
    /// The seat that lost.
    pub seat: Seat,
    /// Why it lost.
    pub reason: Reason,
    /// Such as the line that a bot printed in place of a move; may be empty.
    pub detail: String,
    /// Set if the player is out of the whole match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leaving: Option<Leaving>,
}

/// How long the house plays for a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Autoplay {
    /// The player makes their own moves.
    #[default]
    Off,
    /// For one turn.
    Turn,
    /// For the rest of the game.
    Game,
}

/// Asks the house to play for the caller, or to stop.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct AutoplayChange {
    /// For how long.
    pub mode: Autoplay,
}

/// A move by the caller. Sending it again is harmless.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewMove {
    /// The length of `moves` in the position being answered.
    pub ply: usize,
    /// The move, in the ruleset's notation.
    #[serde(rename = "move")]
    pub text: String,
}

/// Gives up a game: the caller loses.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewForfeit {
    /// `resign`, `illegal` or `crash`; or `abandoned`, from a runner that cannot carry the game on.
    pub reason: Reason,
    /// Shown with the result, cut to 500 characters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

impl NewForfeit {
    /// A forfeit for this reason.
    pub fn new(reason: Reason, detail: Option<String>) -> Self {
        Self { reason, detail }
    }
}
