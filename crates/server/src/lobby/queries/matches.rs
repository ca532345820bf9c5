//! The table `matches`.

use parlor_api::{GameId, LobbyId, MatchId, Player, PlayerId};
use parlor_contest::Series;

use crate::game::MatchConfig;
use crate::lobby::contest::{ContestRow, MatchRow, MatchStage};
use crate::store::{Db, Json, Result, RulesetName, Sql, columns, row, sql, stored_by_name};

stored_by_name!(MatchStage);
columns!(MatchRow { id, round, bracket as json, sides as json, stage, is_struck, series as json, game });

/// The matches that count, in order of round.
pub(in crate::lobby) async fn matches(db: &mut Db, contest: &ContestRow) -> Result<Vec<MatchRow>> {
    matches_from_round(db, contest, 0).await
}

pub(in crate::lobby) async fn matches_from_round(
    db: &mut Db,
    contest: &ContestRow,
    round: u32,
) -> Result<Vec<MatchRow>> {
    let statement = "SELECT id, round, bracket, sides, state, struck, series, game FROM matches_now
        WHERE lobby = $1 AND contest = $2 AND round >= $3 AND struck = 0 ORDER BY round, id";
    sql!(statement, contest.lobby, contest.number, round).all(db).await
}

/// The matches that have not ended, struck or not, in order of round.
pub(in crate::lobby) async fn open_matches(
    db: &mut Db,
    contest: &ContestRow,
) -> Result<Vec<MatchRow>> {
    let statement = "SELECT id, round, bracket, sides, state, struck, series, game FROM matches_now
        WHERE lobby = $1 AND contest = $2 AND state IN ('upcoming', 'playing')";
    let mut open: Vec<MatchRow> = sql!(statement, contest.lobby, contest.number).all(db).await?;
    // Sorted here, lest the database go through every round by the index that has them in order.
    open.sort_by(|a, b| (a.round, &a.id).cmp(&(b.round, &b.id)));
    Ok(open)
}

pub(in crate::lobby) async fn match_config(
    db: &mut Db,
    id: &MatchId,
) -> Result<Option<MatchConfig>> {
    let config = sql!("SELECT terms FROM matches WHERE id = $1", id).first(db).await?;
    Ok(config.map(|Json(config)| config))
}

pub(crate) async fn games_in_play(db: &mut Db, lobbies: &[LobbyId]) -> Result<Vec<GameId>> {
    let statement = "SELECT game FROM matches_now WHERE lobby IN ({rows}) AND state = 'playing'";
    Sql::for_rows(statement, lobbies.iter().map(|lobby| row![lobby])).all(db).await
}

pub(in crate::lobby) async fn insert_matches(
    db: &mut Db,
    contest: &ContestRow,
    matches: &[MatchRow],
) -> Result<()> {
    let statement =
        "INSERT INTO matches (id, lobby, contest, round, bracket, sides, terms, state, series)
        VALUES {rows}";
    let rows = matches.iter().map(|it| {
        row![
            it.id,
            contest.lobby,
            contest.number,
            it.round,
            Json(&it.bracket),
            Json(&it.sides),
            Json(&contest.match_config(it)),
            it.stage,
            Json(&it.series)
        ]
    });
    Sql::for_rows(statement, rows).run(db).await
}

pub(in crate::lobby) async fn begin_matches(db: &mut Db, matches: &[&MatchConfig]) -> Result<()> {
    let statement = "UPDATE matches SET state = 'playing' WHERE id IN ({rows})";
    Sql::for_rows(statement, matches.iter().map(|config| row![config.id])).run(db).await
}

/// `last_game` is none for a walkover.
pub(in crate::lobby) async fn end_match(
    db: &mut Db,
    id: &MatchId,
    stage: MatchStage,
    series: &Series,
    last_game: Option<&GameId>,
) -> Result<()> {
    let statement = "UPDATE matches SET state = $2, series = $3, game = $4 WHERE id = $1";
    sql!(statement, id, stage, Json(series), last_game).run(db).await
}

pub(in crate::lobby) async fn strike_match(db: &mut Db, id: &MatchId) -> Result<()> {
    sql!("UPDATE matches SET struck = 1 WHERE id = $1", id).run(db).await
}

