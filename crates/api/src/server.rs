use parlor_rules::Ruleset;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::SiteInfo;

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
    /// The built-in rulesets.
    pub rulesets: Vec<RulesetInfo>,
    /// The scripts that are on offer now.
    #[serde(default)]
    #[schema(required)]
    pub scripts: Vec<ScriptInfo>,
    /// What the site calls itself, and who may come in.
    #[serde(default)]
    #[schema(required)]
    pub site: SiteInfo,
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

/// One version of a script.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ScriptInfo {
    /// Its name in commands, routes and records.
    pub name: String,
    /// Its name for people.
    pub title: String,
    /// Of its text.
    pub sha256: String,
    /// The fewest who can play one game.
    pub fewest_seats: u8,
    /// The most who can play one game.
    pub most_seats: u8,
    /// Whether its games may be rated.
    pub ratable: bool,
    /// Whether a seat may know less than the whole state.
    pub hidden: bool,
    /// Whether chance came in any of a few random games.
    pub chance: bool,
    /// A few lines of plain text on how it is played.
    #[schema(required)]
    pub rules: Option<String>,
    /// Its text, when this version alone was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}
