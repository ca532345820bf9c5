//! The tables `ratings` and `rated_games`.

use std::collections::{BTreeSet, HashMap};

use parlor_api::{GameId, PlayerId, PlayerRating, RankedPlayer, RatingPoint};
use parlor_contest::Rating;

use super::Owner;
use crate::game::MatchConfig;
use crate::results::rating_log::{DatedRating, LoggedGame, RatingChange};
use crate::store::{
    Db, FromRow, Result, Row, RulesetName, Sql, Value, columns, row, sql, with_guest_mark,
};
use crate::time::{self, Timestamp};

columns!(Rating { rating, deviation, volatility });
columns!(DatedRating { rating, at });
columns!(RatingPoint { at, rating });

impl FromRow for PlayerRating {
    fn from_row(row: &mut Row) -> Result<PlayerRating> {
        let rating = row.read::<DatedRating>()?.as_of(Timestamp::now());
        Ok(PlayerRating {
            rating: rating.rating,
            deviation: rating.deviation,
            provisional: rating.is_provisional(),
            games: row.read()?,
        })
    }
}

impl FromRow for RankedPlayer {
    fn from_row(row: &mut Row) -> Result<RankedPlayer> {
        let (player, Owner(owner), rating) = row.read()?;
        Ok(RankedPlayer { player, owner, rating })
    }
}

/// Locks the rows in the order given, makes those that are missing, and returns them.
pub(in crate::results) async fn lock_ratings(
    db: &mut Db,
    rows: BTreeSet<(&PlayerId, RulesetName)>,
) -> Result<Vec<((PlayerId, RulesetName), DatedRating)>> {
    let statement =
        "INSERT INTO ratings (player, ruleset, rating, deviation, volatility, settled, games)
        VALUES {rows} ON CONFLICT (player, ruleset) DO UPDATE SET games = ratings.games
        RETURNING player, ruleset, rating, deviation, volatility, rated_at";
    let new = Rating::default();
    let rows = rows.into_iter().map(|(player, ruleset)| {
        row![player, ruleset, new.rating, new.deviation, new.volatility, false, 0_u32]
    });
    Sql::for_rows(statement, rows).all(db).await
}

/// A player who has no row, having been erased, is passed over.
pub(in crate::results) async fn change_ratings(
    db: &mut Db,
    changes: &HashMap<(PlayerId, RulesetName), RatingChange>,
) -> Result<()> {
    let statement = "UPDATE ratings
        SET rating = v.column3, deviation = v.column4, volatility = v.column5, settled = v.column6,
            settled_for = v.column7, rated_at = v.column8, games = games + v.column9
        FROM (VALUES {rows}) AS v WHERE ratings.player = v.column1 AND ratings.ruleset = v.column2";
    let rows = changes.iter().map(|((player, ruleset), change)| {
        let DatedRating { rating, at } = change.rating;
        let settled_for = i64::try_from(time::millis(rating.settled_for())).unwrap_or(0);
        row![
            player,
            ruleset,
            rating.rating,
            rating.deviation,
            rating.volatility,
            !rating.is_provisional(),
            settled_for,
            at,
            change.games
        ]
    });
    let for_one = "UPDATE ratings SET rating = $3, deviation = $4, volatility = $5, settled = $6,
            settled_for = $7, rated_at = $8, games = games + $9
        WHERE player = $1 AND ruleset = $2";
    Sql::for_rows(statement, rows).or_for_one_row(for_one).run(db).await
}

/// Deletes those of the ratings that no game stands behind any more.
pub(in crate::results) async fn delete_unearned_ratings(
    db: &mut Db,
    changes: &HashMap<(PlayerId, RulesetName), RatingChange>,
) -> Result<()> {
    let statement = "DELETE FROM ratings WHERE player = $1 AND ruleset = $2 AND games <= 0";
    for ((player, ruleset), change) in changes {
        if change.games < 0 {
            sql!(statement, player, ruleset).run(db).await?;
        }
    }
    Ok(())
}

/// One game of a player's rating history.
pub(in crate::results) struct RatedGame {
    pub(in crate::results) player: PlayerId,
    pub(in crate::results) ruleset: RulesetName,
    pub(in crate::results) game: GameId,
    pub(in crate::results) at: Timestamp,
    /// After the game; none for a solo game.
    pub(in crate::results) rating: Option<f64>,
}

