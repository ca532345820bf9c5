//! A player's games, a page at a time: the unfinished first, and then by match, newest first.

use parlor_api::{ErrorCode, GameListing, GamePage, MatchId, Outcome, PlayerId};
use parlor_rules::Seat;
use serde::Deserialize;
use utoipa::IntoParams;

use super::Results;
use super::outcome::Tallied;
use super::queries::{self, FinishedQuery, ListedGame, Visibility};
use crate::accounts::queries as accounts;
use crate::ids;
use crate::problem::{Problem, Result, refuse};
use crate::store::{Json, RulesetName};

const PAGE: usize = 20;
/// One more than a page, to learn whether another follows.
const ROWS_READ: u32 = PAGE as u32 + 1;
/// Sorts after every id.
const NEWEST: &str = "~";

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct HistoryFilter {
    ruleset: Option<String>,
    /// Whether to list games of scripts too, with no `ruleset` named.
    #[serde(default)]
    scripts: bool,
    outcome: Option<Outcome>,
    /// The `next` of the page before.
    after: Option<String>,
}

/// Where the page before ended. It is written `MATCH-NUMBER`, with 0 for an unfinished game.
enum Cursor {
    Unfinished(MatchId),
    Finished(MatchId, u32),
}

impl Cursor {
    fn parse(text: &str) -> Result<Cursor> {
        let (id, number) = text.split_once('-').unwrap_or_default();
        match number.parse() {
            Ok(0) if ids::is_id(id) => Ok(Cursor::Unfinished(id.into())),
            Ok(number) if ids::is_id(id) => Ok(Cursor::Finished(id.into(), number)),
            _ => refuse!(Invalid, "`after` must be the `next` of an earlier page."),
        }
    }

    fn text_after(game: &ListedGame) -> String {
        let number = if game.result.is_some() { game.series.played() + 1 } else { 0 };
        format!("{}-{number}", game.config.id)
    }
}

impl Results {
    /// Only the player and their owner see unrated games, since a game's id leads to its lobby,
    /// which may be private.
    pub(crate) async fn history(
        &self,
        player: &PlayerId,
        reader: Option<&PlayerId>,
        filter: HistoryFilter,
    ) -> Result<GamePage> {
        let HistoryFilter { ruleset, scripts, outcome, after } = filter;
        let find = |name: String| {
            RulesetName::find(&name).ok_or_else(|| {
                Problem::new(ErrorCode::Invalid, "ruleset: there is none of that name.")
            })
        };
        let ruleset = ruleset.map(find).transpose()?;
        let scripts = scripts || ruleset.is_some();
        let mut db = self.store.read().await?;
        let row = accounts::living_player(&mut db, player).await?;
        let row = row.ok_or_else(|| Problem::not_found("player"))?;
        let is_own = reader.is_some() && (reader == Some(player) || reader == row.owner.as_ref());
        let visibility = if is_own { Visibility::All } else { Visibility::Rated };
        let cursor = match after {
            Some(text) => Cursor::parse(&text)?,
            None => Cursor::Unfinished(NEWEST.into()),
        };
        let mut games = Vec::new();
        let (before_match, before_number) = match cursor {
            Cursor::Finished(id, number) => (id, number),
            Cursor::Unfinished(before) => {
                if is_own && outcome.is_none_or(|outcome| outcome == Outcome::Unfinished) {
                    games = queries::unfinished_games(
                        &mut db, player, &before, ruleset, scripts, ROWS_READ,
                    )
                    .await?;
                }
                (NEWEST.into(), 0)
            }
        };
        let query = FinishedQuery {
            player,
            visibility,
            ruleset,
            scripts,
            outcome,
            before_match,
            before_number,
        };
        games.extend(queries::finished_games(&mut db, query, ROWS_READ).await?);
        let has_more = games.len() > PAGE;
        games.truncate(PAGE);
        let next = games.last().filter(|_| has_more).map(Cursor::text_after);
        Ok(GamePage { games: games.into_iter().map(|game| listing(game, player)).collect(), next })
    }
}

fn listing(game: ListedGame, player: &PlayerId) -> GameListing {
    let players = game.config.seated(&game.series);
    let seat = players.iter().position(|seated| seated.id == *player).unwrap_or(0);
    let side = game.side as usize;
    let tallied = game.outcomes.and_then(|initials| Tallied::from_initials(&initials, side));
    GameListing {
        id: game.id,
        ruleset: game.config.ruleset.ruleset(),
        script: game.config.ruleset.script_ref(),
        seat: Seat(seat as u8),
        players,
        result: game.result.map(|Json(result)| result),
        outcome: tallied.map_or(Outcome::Unfinished, Tallied::outcome),
        score: game.scores.and_then(|Json(scores)| *scores.get(side)?),
        rated: game.config.is_rated() && game.remark.is_none() && tallied != Some(Tallied::Void),
        remark: game.remark,
        started_at: game.started_at.millis(),
    }
}
