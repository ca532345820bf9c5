//! The tables `playing` and `entries`, and the games that they lead to.

use parlor_api::{GameId, LobbyId, MatchId, Outcome, PlayerId, Remark};
use parlor_contest::Series;
use parlor_rules::{GameResult, Ruleset};
use serde::{Deserialize, Serialize};

use crate::game::MatchConfig;
use crate::results::outcome::Tallied;
use crate::store::{Db, Json, Result, RulesetName, Sql, columns, row, sql};
use crate::time::Timestamp;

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
                RulesetName::of(config.ruleset),
                config.is_rated()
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

pub(crate) async fn latest_games_in_play(
    db: &mut Db,
    player: &PlayerId,
    most: u32,
) -> Result<Vec<GameId>> {
    let statement = "SELECT m.game FROM playing p JOIN matches_now m ON m.id = p.match_id
        WHERE p.player = $1 ORDER BY p.match_id DESC LIMIT $2";
    sql!(statement, player, most).all(db).await
}

/// The games that these players have in play, each with the time at which it began.
pub(crate) async fn games_in_play_anywhere(
    db: &mut Db,
    players: &[PlayerId],
) -> Result<Vec<(GameId, Timestamp)>> {
    let statement = "SELECT g.id, g.started_at FROM playing p
        JOIN matches_now m ON m.id = p.match_id JOIN games g ON g.id = m.game
        WHERE p.player IN ({rows})";
    Sql::for_rows(statement, players.iter().map(|player| row![player])).all(db).await
}

/// The rulesets at which the player has begun a rated match.
pub(crate) async fn rated_rulesets(db: &mut Db, player: &PlayerId) -> Result<Vec<RulesetName>> {
    sql!("SELECT DISTINCT ruleset FROM entries WHERE player = $1 AND rated = 1", player)
        .all(db)
        .await
}

pub(crate) async fn count_rated_matches_in_play(db: &mut Db, player: &PlayerId) -> Result<u32> {
    let statement = "SELECT COUNT(*) FROM playing p
        JOIN entries e ON e.player = p.player AND e.match_id = p.match_id
        WHERE p.player = $1 AND e.rated = 1";
    sql!(statement, player).one(db).await
}

/// A game's place among all of one player's.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct PlayedGame {
    pub(crate) of_match: MatchId,
    pub(crate) number: u32,
    pub(crate) id: GameId,
    /// The player's, after it.
    pub(crate) rating: Option<f64>,
}
columns!(PlayedGame { of_match, number, id, rating });

/// Finished or not, oldest first.
pub(crate) async fn games_after(
    db: &mut Db,
    player: &PlayerId,
    after: Option<&PlayedGame>,
    most: u32,
) -> Result<Vec<PlayedGame>> {
    let statement = "SELECT e.match_id, g.number, g.id, (SELECT rating FROM rated_games r
                WHERE r.player = $1 AND r.ruleset = e.ruleset AND r.game = g.id)
        FROM entries e CROSS JOIN games g
        WHERE e.player = $1 AND e.match_id >= $2 AND g.match_id = e.match_id
            AND g.number > CASE WHEN e.match_id = $2 THEN $3 ELSE -1 END
        ORDER BY e.match_id, g.number LIMIT $4";
    let (of_match, number) = after.map_or(("", 0), |game| (game.of_match.as_str(), game.number));
    sql!(statement, player, of_match, number, most).all(db).await
}

/// Keeps the player from being erased until the transaction ends. False if they have been.
pub(in crate::results) async fn lock_entry(
    db: &mut Db,
    player: &PlayerId,
    of_match: &MatchId,
) -> Result<bool> {
    let statement = "UPDATE entries SET side = side WHERE player = $1 AND match_id = $2";
    Ok(sql!(statement, player, of_match).count(db).await? > 0)
}

/// Returns the entry's side and ruleset, unless the match has not begun.
pub(in crate::results) async fn hand_over_entry(
    db: &mut Db,
    of_match: &MatchId,
    from: &PlayerId,
    to: &PlayerId,
) -> Result<Option<(u32, RulesetName)>> {
    let statement = "UPDATE playing SET player = $3 WHERE player = $2 AND match_id = $1";
    sql!(statement, of_match, from, to).run(db).await?;
    let statement = "UPDATE entries SET player = $3 WHERE player = $2 AND match_id = $1
        RETURNING side, ruleset";
    sql!(statement, of_match, from, to).first(db).await
}

/// How a finished game was counted.
pub(in crate::results) struct CountedGame {
    pub(in crate::results) id: GameId,
    pub(in crate::results) ended_at: Timestamp,
    outcomes: String,
    scores: Option<Scores>,
}
columns!(CountedGame { id, ended_at, outcomes, scores });

/// By side.
pub(in crate::results) type Scores = Json<Vec<Option<u32>>>;

impl CountedGame {
    pub(in crate::results) fn counts(&self) -> bool {
        self.outcomes.chars().any(|initial| initial != Tallied::Void.initial())
    }

    pub(in crate::results) fn of_side(&self, side: usize) -> Option<(Tallied, Option<u32>)> {
        of_side(side, &self.outcomes, self.scores.as_ref())
    }
}

fn of_side(side: usize, outcomes: &str, scores: Option<&Scores>) -> Option<(Tallied, Option<u32>)> {
    let score = scores.and_then(|Json(scores)| *scores.get(side)?);
    Some((Tallied::from_initials(outcomes, side)?, score))
}

