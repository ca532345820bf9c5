use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// What a site calls itself, and who may come in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SiteInfo {
    /// What its administrators have written.
    #[serde(flatten)]
    pub details: SiteDetails,
    /// Who may make an account with a password.
    pub sign_up: SignUpMode,
    /// Only accounts and their bots may play.
    pub no_guests: bool,
    /// The site has an administrator, who reads reports.
    pub moderated: bool,
    /// Null unless the site has single sign-on.
    #[schema(required)]
    pub sign_on: Option<SignOnProvider>,
}

/// What a site says of itself. Each is plain text, and may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SiteDetails {
    /// Shown in place of "Parlor".
    #[schema(max_length = 40)]
    pub name: String,
    /// Shown on every page.
    #[schema(max_length = 500)]
    pub notice: String,
    /// How to reach whoever is in charge, such as an email address or a URL.
    #[schema(max_length = 200)]
    pub contact: String,
}

/// Who may make an account.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SignUpMode {
    /// Anyone.
    #[default]
    Open,
    /// Whoever has an invitation link.
    Invited,
    /// Nobody.
    Closed,
    /// One that only a newer server knows.
    #[serde(other)]
    Unknown,
}

/// A site's OpenID Connect provider.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SignOnProvider {
    /// What its users call it.
    pub name: String,
    /// Who may make an account through it.
    pub sign_up: SignUpMode,
}
