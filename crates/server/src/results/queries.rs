//! The tables `playing`, `entries`, `tallies`, `ratings`, `rated_games` and `high_scores`.

use std::collections::HashMap;

use parlor_api::{
    GameId, HighScore, LobbyId, MatchId, Outcome, PlayerId, PlayerRating, RankedPlayer, RatingPoint,
};
use parlor_contest::{Rating, Series};
use parlor_rules::{GameResult, Ruleset};

use super::outcome::INITIALS;
use crate::game::{Ending, MatchConfig};
use crate::store::{Db, FromRow, Json, Result, Row, Sql, columns, row, sql};
use crate::time::Timestamp;

columns!(Rating { rating, deviation, volatility });
columns!(RatingPoint { at, rating });
columns!(RankedPlayer { player, rating });
columns!(HighScore { player, score, game, at });

impl FromRow for PlayerRating {
    fn from_row(row: &mut Row) -> Result<PlayerRating> {
        let rating: Rating = row.read()?;
        Ok(PlayerRating {
            rating: rating.rating,
            deviation: rating.deviation,
            provisional: rating.is_provisional(),
            games: row.read()?,
        })
    }
}

/// Enters the players of matches that begin. Their rows are written only now and when the match
/// ends, since each row touched is a page written.
pub(crate) async fn begin_matches(db: &mut Db, matches: &[&MatchConfig]) -> Result<()> {
    let mut playing = Vec::new();
    let mut entries = Vec::new();
    for config in matches {
        for (side, player) in config.visitors() {
            playing.push(row![player.id, config.id]);
            entries.push(row![
                player.id,
                config.id,
                side as u32,
                config.ruleset,
                config.settings.rated
            ]);
        }
    }
    Sql::for_rows("INSERT INTO playing (player, match_id) VALUES {rows}", playing).run(db).await?;
    let statement = "INSERT INTO entries (player, match_id, side, ruleset, rated) VALUES {rows}";
    Sql::for_rows(statement, entries).run(db).await
}

pub(crate) async fn end_match(db: &mut Db, config: &MatchConfig) -> Result<()> {
    for (_, player) in config.visitors() {
        let statement = "DELETE FROM playing WHERE player = $1 AND match_id = $2";
        sql!(statement, player.id, config.id).run(db).await?;
    }
    Ok(())
}

/// The games that the player has in play in one lobby.
pub(crate) async fn games_in_play(
    db: &mut Db,
    player: &PlayerId,
    lobby: &LobbyId,
) -> Result<Vec<GameId>> {
    let statement = "SELECT m.game FROM playing p JOIN matches_now m ON m.id = p.match_id
        WHERE p.player = $1 AND m.lobby = $2";
    sql!(statement, player, lobby).all(db).await
}

pub(super) struct Tally {
    pub(super) player: PlayerId,
    pub(super) ruleset: Ruleset,
    pub(super) outcome: Outcome,
    pub(super) games: u32,
    pub(super) best_score: Option<u32>,
}
columns!(Tally { player, ruleset, outcome, games, best_score });

pub(super) async fn add_to_tallies(db: &mut Db, tallies: &[Tally]) -> Result<()> {
    let statement =
        "INSERT INTO tallies (player, ruleset, outcome, games, best_score) VALUES {rows}
        ON CONFLICT (player, ruleset, outcome) DO UPDATE SET games = tallies.games + excluded.games,
            best_score = CASE WHEN excluded.best_score > COALESCE(tallies.best_score, -1)
                THEN excluded.best_score ELSE tallies.best_score END";
    let rows =
        tallies.iter().map(|it| row![it.player, it.ruleset, it.outcome, it.games, it.best_score]);
    Sql::for_rows(statement, rows).run(db).await
}

pub(super) async fn tallies(db: &mut Db, player: &PlayerId) -> Result<Vec<Tally>> {
    let statement =
        "SELECT player, ruleset, outcome, games, best_score FROM tallies WHERE player = $1";
    sql!(statement, player).all(db).await
}

/// Adds to each player's count of games, which locks the row, and returns their ratings.
pub(super) async fn count_rated_games(
    db: &mut Db,
    counts: &[(&PlayerId, Ruleset, u32)],
) -> Result<HashMap<(PlayerId, Ruleset), Rating>> {
    let statement =
        "INSERT INTO ratings (player, ruleset, rating, deviation, volatility, settled, games)
        VALUES {rows} ON CONFLICT (player, ruleset) DO UPDATE SET games = ratings.games + excluded.games
        RETURNING player, ruleset, rating, deviation, volatility";
    let new = Rating::default();
    let rows = counts.iter().map(|(player, ruleset, games)| {
        row![player, ruleset, new.rating, new.deviation, new.volatility, false, games]
    });
    Ok(Sql::for_rows(statement, rows).all(db).await?.into_iter().collect())
}

