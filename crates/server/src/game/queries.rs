//! The tables `games` and `events`.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use parlor_api::{GameId, LobbyId, MatchId, PlayerId, Remark};
use parlor_contest::Series;
use parlor_rules::GameResult;

use super::config::MatchConfig;
use super::event::Event;
use super::state::GameState;
use crate::ids;
use crate::store::{Db, DbError, Json, Result, Sql, Value, columns, row, sql};
use crate::time::Timestamp;

/// Most games between bots are over by then, and never need a sweep's attention.
const FIRST_CHECK: Duration = Duration::from_secs(10);

/// A game's row, ready to be inserted.
pub(crate) struct NewGame {
    pub(super) id: GameId,
    values: [Value; 8],
}

impl NewGame {
    pub(crate) fn of(game: &GameState) -> NewGame {
        let opening: Vec<String> =
            game.position().moves().iter().chain(&game.last_chance).cloned().collect();
        let values = row![
            game.id,
            game.config.lobby,
            game.config.id,
            game.number(),
            Json(&game.series),
            Json(&opening),
            game.started_at,
            game.started_at + FIRST_CHECK
        ];
        NewGame { id: game.id.clone(), values }
    }
}

pub(crate) async fn insert_games(db: &mut Db, games: &[&NewGame]) -> Result<()> {
    let statement =
        "INSERT INTO games (id, lobby, match_id, number, series, opening, started_at, check_at)
        VALUES {rows}";
    Sql::for_rows(statement, games.iter().map(|game| game.values.clone())).run(db).await
}

/// What a game's row is given when it ends.
pub(crate) struct FinishedGame<'a> {
    pub(crate) id: &'a GameId,
    pub(crate) result: &'a GameResult,
    /// The initial of each side's outcome.
    pub(crate) outcomes: String,
    /// By side.
    pub(crate) scores: Option<Vec<Option<u32>>>,
    pub(crate) ended_at: Timestamp,
    pub(crate) remark: Option<Remark>,
}

