//! The table `contests`.

use parlor_api::{LobbyId, PlayerId};

use crate::accounts::queries as accounts;
use crate::lobby::contest::ContestRow;
use crate::store::{Db, Json, Result, columns, sql};
use crate::time::Timestamp;

columns!(ContestRow { lobby, number, config as json, state, round, released_round, withdrawn as json,
    departures as json,
    rematch as json, revision, started_at, ended_at });

pub(in crate::lobby) async fn latest_contest(
    db: &mut Db,
    lobby: &LobbyId,
) -> Result<Option<ContestRow>> {
    contest_up_to(db, lobby, u32::MAX).await
}

/// The latest whose number is no higher than this.
pub(in crate::lobby) async fn contest_up_to(
    db: &mut Db,
    lobby: &LobbyId,
    number: u32,
) -> Result<Option<ContestRow>> {
    let statement = "SELECT lobby, number, plan, state, round, released_round, withdrawn,
            departures, rematch, revision, started_at, ended_at
        FROM contests WHERE lobby = $1 AND number <= $2 ORDER BY number DESC LIMIT 1";
    let mut contest: Option<ContestRow> = sql!(statement, lobby, number).first(db).await?;
    if let Some(ContestRow { config, .. }) = &mut contest
        && config.accounts.is_none()
    {
        let players: Vec<_> = config.players.iter().map(|player| &player.id).collect();
        config.accounts = Some(accounts::accounts_of(db, &players).await?);
    }
    Ok(contest)
}

pub(in crate::lobby) async fn save_rematch(db: &mut Db, contest: &ContestRow) -> Result<()> {
    let statement = "UPDATE contests SET rematch = $3 WHERE lobby = $1 AND number = $2";
    sql!(statement, contest.lobby, contest.number, Json(&contest.rematch)).run(db).await
}

/// What was fixed at the start changes only when a seat changes hands, or by an administrator's renaming.
pub(in crate::lobby) async fn save_config(db: &mut Db, contest: &ContestRow) -> Result<()> {
    let statement = "UPDATE contests SET plan = $3 WHERE lobby = $1 AND number = $2";
    sql!(statement, contest.lobby, contest.number, Json(&contest.config)).run(db).await
}

/// `sponsor` is the host, if house players play each other on their behalf.
pub(in crate::lobby) async fn insert_contest(
    db: &mut Db,
    contest: &ContestRow,
    sponsor: Option<&PlayerId>,
) -> Result<()> {
    let statement = "INSERT INTO contests
            (lobby, number, plan, state, round, released_round, withdrawn, sponsor, started_at)
        VALUES ($1, $2, $3, $4, $5, $6, '[]', $7, $8)";
    let ContestRow { lobby, number, config, state, round, released_round, started_at, .. } =
        contest;
    sql!(statement, lobby, number, Json(config), state, round, released_round, sponsor, started_at)
        .run(db)
        .await
}

/// Writes back what changes as it goes on.
pub(in crate::lobby) async fn save_contest(db: &mut Db, contest: &ContestRow) -> Result<()> {
    let statement = "UPDATE contests
        SET state = $3, round = $4, released_round = $5, withdrawn = $6, ended_at = $7, revision = $8, departures = $9,
           
            sponsor = CASE WHEN $7 IS NULL THEN sponsor END
        WHERE lobby = $1 AND number = $2";
    let ContestRow {
        lobby,
        number,
        state,
        round,
        released_round,
        withdrawn,
        ended_at,
        revision,
        ..
    } = contest;
    sql!(
        statement,
        lobby,
        number,
        state,
        round,
        released_round,
        Json(withdrawn),
        ended_at,
        revision,
        Json(&contest.departures)
    )
    .run(db)
    .await
}

pub(in crate::lobby) async fn count_sponsored(db: &mut Db, sponsor: &PlayerId) -> Result<u32> {
    sql!("SELECT COUNT(*) FROM contests WHERE sponsor = $1", sponsor).one(db).await
}

/// Marks a contest as having a step to take, for any node to pick up.
pub(in crate::lobby) async fn check_contest_at(
    db: &mut Db,
    lobby: &LobbyId,
    number: u32,
    at: Timestamp,
) -> Result<()> {
    let statement = "UPDATE contests SET check_at = $3 WHERE lobby = $1 AND number = $2";
    sql!(statement, lobby, number, at).run(db).await
}

/// Clears the mark of a contest, and of the one before, whose last match may have ended late.
pub(in crate::lobby) async fn clear_checks(db: &mut Db, contest: &ContestRow) -> Result<()> {
    let statement =
        "UPDATE contests SET check_at = NULL WHERE lobby = $1 AND number IN ($2, $2 - 1)";
    sql!(statement, contest.lobby, contest.number).run(db).await
}

pub(in crate::lobby) async fn due_for_a_check(db: &mut Db, now: Timestamp) -> Result<Vec<LobbyId>> {
    let statement = "SELECT lobby FROM contests WHERE check_at <= $1 ORDER BY check_at LIMIT 200";
    sql!(statement, now).all(db).await
}