pub(in crate::lobby) async fn delete_match(db: &mut Db, id: &MatchId) -> Result<()> {
    sql!("DELETE FROM matches WHERE id = $1", id).run(db).await
}

/// A round that has not begun is forgotten. One that has stays whole, which shows who had its bye.
pub(in crate::lobby) async fn stop_upcoming_matches(
    db: &mut Db,
    contest: &ContestRow,
) -> Result<()> {
    let statement = "DELETE FROM matches WHERE lobby = $1 AND contest = $2 AND state = 'upcoming'
        AND NOT EXISTS (SELECT 1 FROM matches m WHERE m.lobby = $1 AND m.contest = $2
            AND m.round = matches.round AND m.state <> 'upcoming' AND m.struck = 0)";
    sql!(statement, contest.lobby, contest.number).run(db).await?;
    let statement = "UPDATE matches SET state = 'stopped'
        WHERE lobby = $1 AND contest = $2 AND state = 'upcoming'";
    sql!(statement, contest.lobby, contest.number).run(db).await
}

/// The struck matches that have ended. Each is given out once.
pub(in crate::lobby) async fn take_matches_to_discount(
    db: &mut Db,
    lobby: &LobbyId,
) -> Result<Vec<MatchConfig>> {
    let statement = "UPDATE matches SET discounted = 1
        WHERE lobby = $1 AND struck = 1 AND discounted = 0 AND state <> 'playing' RETURNING terms";
    let configs: Vec<Json<MatchConfig>> = sql!(statement, lobby).all(db).await?;
    Ok(configs.into_iter().map(|Json(config)| config).collect())
}

/// The player's rated matches that have ended, and still count. Each is given out once.
pub(crate) async fn take_matches_to_void(
    db: &mut Db,
    player: &PlayerId,
    ruleset: RulesetName,
) -> Result<Vec<MatchConfig>> {
    let statement = "UPDATE matches SET voided = 1
        WHERE id IN (SELECT match_id FROM entries WHERE player = $1 AND rated = 1 AND ruleset = $2)
            AND voided = 0 AND struck = 0 AND state <> 'playing' RETURNING terms";
    let configs: Vec<Json<MatchConfig>> = sql!(statement, player, ruleset).all(db).await?;
    Ok(configs.into_iter().map(|Json(config)| config).collect())
}

/// Gives a player another name in all of a contest's matches.
pub(in crate::lobby) async fn rename_in_matches(
    db: &mut Db,
    contest: &ContestRow,
    player: &Player,
    name: &str,
) -> Result<()> {
    let fields =
        |name: &str| format!(r#""id":"{}","name":{}"#, player.id, serde_json::Value::from(name));
    let statement = "UPDATE matches SET terms = replace(terms, $3, $4)
        WHERE lobby = $1 AND contest = $2 AND terms <> replace(terms, $3, $4)";
    sql!(statement, contest.lobby, contest.number, fields(&player.name), fields(name)).run(db).await
}

/// Puts one id in place of another in all of a contest's matches, and returns those.
pub(in crate::lobby) async fn hand_over_matches(
    db: &mut Db,
    contest: &ContestRow,
    from: &PlayerId,
    to: &PlayerId,
) -> Result<Vec<MatchId>> {
    // No name can hold this, since its quotes would be escaped.
    let field = |player: &PlayerId| format!(r#""id":"{player}""#);
    let statement = "UPDATE matches SET terms = replace(terms, $3, $4)
        WHERE lobby = $1 AND contest = $2 AND terms <> replace(terms, $3, $4) RETURNING id";
    sql!(statement, contest.lobby, contest.number, field(from), field(to)).all(db).await
}

/// A game of two that the rules ended has none. A larger table plays on after a forfeit.
pub(in crate::lobby) async fn games_that_may_have_forfeits(
    db: &mut Db,
    contest: &ContestRow,
) -> Result<Vec<GameId>> {
    let statement = "SELECT g.id FROM matches m JOIN games g ON g.match_id = m.id
        WHERE m.lobby = $1 AND m.contest = $2 AND m.struck = 0 AND g.result IS NOT NULL
            AND ($3 = 1 OR g.result NOT LIKE '%rules%')";
    let is_a_table = contest.tournament().is_none() && contest.config.players.len() > 2;
    sql!(statement, contest.lobby, contest.number, is_a_table).all(db).await
}