pub(crate) async fn finish_games(db: &mut Db, games: &[FinishedGame<'_>]) -> Result<()> {
    let statement = "UPDATE games
        SET result = v.column2, outcomes = v.column3, scores = v.column4, ended_at = v.column5, remark = v.column6,
            check_at = NULL
        FROM (VALUES {rows}) AS v WHERE games.id = v.column1";
    let rows = games.iter().map(|game| {
        row![
            game.id,
            Json(game.result),
            game.outcomes,
            game.scores.as_ref().map(Json),
            game.ended_at,
            game.remark
        ]
    });
    let for_one = "UPDATE games
        SET result = $2, outcomes = $3, scores = $4, ended_at = $5, remark = $6,
        check_at = NULL WHERE id = $1";
    Sql::for_rows(statement, rows).or_for_one_row(for_one).run(db).await
}

/// Marks all the games of a match as not counting. `outcomes` is what each has from then on.
pub(crate) async fn discount_games(
    db: &mut Db,
    of_match: &MatchId,
    outcomes: &str,
    remark: Remark,
) -> Result<()> {
    let statement = "UPDATE games SET outcomes = $2, remark = $3 WHERE match_id = $1";
    sql!(statement, of_match, outcomes, remark).run(db).await
}

pub(crate) async fn count_in_play(db: &mut Db) -> Result<u32> {
    sql!("SELECT COUNT(*) FROM games WHERE check_at IS NOT NULL").one(db).await
}

pub(crate) async fn clear_remarks(db: &mut Db, games: &[GameId]) -> Result<()> {
    let statement = "UPDATE games SET remark = NULL WHERE id IN ({rows})";
    Sql::for_rows(statement, games.iter().map(|game| row![game])).run(db).await
}

pub(super) struct EventRow {
    pub(super) game: GameId,
    pub(super) seq: u32,
    pub(super) at: Timestamp,
    pub(super) event: Event,
    /// On a game's last event, the game that follows it.
    pub(super) next: Option<GameId>,
}
columns!(EventRow { game, seq, at, event as json, next });

impl EventRow {
    fn values(&self) -> [Value; 5] {
        row![self.game, self.seq, self.at, Json(&self.event), self.next]
    }

    fn replay_on(self, game: &mut GameState) -> Result<()> {
        game.next = self.next;
        game.apply(&self.event, self.at).map_err(|refusal| damaged(&self.game, refusal))
    }
}

fn damaged(game: &GameId, cause: impl std::fmt::Display) -> DbError {
    DbError::permanent(format!("the stored game {game} cannot be replayed: {cause}"))
}

/// The conditional append: inserts each event whose place is still free, and counts those.
pub(super) async fn append(db: &mut Db, events: &[&EventRow]) -> Result<usize> {
    let statement =
        "INSERT INTO events (game, seq, at, body, next) VALUES {rows} ON CONFLICT DO NOTHING";
    let rows = events.iter().map(|event| event.values());
    Ok(Sql::for_rows(statement, rows).count(db).await? as usize)
}

/// As [`append`], but names the games whose event was inserted, which is dearer.
pub(super) async fn append_and_list(db: &mut Db, events: &[&EventRow]) -> Result<HashSet<GameId>> {
    let statement = "INSERT INTO events (game, seq, at, body, next) VALUES {rows}
        ON CONFLICT DO NOTHING RETURNING game";
    let rows = events.iter().map(|event| event.values());
    Ok(Sql::for_rows(statement, rows).all(db).await?.into_iter().collect())
}

/// Gives a side of a game to another id. Every node's copy of the game is then behind, so none can
/// end it under the old id. False if the game has ended, or another event came first.
pub(crate) async fn hand_over(
    db: &mut Db,
    game: &GameId,
    side: usize,
    to: &PlayerId,
) -> Result<bool> {
    let statement = "INSERT INTO events (game, seq, at, body)
        SELECT id, (SELECT COALESCE(MAX(seq) + 1, 0) FROM events WHERE game = $1), $2, $3
        FROM games WHERE id = $1 AND result IS NULL ON CONFLICT DO NOTHING";
    let event = Event::Handover { side, to: to.clone() };
    Ok(sql!(statement, game, Timestamp::now(), Json(&event)).count(db).await? > 0)
}

/// Commits a write to the events that leaves nothing behind.
pub(super) async fn append_and_delete(db: Db) -> Result<()> {
    let game: GameId = ids::id();
    let event = EventRow { game, seq: 0, at: Timestamp::now(), event: Event::CallOff, next: None };
    let mut tx = db.begin().await?;
    append(&mut tx, &[&event]).await?;
    sql!("DELETE FROM events WHERE game = $1", event.game).run(&mut tx).await?;
    tx.commit().await
}

struct GameRow {
    id: GameId,
    config: MatchConfig,
    series: Series,
    opening: Vec<String>,
    started_at: Timestamp,
    round: u32,
    ended_at: Option<Timestamp>,
    remark: Option<Remark>,
}
columns!(GameRow { id, config as json, series as json, opening as json, started_at, round, ended_at, remark });

/// Those of the games that exist, oldest first.
pub(crate) async fn load(db: &mut Db, ids: &[GameId]) -> Result<Vec<GameState>> {
    let keys = || ids.iter().map(|id| row![id]);
    let statement = "SELECT g.id, m.terms, g.series, g.opening, g.started_at, m.round,
            g.ended_at, g.remark
        FROM games g JOIN matches m ON m.id = g.match_id WHERE g.id IN ({rows})";
    let mut games = HashMap::new();
    let mut remarks = Vec::new();
    for row in Sql::for_rows(statement, keys()).all(db).await? {
        let GameRow { id, mut config, series, opening, started_at, round, ended_at, remark } = row;
        config.round = round;
        if ended_at.is_some() {
            remarks.push((id.clone(), remark));
        }
        let opening = config.position_after(&opening).map_err(|cause| damaged(&id, cause))?;
        games.insert(id.clone(), GameState::new(id, Arc::new(config), series, opening, started_at));
    }
    let statement =
        "SELECT game, seq, at, body, next FROM events WHERE game IN ({rows}) ORDER BY game, seq";
    for event in Sql::for_rows(statement, keys()).all::<EventRow>(db).await? {
        if let Some(game) = games.get_mut(&event.game) {
            event.replay_on(game)?;
        }
    }
    // A finished game counts as it did when it was stored, and as has been found out since.
    for (id, remark) in remarks {
        if let Some(game) = games.get_mut(&id) {
            game.remark = remark.or(game.is_called_off.then_some(Remark::CalledOff));
        }
    }
    let mut games: Vec<GameState> = games.into_values().collect();
    games.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(games)
}

/// Applies what other nodes have added.
pub(super) async fn catch_up(db: &mut Db, game: &mut GameState) -> Result<()> {
    let statement =
        "SELECT game, seq, at, body, next FROM events WHERE game = $1 AND seq >= $2 ORDER BY seq";
    let later: Vec<EventRow> = sql!(statement, game.id, game.version).all(db).await?;
    let was_rated = game.is_rated() && !game.is_over();
    later.into_iter().try_for_each(|event| event.replay_on(game))?;
    // Only the node that ended it knows whether it is a repeat.
    if was_rated && game.is_over() {
        game.remark = sql!("SELECT remark FROM games WHERE id = $1", game.id).one(db).await?;
    }
    Ok(())
}

/// Those of the games whose version in the database is not the one given.
pub(crate) async fn changed(db: &mut Db, versions: &HashMap<GameId, u32>) -> Result<Vec<GameId>> {
    let statement = "SELECT v.column1 FROM (VALUES {rows}) AS v
        WHERE v.column2 <> (SELECT COALESCE(MAX(seq) + 1, 0) FROM events WHERE game = v.column1)";
    let rows = versions.iter().map(|(game, version)| row![game, version]);
    Sql::for_rows(statement, rows).all(db).await
}

pub(super) async fn due_for_a_check(db: &mut Db, now: Timestamp) -> Result<Vec<GameId>> {
    sql!("SELECT id FROM games WHERE check_at <= $1 ORDER BY check_at LIMIT 1000", now)
        .all(db)
        .await
}

pub(super) async fn postpone_checks(db: &mut Db, checks: &[(GameId, Timestamp)]) -> Result<()> {
    let statement = "UPDATE games SET check_at = v.column2 FROM (VALUES {rows}) AS v
        WHERE games.id = v.column1 AND games.check_at IS NOT NULL";
    Sql::for_rows(statement, checks.iter().map(|(game, at)| row![game, at])).run(db).await
}

/// The lobby's latest games, oldest first.
pub(crate) async fn latest_of_lobby(
    db: &mut Db,
    lobby: &LobbyId,
    most: u32,
) -> Result<Vec<GameId>> {
    let statement = "SELECT id FROM games WHERE lobby = $1 ORDER BY id DESC LIMIT $2";
    let mut games: Vec<GameId> = sql!(statement, lobby, most).all(db).await?;
    games.reverse();
    Ok(games)
}

/// The games of a lobby, or of one of its contests, that follow `after`, oldest first.
pub(crate) async fn page_of_lobby(
    db: &mut Db,
    lobby: &LobbyId,
    contest: Option<u32>,
    after: &GameId,
    most: u32,
) -> Result<Vec<GameId>> {
    let statement = "SELECT id FROM games g WHERE lobby = $1 AND id > $2
        AND ($4 IS NULL OR $4 = (SELECT contest FROM matches WHERE id = g.match_id))
        ORDER BY id LIMIT $3";
    sql!(statement, lobby, after, most, contest).all(db).await
}

pub(crate) async fn ids_in_matches(db: &mut Db, matches: &[&MatchId]) -> Result<Vec<GameId>> {
    let statement = "SELECT id FROM games WHERE match_id IN ({rows})";
    Sql::for_rows(statement, matches.iter().map(|id| row![id])).all(db).await
}

pub(crate) struct GameOfMatch {
    pub(crate) id: GameId,
    /// The match's tally before it.
    pub(crate) series: Series,
    pub(crate) result: Option<Json<GameResult>>,
    pub(crate) remark: Option<Remark>,
}
columns!(GameOfMatch { id, series as json, result, remark });

/// Oldest first.
pub(crate) async fn of_match(db: &mut Db, id: &MatchId) -> Result<Vec<GameOfMatch>> {
    sql!("SELECT id, series, result, remark FROM games WHERE match_id = $1 ORDER BY number", id)
        .all(db)
        .await
}