impl RatedGame {
    pub(in crate::results) fn of(
        logged: &LoggedGame,
        player: &PlayerId,
        after: DatedRating,
    ) -> RatedGame {
        RatedGame {
            player: player.clone(),
            ruleset: logged.ruleset,
            game: logged.game.clone(),
            at: logged.at,
            rating: Some(after.rating.rating),
        }
    }

    fn values(&self) -> [Value; 5] {
        row![self.player, self.ruleset, self.game, self.at, self.rating]
    }
}

pub(in crate::results) async fn insert_rated_games(db: &mut Db, games: &[RatedGame]) -> Result<()> {
    let statement = "INSERT INTO rated_games (player, ruleset, game, at, rating) VALUES {rows}";
    Sql::for_rows(statement, games.iter().map(RatedGame::values)).run(db).await
}

/// Inserts or replaces each, unless its player has been erased.
pub(in crate::results) async fn correct_rated_games(
    db: &mut Db,
    games: &[RatedGame],
) -> Result<()> {
    let statement = "INSERT INTO rated_games (player, ruleset, game, at, rating)
        SELECT * FROM (VALUES {rows}) AS v
        WHERE EXISTS (SELECT 1 FROM ratings WHERE player = v.column1 AND ruleset = v.column2)
        ON CONFLICT (player, ruleset, game) DO UPDATE SET rating = excluded.rating";
    Sql::for_rows(statement, games.iter().map(RatedGame::values)).run(db).await
}

pub(in crate::results) async fn delete_rated_games(
    db: &mut Db,
    player: &PlayerId,
    of_match: &MatchConfig,
) -> Result<()> {
    let statement = "DELETE FROM rated_games WHERE player = $1 AND ruleset = $2
        AND game IN (SELECT id FROM games WHERE match_id = $3)";
    sql!(statement, player, RulesetName::of(of_match.ruleset), of_match.id).run(db).await
}

pub(in crate::results) async fn rating(
    db: &mut Db,
    player: &PlayerId,
    ruleset: RulesetName,
) -> Result<Option<PlayerRating>> {
    let statement = "SELECT rating, deviation, volatility, rated_at, games FROM ratings
        WHERE player = $1 AND ruleset = $2";
    sql!(statement, player, ruleset).first(db).await
}

/// The rating after each of the latest 500 games, oldest first.
pub(in crate::results) async fn rating_history(
    db: &mut Db,
    player: &PlayerId,
    ruleset: RulesetName,
) -> Result<Vec<RatingPoint>> {
    let statement = "SELECT at, rating FROM rated_games
        WHERE player = $1 AND ruleset = $2 AND rating IS NOT NULL ORDER BY game DESC LIMIT 500";
    let mut points: Vec<RatingPoint> = sql!(statement, player, ruleset).all(db).await?;
    points.reverse();
    // A game that began earlier may have ended later.
    points.sort_by_key(|point| point.at);
    Ok(points)
}

/// Those that are settled now come first.
pub(in crate::results) async fn best_ratings(
    db: &mut Db,
    ruleset: RulesetName,
    skipped: i64,
    most: u32,
) -> Result<Vec<RankedPlayer>> {
    let statement = with_guest_mark!(
        "SELECT p.id, p.name, p.kind, p.house",
        ", o.id, o.name,
            r.rating, r.deviation, r.volatility, r.rated_at, r.games
        FROM ratings r JOIN players p ON p.id = r.player LEFT JOIN players o ON o.id = p.owner
        WHERE r.ruleset = $1 AND p.deleted = 0 AND p.banned_at IS NULL AND o.banned_at IS NULL
        ORDER BY CASE WHEN r.rated_at + r.settled_for <= $4 THEN 0 ELSE r.settled END DESC,
            r.rating DESC, r.player
        LIMIT $3 OFFSET $2"
    );
    sql!(statement, ruleset, skipped, most, Timestamp::now()).all(db).await
}

/// For each ruleset that has any, its ratings and high scores.
pub(in crate::results) async fn count_lines(db: &mut Db) -> Result<Vec<(RulesetName, u32)>> {
    let statement = "SELECT ruleset, COUNT(*)
        FROM (SELECT ruleset FROM ratings UNION ALL SELECT ruleset FROM high_scores) AS lines
        GROUP BY ruleset ORDER BY 2 DESC, 1";
    sql!(statement).all(db).await
}
