//! What travels between a Parlor server and its clients, over HTTP and the WebSocket.
//!
//! These types are the source of the OpenAPI document and of the web app's TypeScript types.
//! Times are milliseconds since 1970 (`…_at`) or durations in milliseconds (`…_ms`).
//! Answers gain fields and requests gain optional ones, so every struct is non-exhaustive. Build a
//! request from its `new` or its `Default`:
//!
//! ```
//! let mut lobby = parlor_api::NewLobby::new(parlor_rules::Ruleset::Uttt);
//! lobby.change.settings.games = Some(10);
//! assert_eq!(serde_json::to_string(&lobby)?, r#"{"ruleset":"uttt","games":10}"#);
//! # Ok::<(), serde_json::Error>(())
//! ```

mod account;
mod admin;
mod admin_log;
mod changeable;
mod code;
mod contest;
mod device;
mod error;
mod game;
mod id;
mod invite;
mod league;
mod lobby;
mod package;
mod player;
mod ranking;
mod replay;
mod report;
mod server;
mod settings;
mod sign_on;
mod site;
mod socket;
mod stake;

pub use account::{
    Confirmation, GameListing, GamePage, Me, NewBot, Outcome, OwnBot, PasswordChange,
    PasswordReset, ResetKey, SignIn, SignUp,
};
pub use admin::{
    Ban, ManagedPlayer, ManagedScript, NewBan, ResetLink, Role, RoleChange, ScriptOrigin,
    ServerHealth, Voided,
};
pub use admin_log::{Act, LogEntry};
pub use code::Code;
pub use contest::{
    Contest, ContestPage, ContestState, ContestSummary, GameSummary, Match, MatchDetail, Rematch,
    Start,
};
pub use device::Device;
pub use error::{Error, ErrorBody, ErrorCode};
pub use game::{
    Absence, AbsenceRule, Action, Autoplay, AutoplayChange, Clock, Company, Ending, Forfeit, Game,
    MatchProgress, NewForfeit, NewMove, Remark, Undo,
};
pub use id::{GameId, LobbyId, MatchId, PlayerId};
pub use invite::{Invite, NewInvite};
pub use league::{
    Challenge, Entry, EntryGame, EntryGames, EntryRecord, EntryState, Exhibition, FinalProgress,
    GameLog, Imported, Job, JobEntry, JobKind, JobResult, JoinLeague, Language, League,
    LeagueChange, LeagueGame, LeagueMember, LeagueRunner, LeagueSettings, LeagueStage,
    LeagueStanding, LeagueState, LeagueSummary, Lease, LeaseWish, MemberChange, MergeMember,
    NewBracket, NewLeague, NewRunner, PlayedForfeit, PlayedGame, SplitMember, StuckJob, Submitted,
    Team, TeamChange, Visit,
};
pub use lobby::{
    Claim, Departure, HostKey, Invitation, Join, Leaving, Lobby, LobbyChange, LobbySummary, Member,
    NewHostKey, NewHousePlayer, NewLobby, OwnLobby, QuickMatch, Sanction, SeatHolder, Waiting,
};
pub use package::{Package, PackageKind, Platform};
pub use player::{Credentials, Kind, NewGuest, Player, PlayerChange};
pub use ranking::{
    HighScore, PlayerRating, Profile, RankedPlayer, RankingSize, Rankings, RatingPoint,
    RulesetRecord,
};
pub use replay::{AnalysisProgress, Frame, Frames, FramesWanted, Upload, UploadProblem};
pub use report::{NewReport, Report};
pub use server::{RulesetInfo, ScriptInfo, ServerInfo};
pub use settings::{Mark, OnTimeout, Settings, SettingsChange};
pub use sign_on::{NewSignOn, SignOnReturn, SignOnStart};
pub use site::{SignOnProvider, SignUpMode, SiteDetails, SiteInfo};
pub use socket::{ClientMessage, Command, ServerMessage, Unseated};
pub use stake::{ChainAnswer, ChainRequest, StakeChain, StakeInfo};

/// For a field that is left out while it has nothing to say.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
