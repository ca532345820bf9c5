//! The games of a lobby or of a match.

use parlor_api::{GameId, GameSummary, LobbyId, MatchDetail, MatchId};

use parlor_rules::Audience;

use super::earlier::numbered_contest;
use super::{Lobbies, queries};
use crate::game::queries::{self as games, GameOfMatch};
use crate::problem::{Problem, Result};
use crate::store::Json;

/// How many games are in memory at a time while an export replays them.
pub(super) const GAMES_AT_ONCE: u32 = 256;

impl Lobbies {
    /// The records of some games that follow `after`, one a line, and the last of those games.
    pub(crate) async fn records(
        &self,
        lobby: &LobbyId,
        contest: Option<u32>,
        after: &GameId,
    ) -> Result<Option<(String, GameId)>> {
        let mut db = self.services.store.read_for_export().await?;
        if let Some(number) = contest {
            numbered_contest(&mut db, lobby, number).await?;
        }
        let mut ids = games::page_of_lobby(&mut db, lobby, contest, after, GAMES_AT_ONCE).await?;
        let mut lines = String::new();
        let mut written = None;
        for game in games::load(&mut db, &ids).await? {
            let record = game.record(Audience::Watcher);
            let is_new = written.replace(game.config.ruleset) != Some(game.config.ruleset);
            let record = if is_new { record.with_source() } else { record };
            lines += &serde_json::to_string(&record).map_err(Problem::internal)?;
            lines.push('\n');
        }
        Ok(ids.pop().map(|last| (lines, last)))
    }

    pub(crate) async fn match_detail(&self, id: MatchId) -> Result<MatchDetail> {
        let mut db = self.services.store.read_for_export().await?;
        let config = queries::match_config(&mut db, &id).await?;
        let config = config.ok_or_else(|| Problem::not_found("match"))?;
        let summary = |game: GameOfMatch| GameSummary {
            id: game.id,
            number: game.series.played() + 1,
            players: config.seated(&game.series),
            result: game.result.map(|Json(result)| result),
            remark: game.remark,
        };
        let games = games::of_match(&mut db, &id).await?.into_iter().map(summary).collect();
        Ok(MatchDetail { id, lobby: config.lobby, games })
    }
}
