//! What is fixed for every game of a match.

use parlor_api::{Kind, LobbyId, MatchId, Player, Settings};
use parlor_rules::Ruleset;
use serde::{Deserialize, Serialize};

/// Stored as JSON, so a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub(crate) id: MatchId,
    pub(crate) lobby: LobbyId,
    pub(crate) contest: u32,
    pub(crate) ruleset: Ruleset,
    /// By side.
    pub(crate) players: Vec<Player>,
    pub(crate) settings: Settings,
    /// The side whose mark `settings.mark` is; if none, it is seat 0's.
    pub(crate) marked_side: Option<usize>,
}

impl Terms {
    /// Whether the house may move for a player who asks.
    pub(crate) fn is_assisted(&self) -> bool {
        self.settings.format.is_none() && !self.settings.rated
    }

    pub(crate) fn offers_hints(&self) -> bool {
        self.is_assisted()
            && self.players.iter().filter(|player| player.house.is_none()).count() == 1
    }

    /// Whether others would be kept waiting by a player who stays away.
    pub(crate) fn minds_absence(&self) -> bool {
        self.players.len() > 2 || self.players.len() == 2 && !self.is_assisted()
    }

    pub(crate) fn has_a_person(&self) -> bool {
        self.players.iter().any(|player| player.kind == Kind::Human)
    }

    pub(crate) fn is_shared_screen(&self) -> bool {
        matches!(&self.players[..], [first, second] if first.id == second.id)
    }

    /// Each player once, with their side, and without the house.
    pub(crate) fn visitors(&self) -> impl Iterator<Item = (u32, &Player)> {
        let players = (0..).zip(&self.players).skip(self.is_shared_screen().into());
        players.filter(|(_, player)| player.house.is_none())
    }
}
