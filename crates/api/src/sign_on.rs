use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Begins a single sign-on.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewSignOn {
    /// The key of an invitation, for a new account on a site that asks for one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invite: Option<String>,
    /// The caller's password, to link the provider's user to the caller's own account.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link_with_password: Option<String>,
}

/// A single sign-on that has begun. It lasts ten minutes.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SignOnStart {
    /// The provider's page, which sends the browser back to `/sign-on`.
    pub url: String,
    /// A secret for this browser to keep until then.
    pub key: String,
}

/// Ends a single sign-on: its key, and the query with which the provider sent the browser back.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SignOnReturn {
    /// The key that its start gave.
    pub key: String,
    /// From the query.
    #[serde(default)]
    pub state: String,
    /// From the query, if the provider agreed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// From the query, if the provider refused.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// From the query, if the provider said why.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error_description: Option<String>,
}
