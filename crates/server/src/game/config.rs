//! What is fixed for every game of a match.

use parlor_api::{Kind, LobbyId, MatchId, Player, Settings};
use parlor_contest::{Series, open_at_random};
use parlor_rules::{Position, Rules, RulesError};
use serde::{Deserialize, Serialize};

use crate::store::{documents, stored_players, stored_rules, stored_settings};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MatchConfig {
    pub(crate) id: MatchId,
    pub(crate) lobby: LobbyId,
    pub(crate) contest: u32,
    /// It has a column of its own.
    #[serde(skip)]
    pub(crate) round: u32,
    #[serde(with = "stored_rules")]
    pub(crate) ruleset: Rules,
    /// By side.
    #[serde(with = "stored_players")]
    pub(crate) players: Vec<Player>,
    #[serde(with = "stored_settings")]
    pub(crate) settings: Settings,
    /// The side whose mark `settings.mark` is; if none, it is seat 0's.
    pub(crate) marked_side: Option<usize>,
    /// Two of its players belong to one account, in a contest that is rated.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) shares_an_owner: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) random_openings: Option<RandomOpenings>,
}

/// Both games of a pair have the same one, so that each side has it from both seats.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RandomOpenings {
    pub(crate) plies: u8,
    /// Never shown, so that no bot can prepare for the openings to come.
    pub(crate) seed: u64,
}

documents! {
    MatchConfig: [r#"{"id":"m","lobby":"l","contest":1,"ruleset":"uttt","settings":{},"marked_side":null,
        "players":[{"id":"a","name":"Ann","kind":"human"},{"id":"h","name":"House","kind":"bot","house":"easy"}]}"#];
}

impl MatchConfig {
    pub(crate) fn is_rated(&self) -> bool {
        self.settings.rated && !self.shares_an_owner
    }

    pub(super) fn is_in_a_tournament(&self) -> bool {
        self.settings.format.is_some()
    }

    /// Whether the house may move for a player who asks.
    pub(crate) fn is_assisted(&self) -> bool {
        !self.is_in_a_tournament() && !self.settings.rated
    }

    pub(crate) fn offers_hints(&self) -> bool {
        let visitors = self.players.iter().filter(|player| player.house.is_none()).count();
        self.is_assisted() && visitors == 1
    }

    pub(crate) fn has_a_person(&self) -> bool {
        self.players.iter().any(|player| player.kind == Kind::Human)
    }

    pub(crate) fn is_shared_screen(&self) -> bool {
        matches!(&self.players[..], [first, second] if first.id == second.id)
    }

    /// Each player once, with their side, and without the house.
    pub(crate) fn visitors(&self) -> impl Iterator<Item = (usize, &Player)> {
        let repeated = usize::from(self.is_shared_screen());
        let players = self.players.iter().enumerate().skip(repeated);
        players.filter(|(_, player)| player.house.is_none())
    }

    /// The players of the game that follows `series`, in seat order.
    pub(crate) fn seated(&self, series: &Series) -> Vec<Player> {
        series.seating().into_iter().filter_map(|side| self.players.get(side).cloned()).collect()
    }

    /// Where the game that follows `series` begins, before any dice.
    pub(super) fn opening(&self, series: &Series) -> Result<Position, RulesError> {
        let Some(RandomOpenings { plies, seed }) = self.random_openings else {
            return self.position_after(&self.settings.opening);
        };
        let pair = u64::from(series.played() / 2);
        open_at_random(self.position_after(&[])?, plies, seed.wrapping_add(pair))
    }

    pub(super) fn position_after(&self, entries: &[String]) -> Result<Position, RulesError> {
        Position::after(self.ruleset, self.players.len() as u8, entries)
    }
}
