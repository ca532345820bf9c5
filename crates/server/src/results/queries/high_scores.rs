//! The table `high_scores`.

use parlor_api::{GameId, HighScore, PlayerId};

use super::{Owner, RatedGame, Scores};
use crate::store::{Db, FromRow, Json, Result, Row, RulesetName, sql, with_guest_mark};
use crate::time::Timestamp;

impl FromRow for HighScore {
    fn from_row(row: &mut Row) -> Result<HighScore> {
        let (player, Owner(owner)) = row.read()?;
        Ok(HighScore { player, owner, score: row.read()?, game: row.read()?, at: row.read()? })
    }
}

pub(in crate::results) async fn keep_if_high_score(
    db: &mut Db,
    game: &RatedGame,
    score: u32,
) -> Result<()> {
    let statement = "INSERT INTO high_scores (player, ruleset, score, game, at)
        VALUES ($1, $2, $3, $4, $5)
        ON CONFLICT (player, ruleset) DO UPDATE SET score = $3, game = $4, at = $5
        WHERE high_scores.score < $3";
    sql!(statement, game.player, game.ruleset, score, game.game, game.at).run(db).await
}

/// From the rated solo games that the player still has.
pub(in crate::results) async fn find_high_score_again(
    db: &mut Db,
    player: &PlayerId,
    ruleset: RulesetName,
) -> Result<()> {
    let statement = "DELETE FROM high_scores WHERE player = $1 AND ruleset = $2";
    sql!(statement, player, ruleset).run(db).await?;
    // A solo game's scores read `[212]`, so the longer text is the higher score.
    let statement = "SELECT r.game, r.at, g.scores FROM rated_games r JOIN games g ON g.id = r.game
        WHERE r.player = $1 AND r.ruleset = $2 AND r.rating IS NULL AND g.scores <> '[null]'
        ORDER BY length(g.scores) DESC, g.scores DESC, r.at LIMIT 1";
    let best: Option<(GameId, Timestamp, Scores)> =
        sql!(statement, player, ruleset).first(db).await?;
    if let Some((game, at, Json(scores))) = best
        && let [Some(score)] = scores[..]
    {
        let game = RatedGame { player: player.clone(), ruleset, game, at, rating: None };
        keep_if_high_score(db, &game, score).await?;
    }
    Ok(())
}

pub(in crate::results) async fn best_scores(
    db: &mut Db,
    ruleset: RulesetName,
    skipped: i64,
    most: u32,
) -> Result<Vec<HighScore>> {
    let statement = with_guest_mark!(
        "SELECT p.id, p.name, p.kind, p.house",
        ", o.id, o.name, h.score, h.game, h.at
        FROM high_scores h JOIN players p ON p.id = h.player LEFT JOIN players o ON o.id = p.owner
        WHERE h.ruleset = $1 AND p.deleted = 0 AND p.banned_at IS NULL AND o.banned_at IS NULL
        ORDER BY h.score DESC, h.at, h.player LIMIT $3 OFFSET $2"
    );
    sql!(statement, ruleset, skipped, most).all(db).await
}