pub(in crate::results) async fn finished_in(
    db: &mut Db,
    of_match: &MatchId,
) -> Result<Vec<CountedGame>> {
    let statement = "SELECT id, ended_at, outcomes, scores FROM games
        WHERE match_id = $1 AND outcomes IS NOT NULL";
    sql!(statement, of_match).all(db).await
}

/// Each score that the player has made, with how its game was counted.
pub(in crate::results) async fn scores_of(
    db: &mut Db,
    player: &PlayerId,
    ruleset: RulesetName,
) -> Result<Vec<(Tallied, Option<u32>)>> {
    let statement = "SELECT DISTINCT e.side, g.outcomes, g.scores,
                 g.remark
             FROM entries e JOIN games g ON g.match_id = e.match_id
        WHERE e.player = $1 AND e.ruleset = $2 AND g.scores IS NOT NULL";
    let rows: Vec<(u32, String, Scores)> = sql!(statement, player, ruleset).all(db).await?;
    let own = |(side, outcomes, scores): &(u32, String, Scores)| {
        of_side(*side as usize, outcomes, Some(scores))
    };
    Ok(rows.iter().filter_map(own).collect())
}

/// A game in a player's history.
pub(in crate::results) struct ListedGame {
    pub(in crate::results) id: GameId,
    pub(in crate::results) config: MatchConfig,
    pub(in crate::results) series: Series,
    pub(in crate::results) result: Option<Json<GameResult>>,
    pub(in crate::results) started_at: Timestamp,
    /// The player's, in a finished game.
    pub(in crate::results) side: u32,
    pub(in crate::results) outcomes: Option<String>,
    pub(in crate::results) scores: Option<Scores>,
    pub(in crate::results) remark: Option<Remark>,
}
columns!(ListedGame {
    id,
    config as json,
    series as json,
    result,
    started_at,
    side,
    outcomes,
    scores,
    remark
});

pub(in crate::results) async fn unfinished_games(
    db: &mut Db,
    player: &PlayerId,
    before_match: &MatchId,
    ruleset: Option<RulesetName>,
    scripts: bool,
    most: u32,
) -> Result<Vec<ListedGame>> {
    let statement =
        "SELECT g.id, m.terms, g.series, g.result, g.started_at, 0, g.outcomes, g.scores,
            g.remark
        FROM playing p JOIN matches_now m ON m.id = p.match_id JOIN games g ON g.id = m.game
            JOIN lobbies l ON l.id = m.lobby
        WHERE p.player = $1 AND p.match_id < $2 AND l.ruleset || '@' LIKE $3 || '@%'
            AND ($5 = 1 OR l.ruleset NOT LIKE '%@%')
        ORDER BY p.match_id DESC LIMIT $4";
    let pattern = ruleset.map_or("%", RulesetName::as_str);
    sql!(statement, player, before_match, pattern, most, scripts).all(db).await
}

#[derive(Clone, Copy)]
pub(in crate::results) enum Visibility {
    All,
    Rated,
}

pub(in crate::results) struct FinishedQuery<'a> {
    pub(in crate::results) player: &'a PlayerId,
    pub(in crate::results) visibility: Visibility,
    pub(in crate::results) ruleset: Option<RulesetName>,
    pub(in crate::results) scripts: bool,
    pub(in crate::results) outcome: Option<Outcome>,
    pub(in crate::results) before_match: MatchId,
    /// Of a game in that match.
    pub(in crate::results) before_number: u32,
}

/// `$5` holds the initials of the outcomes wanted, and `$7` the rulesets unless all are.
/// The filters are worded so that PostgreSQL
/// expects most rows to pass them; otherwise it reads and sorts the whole history.
macro_rules! finished_games_where {
    ($condition:literal) => {
        concat!(
            "SELECT g.id, m.terms, g.series, g.result, g.started_at, e.side, g.outcomes, g.scores,
                g.remark
            FROM entries e CROSS JOIN games g JOIN matches m ON m.id = e.match_id
            WHERE e.player = $1 AND e.match_id <= $2 AND e.ruleset LIKE $4 AND g.match_id = e.match_id
            AND g.number < CASE WHEN e.match_id = $2 THEN $3 ELSE 1000000000 END
            AND replace($5, substr(g.outcomes, CAST(e.side AS INTEGER) + 1, 1), '') <> $5
            AND ($7 = '' OR replace($7, '|' || e.ruleset || '|', '') <> $7) ",
            $condition,
            " ORDER BY e.match_id DESC, g.number DESC LIMIT $6"
        )
    };
}

/// By match and then by number, newest first.
pub(in crate::results) async fn finished_games(
    db: &mut Db,
    query: FinishedQuery<'_>,
    most: u32,
) -> Result<Vec<ListedGame>> {
    let FinishedQuery {
        player,
        visibility,
        ruleset,
        scripts,
        outcome,
        before_match,
        before_number,
    } = query;
    // A filter that matches nothing would otherwise read the whole history to find that out.
    let any = "SELECT 1 FROM tallies
        WHERE player = $1 AND ruleset = COALESCE($2, ruleset) 
        AND (outcome = COALESCE($3, outcome) OR outcome = 'void' AND $3 = 'other')";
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
    let pattern = ruleset.map_or("%", RulesetName::as_str);
    let is_wanted = |tallied: &Tallied| outcome.is_none_or(|it| it == tallied.outcome());
    let initials: String =
        Tallied::ALL.into_iter().filter(is_wanted).map(Tallied::initial).collect();
    let built_in = Ruleset::ALL.iter().filter(|_| !scripts);
    let names: String = built_in.map(|ruleset| format!("|{ruleset}|")).collect();
    sql!(statement, player, before_match, before_number, pattern, initials, most, names)
        .all(db)
        .await
}
