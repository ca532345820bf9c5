//! The table `rating_log`.

use std::collections::{HashMap, HashSet};

use parlor_api::{GameId, PlayerId};
use parlor_contest::Series;
use parlor_rules::GameResult;

use crate::game::MatchConfig;
use crate::results::rating_log::LoggedGame;
use crate::store::{Db, FromRow, Json, Result, Row, RulesetName, Sql, columns, row, sql};
use crate::time::Timestamp;

impl FromRow for LoggedGame {
    fn from_row(row: &mut Row) -> Result<LoggedGame> {
        Ok(LoggedGame {
            ruleset: row.read()?,
            at: row.read()?,
            game: row.read()?,
            sides: row.read::<Option<Json<_>>>()?.map(|Json(sides)| sides).unwrap_or_default(),
            fingerprint: row.read()?,
            is_repeat: row.read()?,
        })
    }
}

/// Inserts or replaces each.
pub(in crate::results) async fn save_log(db: &mut Db, games: &[LoggedGame]) -> Result<()> {
    let statement = "INSERT INTO rating_log (ruleset, at, game, sides, fingerprint, repeated)
        VALUES {rows} ON CONFLICT (ruleset, at, game)
        DO UPDATE SET sides = excluded.sides, repeated = excluded.repeated";
    let rows = games
        .iter()
        .map(|it| row![it.ruleset, it.at, it.game, Json(&it.sides), it.fingerprint, it.is_repeat]);
    Sql::for_rows(statement, rows).run(db).await
}

pub(in crate::results) async fn delete_from_log(db: &mut Db, games: &[LoggedGame]) -> Result<()> {
    let statement = "DELETE FROM rating_log WHERE (ruleset, at, game) IN ({rows})";
    let for_one = "DELETE FROM rating_log WHERE ruleset = $1 AND at = $2 AND game = $3";
    let rows = games.iter().map(|it| row![it.ruleset, it.at, it.game]);
    Sql::for_rows(statement, rows).or_for_one_row(for_one).run(db).await
}

/// In the order in which they were rated.
pub(in crate::results) async fn log_after(
    db: &mut Db,
    ruleset: RulesetName,
    at: Timestamp,
    game: &GameId,
    most: u32,
) -> Result<Vec<LoggedGame>> {
    let statement = "SELECT ruleset, at, game, sides, fingerprint, repeated FROM rating_log
        WHERE ruleset = $1 AND (at, game) > ($2, $3) ORDER BY at, game LIMIT $4";
    sql!(statement, ruleset, at, game, most).all(db).await
}

/// Those of these that a rated game has.
pub(in crate::results) async fn known_fingerprints(
    db: &mut Db,
    wanted: Vec<&str>,
) -> Result<HashSet<String>> {
    let statement =
        "SELECT fingerprint FROM rating_log WHERE fingerprint IN ({rows}) AND repeated = 0";
    let rows = wanted.into_iter().map(|fingerprint| row![fingerprint]);
    Ok(Sql::for_rows(statement, rows).all(db).await?.into_iter().collect())
}

struct RankedGame {
    id: GameId,
    config: MatchConfig,
    series: Series,
    result: GameResult,
}
columns!(RankedGame { id, config as json, series as json, result as json });

/// The players of each of these games, with their ranks.
pub(in crate::results) async fn ranks_in(
    db: &mut Db,
    games: &[LoggedGame],
) -> Result<HashMap<GameId, Vec<(PlayerId, u8)>>> {
    let statement = "SELECT g.id, m.terms, g.series, g.result
        FROM games g JOIN matches m ON m.id = g.match_id WHERE g.id IN ({rows})";
    let keys = games.iter().map(|logged| row![logged.game]);
    let rows: Vec<RankedGame> = Sql::for_rows(statement, keys).all(db).await?;
    let ranks = |game: RankedGame| {
        let players = game.config.seated(&game.series).into_iter().map(|player| player.id);
        (game.id, players.zip(game.result.ranks).collect())
    };
    Ok(rows.into_iter().map(ranks).collect())
}
