use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A place where an account is signed in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Device {
    /// Names it. It is no secret.
    pub id: String,
    /// What its browser or program called itself at sign-in; may be empty.
    pub user_agent: String,
    /// When it signed in, in milliseconds since 1970; null if that was not recorded.
    #[schema(required)]
    pub signed_in_at: Option<i64>,
    /// When it was last used, to within a day, in milliseconds since 1970.
    pub used_at: i64,
    /// Its token opens only the tic-tac-toe REST API.
    pub boards_only: bool,
    /// It is the one that asks.
    pub current: bool,
}
