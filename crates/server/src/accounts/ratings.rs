//! Ratings and high scores.

use parlor_api::{GameId, HighScore, PlayerId, PlayerRating, RankedPlayer, Rankings};
use parlor_contest::Rating;
use parlor_rules::Ruleset;

use crate::store::{Columns, Db, columns, sql};

columns!(Rating { rating, deviation, volatility });
columns!(HighScore { player, score, game, at });

/// How one player came out of a game.
pub(crate) struct Placing {
    pub(crate) player: PlayerId,
    pub(crate) rank: u8,
    pub(crate) score: Option<u32>,
}

impl Columns for PlayerRating {
    fn read(row: &sqlx::any::AnyRow, at: &mut usize) -> sqlx::Result<Self> {
        let (rating, games): (Rating, u32) = Columns::read(row, at)?;
        Ok(PlayerRating {
            rating: rating.rating,
            deviation: rating.deviation,
            provisional: rating.is_provisional(),
            games,
        })
    }
}

/// Counts a rated game. At a table, it is a game against each of the others at once.
pub(crate) async fn count(
    db: &mut Db,
    ruleset: Ruleset,
    game: &GameId,
    at: i64,
    mut placings: Vec<&Placing>,
) -> sqlx::Result<()> {
    const NOTE: &str =
        "INSERT INTO rated_games (player, ruleset, game, at, rating) VALUES ($1, $2, $3, $4, $5)";
    if let [Placing { player, score, .. }] = placings[..] {
        sql!(NOTE, player, ruleset, game, at, None::<f64>).run(db).await?;
        let Some(score) = score else { return Ok(()) };
        let keep = "INSERT INTO high_scores (player, ruleset, score, game, at) VALUES ($1, $2, $3, $4, $5)
            ON CONFLICT (player, ruleset) DO UPDATE SET score = $3, game = $4, at = $5 WHERE high_scores.score < $3";
        return sql!(keep, player, ruleset, score, game, at).run(db).await.map(drop);
    }
    // The upsert locks each row, in an order that is the same on every node.
    placings.sort_by_key(|placing| &placing.player);
    let (new, mut before) = (Rating::default(), Vec::<Rating>::new());
    for placing in &placings {
        let lock = "INSERT INTO ratings (player, ruleset, rating, deviation, volatility, settled, games) VALUES ($1, $2, $3, $4, $5, 0, 1)
            ON CONFLICT (player, ruleset) DO UPDATE SET games = ratings.games + 1 RETURNING rating, deviation, volatility";
        before.push(
            sql!(lock, placing.player, ruleset, new.rating, new.deviation, new.volatility)
                .one(db)
                .await?,
        );
    }
    for (own, rating) in placings.iter().zip(&before) {
        let others = placings.iter().zip(&before).filter(|(other, _)| other.player != own.player);
        let games: Vec<_> = others
            .map(|(other, rating)| (*rating, f64::from(other.rank.cmp(&own.rank) as i8 + 1) / 2.0))
            .collect();
        let after = rating.after_period(&games);
        let update = "UPDATE ratings SET rating = $3, deviation = $4, volatility = $5, settled = $6 WHERE player = $1 AND ruleset = $2";
        sql!(
            update,
            own.player,
            ruleset,
            after.rating,
            after.deviation,
            after.volatility,
            !after.is_provisional()
        )
        .run(db)
        .await?;
        sql!(NOTE, own.player, ruleset, game, at, after.rating).run(db).await?;
    }
    Ok(())
}

pub(crate) async fn rankings(db: &mut Db, ruleset: Ruleset) -> sqlx::Result<Rankings> {
    let ratings = sql!(
        "SELECT p.id, p.name, p.kind, p.house, r.rating, r.deviation, r.volatility, r.games
        FROM ratings r JOIN players p ON p.id = r.player
        WHERE r.ruleset = $1 AND p.deleted = 0 ORDER BY r.settled DESC, r.rating DESC LIMIT 100",
        ruleset
    );
    let ratings = ratings
        .all(db)
        .await?
        .into_iter()
        .map(|(player, rating)| RankedPlayer { player, rating })
        .collect();
    let high_scores = sql!(
        "SELECT p.id, p.name, p.kind, p.house, h.score, h.game, h.at FROM high_scores h JOIN players p ON p.id = h.player
        WHERE h.ruleset = $1 AND p.deleted = 0 ORDER BY h.score DESC, h.at LIMIT 100",
        ruleset
    );
    Ok(Rankings { ratings, high_scores: high_scores.all(db).await? })
}
