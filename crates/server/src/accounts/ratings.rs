//! Ratings and high scores.

use std::collections::{BTreeMap, HashMap};

use parlor_api::{GameId, HighScore, Outcome, PlayerId, PlayerRating, RankedPlayer, Rankings};
use parlor_contest::Rating;
use parlor_rules::Ruleset;

use crate::store::{Columns, Db, change_rows, columns, for_rows, row, sql};

columns!(Rating { rating, deviation, volatility });
columns!(HighScore { player, score, game, at });

/// How one player came out of a game.
#[derive(Clone)]
pub(crate) struct Placing {
    pub(crate) player: PlayerId,
    pub(crate) rank: u8,
    pub(crate) score: Option<u32>,
    pub(crate) outcome: Outcome,
}

pub(crate) struct RatedGame<'a> {
    pub(crate) ruleset: Ruleset,
    pub(crate) game: &'a GameId,
    pub(crate) at: i64,
    pub(crate) placings: &'a [Placing],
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

/// Counts rated games, in the order given. At a table, a game is one against each of the others.
pub(crate) async fn count(db: &mut Db, games: &[RatedGame<'_>]) -> sqlx::Result<()> {
    let (solo, contested): (Vec<_>, Vec<_>) = games.iter().partition(|it| it.placings.len() == 1);
    let (mut ratings, mut notes) = (lock(db, &contested).await?, Vec::new());
    for RatedGame { ruleset, game, at, placings } in contested {
        let key = |placing: &Placing| (placing.player.clone(), *ruleset);
        let before = |placing| ratings.get(&key(placing)).copied().unwrap_or_default();
        let before: Vec<(&Placing, Rating)> = placings.iter().map(|it| (it, before(it))).collect();
        for (own, rating) in &before {
            let others = before.iter().filter(|(other, _)| other.player != own.player);
            let points = |other: &Placing| f64::from(other.rank.cmp(&own.rank) as i8 + 1) / 2.0;
            let results: Vec<_> = others.map(|(other, rating)| (*rating, points(other))).collect();
            let after = rating.after_period(&results);
            notes.push(row![own.player, ruleset, game, at, after.rating]);
            ratings.insert(key(own), after);
        }
    }
    let ratings = ratings.iter().map(|((player, ruleset), it)| {
        row![player, ruleset, it.rating, it.deviation, it.volatility, !it.is_provisional()]
    });
    let statement = "UPDATE ratings SET rating = v.column3, deviation = v.column4, volatility = v.column5, settled = v.column6
        FROM (VALUES {rows}) AS v WHERE ratings.player = v.column1 AND ratings.ruleset = v.column2";
    change_rows(db, statement, ratings.collect()).await?;

    let mut solo: Vec<_> = solo.into_iter().map(|it| (&it.placings[0], it)).collect();
    solo.sort_by_key(|(placing, it)| (&placing.player, it.ruleset.name()));
    for (Placing { player, score, .. }, RatedGame { ruleset, game, at, .. }) in solo {
        notes.push(row![player, ruleset, game, at, None::<f64>]);
        let Some(score) = score else { continue };
        let keep = "INSERT INTO high_scores (player, ruleset, score, game, at) VALUES ($1, $2, $3, $4, $5)
            ON CONFLICT (player, ruleset) DO UPDATE SET score = $3, game = $4, at = $5 WHERE high_scores.score < $3";
        sql!(keep, player, ruleset, score, game, at).run(db).await?;
    }
    let statement = "INSERT INTO rated_games (player, ruleset, game, at, rating) VALUES {rows}";
    change_rows(db, statement, notes).await.map(drop)
}

/// Adds the games to their players' counts, and returns the ratings from before them. All the rows
/// are locked here, in an order that is the same on every node.
async fn lock(
    db: &mut Db,
    games: &[&RatedGame<'_>],
) -> sqlx::Result<HashMap<(PlayerId, Ruleset), Rating>> {
    let mut counts = BTreeMap::<_, u32>::new();
    for game in games {
        for placing in game.placings {
            *counts.entry((&placing.player, game.ruleset.name())).or_default() += 1;
        }
    }
    let new = Rating::default();
    let rows = counts.into_iter().map(|((player, ruleset), games)| {
        row![player, ruleset, new.rating, new.deviation, new.volatility, false, games]
    });
    let statement = "INSERT INTO ratings (player, ruleset, rating, deviation, volatility, settled, games) VALUES {rows}
        ON CONFLICT (player, ruleset) DO UPDATE SET games = ratings.games + excluded.games
        RETURNING player, ruleset, rating, deviation, volatility";
    Ok(for_rows(db, statement, rows.collect()).await?.into_iter().collect())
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
