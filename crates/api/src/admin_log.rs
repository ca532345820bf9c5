use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::PlayerId;

/// One act of an administrator, or of the operator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct LogEntry {
    /// Later entries have later ids.
    pub id: String,
    /// When it was done, in milliseconds since 1970.
    pub at: i64,
    /// Who did it. Null for the operator, at the command line.
    #[schema(required)]
    pub actor: Option<PlayerId>,
    /// Their name at the time; empty for the operator.
    pub actor_name: String,
    /// What was done.
    pub act: Act,
    /// The id of the player, lobby or invitation, or the script's name; empty for the site.
    pub subject: String,
    /// Its name, title or note at the time.
    pub subject_name: String,
    /// Each act says what this holds; for the others it is empty.
    pub detail: String,
}

/// What an administrator has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Act {
    /// The detail is the new name.
    Rename,
    /// The detail is the reason.
    Ban,
    /// Ended a ban.
    Pardon,
    /// Made a password-reset link.
    ResetLink,
    /// The detail is the role.
    GrantRole,
    /// The detail is the role that they had.
    RevokeRole,
    /// The detail is such as `12 games of Ultimate Tic-Tac-Toe`.
    VoidGames,
    /// Took a lobby off the public list.
    UnlistLobby,
    /// Removed a lobby's title.
    ClearTitle,
    /// Closed a lobby.
    CloseLobby,
    /// The detail is the version's hash.
    UploadScript,
    /// Took a script off offer.
    RetireScript,
    /// Put a script back on offer.
    RestoreScript,
    /// The detail is such as `30 uses`.
    Invite,
    /// Ended an invitation early.
    CancelInvite,
    /// The subject is the player or lobby, and its name the text that was reported.
    DismissReport,
    /// The detail lists which of name, notice and contact changed.
    ChangeSite,
    /// One that only a newer server knows.
    #[serde(other)]
    Unknown,
}
