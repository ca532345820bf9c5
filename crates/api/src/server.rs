use parlor_rules::Ruleset;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// What a server is and offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ServerInfo {
    /// The version of Parlor that it runs.
    pub version: String,
    /// The address that invitations use, with no slash at its end.
    pub url: String,
    /// The server listens on loopback, so other machines cannot join.
    pub local_only: bool,
    /// What can be played there.
    pub rulesets: Vec<RulesetInfo>,
}

/// A ruleset that a server offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct RulesetInfo {
    /// Its name in commands, routes and records.
    pub name: Ruleset,
    /// Its name for people.
    pub title: String,
    /// The fewest who can play one game.
    pub fewest_seats: u8,
    /// The most who can play one game.
    pub most_seats: u8,
    /// Whether its games may be rated.
    pub ratable: bool,
}
