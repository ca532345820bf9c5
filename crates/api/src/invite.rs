use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A new link that lets people make an account.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewInvite {
    /// Whom it is for. Only administrators see it.
    #[serde(default)]
    #[schema(max_length = 80)]
    pub note: String,
    /// How many accounts it may make; 1 by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1, maximum = 10000)]
    pub most_uses: Option<u32>,
    /// How long it lasts, up to a year; a week by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1, maximum = 31536000000_u64)]
    pub life_ms: Option<u64>,
}

/// A link that lets people make an account.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Invite {
    /// Names it. It is no secret.
    pub id: String,
    /// Whom it is for.
    pub note: String,
    /// How many accounts it has made.
    pub uses: u32,
    /// How many it may make.
    pub most_uses: u32,
    /// When it ends, in milliseconds since 1970.
    pub expires_at: i64,
    /// An administrator has ended it early.
    pub cancelled: bool,
    /// The link, which ends in the key. It is given only when the invitation is made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}