pub(super) async fn set_ratings(
    db: &mut Db,
    ratings: &HashMap<(PlayerId, Ruleset), Rating>,
) -> Result<()> {
    let statement = "UPDATE ratings
        SET rating = v.column3, deviation = v.column4, volatility = v.column5, settled = v.column6
        FROM (VALUES {rows}) AS v WHERE ratings.player = v.column1 AND ratings.ruleset = v.column2";
    let rows = ratings.iter().map(|((player, ruleset), it)| {
        row![player, ruleset, it.rating, it.deviation, it.volatility, !it.is_provisional()]
    });
    let for_one = "UPDATE ratings SET rating = $3, deviation = $4, volatility = $5, settled = $6
        WHERE player = $1 AND ruleset = $2";
    Sql::for_rows(statement, rows).or_for_one_row(for_one).run(db).await
}

pub(super) struct RatedGame<'a> {
    pub(super) player: &'a PlayerId,
    pub(super) ending: &'a Ending,
    /// After the game; none for a solo game.
    pub(super) rating: Option<f64>,
}

pub(super) async fn insert_rated_games(db: &mut Db, games: &[RatedGame<'_>]) -> Result<()> {
    let statement = "INSERT INTO rated_games (player, ruleset, game, at, rating) VALUES {rows}";
    let rows = games.iter().map(|RatedGame { player, ending, rating }| {
        row![player, ending.config.ruleset, ending.game, ending.at, rating]
    });
    Sql::for_rows(statement, rows).run(db).await
}

pub(super) async fn keep_if_high_score(
    db: &mut Db,
    player: &PlayerId,
    score: u32,
    ending: &Ending,
) -> Result<()> {
    let statement = "INSERT INTO high_scores (player, ruleset, score, game, at)
        VALUES ($1, $2, $3, $4, $5) ON CONFLICT (player, ruleset)
        DO UPDATE SET score = $3, game = $4, at = $5 WHERE high_scores.score < $3";
    sql!(statement, player, ending.config.ruleset, score, ending.game, ending.at).run(db).await
}

pub(super) async fn rating(
    db: &mut Db,
    player: &PlayerId,
    ruleset: Ruleset,
) -> Result<Option<PlayerRating>> {
    let statement = "SELECT rating, deviation, volatility, games FROM ratings
        WHERE player = $1 AND ruleset = $2";
    sql!(statement, player, ruleset).first(db).await
}

/// The rating after each of the latest 500 games, oldest first.
pub(super) async fn rating_history(
    db: &mut Db,
    player: &PlayerId,
    ruleset: Ruleset,
) -> Result<Vec<RatingPoint>> {
    let statement = "SELECT at, rating FROM rated_games
        WHERE player = $1 AND ruleset = $2 AND rating IS NOT NULL ORDER BY game DESC LIMIT 500";
    let mut points: Vec<RatingPoint> = sql!(statement, player, ruleset).all(db).await?;
    points.reverse();
    Ok(points)
}

pub(super) async fn best_ratings(db: &mut Db, ruleset: Ruleset) -> Result<Vec<RankedPlayer>> {
    let statement =
        "SELECT p.id, p.name, p.kind, p.house, r.rating, r.deviation, r.volatility, r.games
        FROM ratings r JOIN players p ON p.id = r.player
        WHERE r.ruleset = $1 AND p.deleted = 0 ORDER BY r.settled DESC, r.rating DESC LIMIT 100";
    sql!(statement, ruleset).all(db).await
}

pub(super) async fn best_scores(db: &mut Db, ruleset: Ruleset) -> Result<Vec<HighScore>> {
    let statement = "SELECT p.id, p.name, p.kind, p.house, h.score, h.game, h.at
        FROM high_scores h JOIN players p ON p.id = h.player
        WHERE h.ruleset = $1 AND p.deleted = 0 ORDER BY h.score DESC, h.at LIMIT 100";
    sql!(statement, ruleset).all(db).await
}

/// A game in a player's history.
pub(super) struct ListedGame {
    pub(super) id: GameId,
    pub(super) config: MatchConfig,
    pub(super) series: Series,
    pub(super) result: Option<Json<GameResult>>,
    pub(super) started_at: Timestamp,
    /// The player's, in a finished game.
    pub(super) side: u32,
    pub(super) outcomes: Option<String>,
    pub(super) scores: Option<Json<Vec<Option<u32>>>>,
}
columns!(ListedGame { id, config as json, series as json, result, started_at, side, outcomes, scores });

pub(super) async fn unfinished_games(
    db: &mut Db,
    player: &PlayerId,
    before_match: &MatchId,
    ruleset: Option<Ruleset>,
    most: u32,
) -> Result<Vec<ListedGame>> {
    let statement =
        "SELECT g.id, m.terms, g.series, g.result, g.started_at, 0, g.outcomes, g.scores
        FROM playing p JOIN matches_now m ON m.id = p.match_id JOIN games g ON g.id = m.game
            JOIN lobbies l ON l.id = m.lobby
        WHERE p.player = $1 AND p.match_id < $2 AND l.ruleset = COALESCE($3, l.ruleset)
        ORDER BY p.match_id DESC LIMIT $4";
    sql!(statement, player, before_match, ruleset, most).all(db).await
}

#[derive(Clone, Copy)]
pub(super) enum Visibility {
    All,
    Rated,
}

pub(super) struct FinishedQuery<'a> {
    pub(super) player: &'a PlayerId,
    pub(super) visibility: Visibility,
    pub(super) ruleset: Option<Ruleset>,
    pub(super) outcome: Option<Outcome>,
    pub(super) before_match: MatchId,
    /// Of a game in that match.
    pub(super) before_number: u32,
}

