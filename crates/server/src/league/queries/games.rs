//! The tables `league_games`, `entry_games`, `entry_logs` and `entry_scores`.

use parlor_api::{GameLog, LeagueStage, Outcome};
use parlor_rules::{Reason, Record};

use crate::store::{
    Db, FromRow, Json, Result, Row, Sql, columns, documents, row, sql, stored_by_name,
};
use crate::time::Timestamp;

stored_by_name!(LeagueStage, Reason);

documents! {
    Record: [r#"{"format":1,"ruleset":"uttt","players":[{"name":""},{"name":""}],"moves":[],"result":null}"#];
    Vec<GameLog>: [r#"[{"seat":0,"ply":2,"text":"depth 4"}]"#];
}

pub(in crate::league) struct GameRow {
    pub(in crate::league) id: String,
    pub(in crate::league) league: String,
    pub(in crate::league) stage: LeagueStage,
    /// In seat order.
    pub(in crate::league) entries: Vec<String>,
    /// Its players have no names.
    pub(in crate::league) record: Record,
}

impl FromRow for GameRow {
    fn from_row(row: &mut Row) -> Result<GameRow> {
        let (id, league, stage) = row.read()?;
        let (entries, Json(record)) = row.read()?;
        Ok(GameRow { id, league, stage, entries: super::ids(entries), record })
    }
}

pub(in crate::league) async fn insert_games(db: &mut Db, games: &[GameRow]) -> Result<()> {
    let statement =
        "INSERT INTO league_games (id, league, stage, entries, record, at) VALUES {rows}";
    let now = Timestamp::now();
    let rows = games
        .iter()
        .map(|it| row![it.id, it.league, it.stage, it.entries.join(" "), Json(&it.record), now]);
    Sql::for_rows(statement, rows).run(db).await
}

pub(in crate::league) async fn game(db: &mut Db, id: &str) -> Result<Option<GameRow>> {
    sql!("SELECT id, league, stage, entries, record FROM league_games WHERE id = $1", id)
        .first(db)
        .await
}

/// Oldest first.
pub(in crate::league) async fn games_after(
    db: &mut Db,
    league: &str,
    after: &str,
    most: u32,
) -> Result<Vec<GameRow>> {
    let statement = "SELECT id, league, stage, entries, record FROM league_games
        WHERE league = $1 AND id > $2 ORDER BY id LIMIT $3";
    sql!(statement, league, after, most).all(db).await
}

/// One entry's part in one game.
pub(in crate::league) struct SeatRow {
    pub(in crate::league) entry: String,
    pub(in crate::league) game: String,
    pub(in crate::league) seat: u32,
    pub(in crate::league) outcome: Outcome,
    pub(in crate::league) score: Option<u32>,
    pub(in crate::league) forfeit: Option<Reason>,
}
columns!(SeatRow { entry, game, seat, outcome, score, forfeit });

impl SeatRow {
    pub(in crate::league) fn place(&self) -> String {
        let order = match self.outcome {
            Outcome::Loss => 3,
            Outcome::Draw => 2,
            Outcome::Win => 1,
            _ => 0,
        };
        format!("{order}{}{}", self.game, self.seat)
    }
}

pub(in crate::league) async fn insert_seats(db: &mut Db, seats: &[SeatRow]) -> Result<()> {
    let statement =
        "INSERT INTO entry_games (entry, place, game, seat, outcome, score, forfeit) VALUES {rows}";
    let rows = seats
        .iter()
        .map(|it| row![it.entry, it.place(), it.game, it.seat, it.outcome, it.score, it.forfeit]);
    Sql::for_rows(statement, rows).run(db).await
}

pub(in crate::league) struct ListedGame {
    pub(in crate::league) own: SeatRow,
    pub(in crate::league) stage: LeagueStage,
    pub(in crate::league) entries: Vec<String>,
    pub(in crate::league) at: Timestamp,
}

impl FromRow for ListedGame {
    fn from_row(row: &mut Row) -> Result<ListedGame> {
        let (own, stage, entries, at) = row.read()?;
        Ok(ListedGame { own, stage, entries: super::ids(entries), at })
    }
}

/// From the highest place below `after`.
pub(in crate::league) async fn games_of(
    db: &mut Db,
    entry: &str,
    after: &str,
    most: u32,
) -> Result<Vec<ListedGame>> {
    let statement =
        "SELECT s.entry, s.game, s.seat, s.outcome, s.score, s.forfeit, g.stage, g.entries, g.at
        FROM entry_games s CROSS JOIN league_games g
        WHERE s.entry = $1 AND s.place < $2 AND g.id = s.game ORDER BY s.place DESC LIMIT $3";
    sql!(statement, entry, after, most).all(db).await
}

pub(in crate::league) async fn insert_logs(
    db: &mut Db,
    seat: &SeatRow,
    logs: &Vec<GameLog>,
) -> Result<()> {
    let statement = "INSERT INTO entry_logs (game, seat, entry, logs) VALUES ($1, $2, $3, $4)";
    sql!(statement, seat.game, seat.seat, seat.entry, Json(logs)).run(db).await
}

/// Of every seat.
pub(in crate::league) async fn logs_of(db: &mut Db, game: &str) -> Result<Vec<GameLog>> {
    let logs: Vec<Json<Vec<GameLog>>> =
        sql!("SELECT logs FROM entry_logs WHERE game = $1", game).all(db).await?;
    Ok(logs.into_iter().flat_map(|Json(logs)| logs).collect())
}

/// The sums of one entry's results against another. A solo game is a draw against nobody.
#[derive(Clone, Copy, Default)]
pub(in crate::league) struct Score {
    pub(in crate::league) wins: u32,
    pub(in crate::league) draws: u32,
    pub(in crate::league) losses: u32,
    pub(in crate::league) forfeits: u32,
    pub(in crate::league) total: f64,
    pub(in crate::league) squares: f64,
    pub(in crate::league) seconds: f64,
}
columns!(Score { wins, draws, losses, forfeits, total, squares, seconds });

/// Each comes with its entry and its opponent.
pub(in crate::league) async fn add_scores(
    db: &mut Db,
    league: &str,
    stage: LeagueStage,
    scores: &[((&str, &str), Score)],
) -> Result<()> {
    let statement = "INSERT INTO entry_scores
            (league, stage, entry, opponent, wins, draws, losses, forfeits, total, squares, seconds)
        VALUES {rows} ON CONFLICT (league, stage, entry, opponent) DO UPDATE SET
            wins = entry_scores.wins + excluded.wins, draws = entry_scores.draws + excluded.draws,
            losses = entry_scores.losses + excluded.losses, forfeits = entry_scores.forfeits + excluded.forfeits,
            total = entry_scores.total + excluded.total, squares = entry_scores.squares + excluded.squares,
            seconds = entry_scores.seconds + excluded.seconds";
    let rows = scores.iter().map(|((entry, opponent), it)| {
        row![
            league,
            stage,
            entry,
            opponent,
            it.wins,
            it.draws,
            it.losses,
            it.forfeits,
            it.total,
            it.squares,
            it.seconds
        ]
    });
    Sql::for_rows(statement, rows).run(db).await
}

/// By entry and then by opponent.
pub(in crate::league) async fn scores(
    db: &mut Db,
    league: &str,
    stage: LeagueStage,
) -> Result<Vec<(String, String, Score)>> {
    let statement = "SELECT entry, opponent, wins, draws, losses, forfeits, total, squares, seconds
        FROM entry_scores WHERE league = $1 AND stage = $2 ORDER BY entry, opponent";
    sql!(statement, league, stage).all(db).await
}
