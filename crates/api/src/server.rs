use parlor_rules::Ruleset;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ServerInfo {
    pub version: String,
    /// The address that invitations use, with no slash at its end.
    pub url: String,
    /// The server listens on loopback, so other machines cannot join.
    pub local_only: bool,
    pub rulesets: Vec<RulesetInfo>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct RulesetInfo {
    pub name: Ruleset,
    pub title: String,
    pub fewest_seats: u8,
    pub most_seats: u8,
    pub ratable: bool,
}
