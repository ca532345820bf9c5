use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::TournamentError;

/// How a tournament pairs its players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// Every pair meets once.
    #[default]
    RoundRobin,
    /// A player leaves after a second lost match.
    DoubleElimination,
    /// A few rounds, each between players with like scores.
    Swiss,
}

impl Format {
    /// Every format.
    pub const ALL: &[Format] = &[Format::RoundRobin, Format::DoubleElimination, Format::Swiss];

    /// The name on the command line and on the wire.
    pub fn name(self) -> &'static str {
        match self {
            Format::RoundRobin => "round-robin",
            Format::DoubleElimination => "double-elimination",
            Format::Swiss => "swiss",
        }
    }

    /// Whether a tied match must go on to a tie-break.
    pub fn needs_winner(self) -> bool {
        self == Format::DoubleElimination
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = TournamentError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = text.trim().to_ascii_lowercase().replace([' ', '_'], "-");
        let found = Format::ALL.iter().copied().find(|format| format.name() == name);
        found.ok_or_else(|| TournamentError::UnknownFormat(text.to_owned()))
    }
}

/// The part of a double elimination that a match belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Bracket {
    /// Both players are unbeaten.
    Winners,
    /// Both have lost once.
    Losers,
    /// The last two players.
    Final,
}
