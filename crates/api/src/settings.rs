use parlor_contest::Format;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::changeable::settings;

/// How a seat is drawn. Marks are for display only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// A cross.
    #[default]
    X,
    /// A nought.
    O,
}

impl Mark {
    /// The opponent's mark.
    pub fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

/// What happens to a player who runs out of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum OnTimeout {
    /// They lose the game.
    #[default]
    Lose,
    /// The house moves for them. Not in tournaments or rated games.
    Auto,
}

settings! {
    /// How a lobby's games are played.
    Settings, SettingsChange;

    /// Games in a match, 1 to 10,000.
    #[schema(minimum = 1, maximum = 10000)]
    games: u32 = 1,
    /// A person's time for a move; null for no clock.
    #[schema(minimum = 1, maximum = 2_592_000_000u64)]
    move_time_ms: Option<u64> = None,
    /// A bot's time for a move.
    #[schema(minimum = 1, maximum = 2_592_000_000u64)]
    bot_move_time_ms: u64 = 1000,
    /// Each player's time for a whole game, in place of the two above; null for time by the move.
    #[schema(minimum = 1000, maximum = 2_592_000_000u64)]
    total_time_ms: Option<u64> = None,
    /// Added to that after each move.
    #[schema(minimum = 0, maximum = 86_400_000)]
    increment_ms: u64 = 0,
    /// Added to every clock for the network, at most 10 s.
    #[schema(minimum = 0, maximum = 10000)]
    grace_ms: u64 = 250,
    /// What happens to a player who runs out of time.
    on_timeout: OnTimeout = OnTimeout::Lose,
    /// Entries that every game begins with, such as `["start 56"]` in Game of Three.
    opening: Vec<String> = Vec::new(),
    /// Random moves that open each pair of games, between players who can take an opening. Null is
    /// the ruleset's usual number in rated games between bots, and otherwise none.
    #[schema(minimum = 0, maximum = 40)]
    opening_plies: Option<u32> = None,
    /// The host's mark in every game (seat 0's, when the host does not play); null for X first.
    mark: Option<Mark> = None,
    /// For more than two players. Null is a round robin, or one table where the ruleset seats them all.
    format: Option<Format> = None,
    /// Whether each round after the first waits for the host.
    paced: bool = false,
    /// The most matches in play at once; null for no limit.
    #[schema(minimum = 1, maximum = 256)]
    concurrency: Option<u32> = None,
    /// Whether the games count for the rankings.
    rated: bool = false,
}
