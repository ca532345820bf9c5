use parlor_api::{GameId, MatchProgress, Player};
use parlor_rules::GameResult;
use serde::Deserialize;
use serde_json::Value;

use crate::newer::{Answer, mark_unknown_result};

/// A view of a game whose ruleset or board this version does not know: what every game has.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct UnknownGame {
    /// The game's id.
    pub id: GameId,
    /// Grows with every change.
    pub version: u32,
    /// The ruleset's name.
    pub ruleset: String,
    /// In seat order.
    pub players: Vec<Player>,
    /// Where the game stands in its match.
    #[serde(rename = "match")]
    pub progress: MatchProgress,
    /// How it ended; `None` while it is in play.
    pub result: Option<GameResult>,
    /// The whole view, as the server sent it.
    #[serde(skip)]
    pub json: Value,
}

impl Answer for UnknownGame {
    fn mark_unknown(&mut self, sent: &Value) {
        mark_unknown_result(&mut self.result, sent);
        self.json = sent.clone();
    }
}
