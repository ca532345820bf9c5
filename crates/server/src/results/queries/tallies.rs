//! The table `tallies`.

use parlor_api::PlayerId;

use crate::results::outcome::Tallied;
use crate::store::{Db, Result, RulesetName, Sql, columns, row, sql};

pub(in crate::results) struct Tally {
    pub(in crate::results) player: PlayerId,
    pub(in crate::results) ruleset: RulesetName,
    pub(in crate::results) tallied: Tallied,
    pub(in crate::results) games: i64,
    pub(in crate::results) best_score: Option<u32>,
}
columns!(Tally { player, ruleset, tallied, games, best_score });

pub(in crate::results) async fn add_to_tallies(db: &mut Db, tallies: &[Tally]) -> Result<()> {
    let statement =
        "INSERT INTO tallies (player, ruleset, outcome, games, best_score) VALUES {rows}
        ON CONFLICT (player, ruleset, outcome) DO UPDATE SET games = tallies.games + excluded.games,
            best_score = CASE WHEN excluded.best_score > COALESCE(tallies.best_score, -1)
                THEN excluded.best_score ELSE tallies.best_score END";
    let rows =
        tallies.iter().map(|it| row![it.player, it.ruleset, it.tallied, it.games, it.best_score]);
    Sql::for_rows(statement, rows).run(db).await
}

pub(in crate::results) async fn tallies(db: &mut Db, player: &PlayerId) -> Result<Vec<Tally>> {
    let statement =
        "SELECT player, ruleset, outcome, games, best_score FROM tallies WHERE player = $1";
    sql!(statement, player).all(db).await
}

pub(in crate::results) async fn delete_if_empty(db: &mut Db, tallies: &[Tally]) -> Result<()> {
    let statement = "DELETE FROM tallies WHERE player = $1 AND ruleset = $2 AND games = 0";
    for tally in tallies {
        sql!(statement, tally.player, tally.ruleset).run(db).await?;
    }
    Ok(())
}

pub(in crate::results) async fn set_best_score(
    db: &mut Db,
    player: &PlayerId,
    ruleset: RulesetName,
    tallied: Tallied,
    score: Option<u32>,
) -> Result<()> {
    let statement =
        "UPDATE tallies SET best_score = $4 WHERE player = $1 AND ruleset = $2 AND outcome = $3";
    sql!(statement, player, ruleset, tallied, score).run(db).await
}