/// `$5` holds the initials of the outcomes wanted. The filters are worded so that PostgreSQL
/// expects most rows to pass them; otherwise it reads and sorts the whole history.
macro_rules! finished_games_where {
    ($condition:literal) => {
        concat!(
            "SELECT g.id, m.terms, g.series, g.result, g.started_at, e.side, g.outcomes, g.scores
            FROM entries e CROSS JOIN games g JOIN matches m ON m.id = e.match_id
            WHERE e.player = $1 AND e.match_id <= $2 AND e.ruleset LIKE $4 AND g.match_id = e.match_id
            AND g.number < CASE WHEN e.match_id = $2 THEN $3 ELSE 1000000000 END
            AND replace($5, substr(g.outcomes, CAST(e.side AS INTEGER) + 1, 1), '') <> $5 ",
            $condition,
            " ORDER BY e.match_id DESC, g.number DESC LIMIT $6"
        )
    };
}

/// By match and then by number, newest first.
pub(super) async fn finished_games(
    db: &mut Db,
    query: FinishedQuery<'_>,
    most: u32,
) -> Result<Vec<ListedGame>> {
    let FinishedQuery { player, visibility, ruleset, outcome, before_match, before_number } = query;
    // A filter that matches nothing would otherwise read the whole history to find that out.
    let any = "SELECT 1 FROM tallies
        WHERE player = $1 AND ruleset = COALESCE($2, ruleset) AND outcome = COALESCE($3, outcome)";
    if sql!(any, player, ruleset, outcome).first::<()>(db).await?.is_none() {
        return Ok(Vec::new());
    }
    let statement = match visibility {
        Visibility::All => finished_games_where!(""),
        Visibility::Rated => finished_games_where!(
            "AND e.rated = 1 AND EXISTS (SELECT 1 FROM rated_games r
                WHERE r.player = $1 AND r.ruleset = e.ruleset AND r.game = g.id)"
        ),
    };
    let pattern = ruleset.map_or("%", Ruleset::name);
    let wanted = INITIALS.iter().filter(|&&(other, _)| outcome.is_none_or(|it| it == other));
    let initials: String = wanted.map(|&(_, initial)| initial).collect();
    sql!(statement, player, before_match, before_number, pattern, initials, most).all(db).await
}

/// Deletes a player's history, tallies, ratings and high scores.
pub(crate) async fn erase_player(db: &mut Db, player: &PlayerId) -> Result<()> {
    for statement in [
        "DELETE FROM entries WHERE player = $1",
        "DELETE FROM tallies WHERE player = $1",
        "DELETE FROM ratings WHERE player = $1",
        "DELETE FROM rated_games WHERE player = $1",
        "DELETE FROM high_scores WHERE player = $1",
    ] {
        sql!(statement, player).run(db).await?;
    }
    Ok(())
}
