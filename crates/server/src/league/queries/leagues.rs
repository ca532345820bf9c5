//! The tables `leagues` and `league_staff`.

use parlor_api::{JobKind, LeagueSettings, LeagueState, Player, PlayerId};

use crate::league::rows::LeagueRow;
use crate::store::{Db, Json, Result, columns, documents, sql, stored_by_name, with_guest_mark};
use crate::time::Timestamp;

stored_by_name!(LeagueState);
columns!(LeagueRow { id, code, ruleset, settings as json, state, seed, revision, stored_games, final_jobs, final_began_at });

documents! {
    LeagueSettings: ["{}", r#"{"title":"AI","deadline_at":1,"languages":["cpp","other"],"against":["a"]}"#];
}

macro_rules! leagues_where {
    ($condition:literal) => {
        concat!(
            "SELECT id, code, ruleset, settings, state, seed, revision, stored_games, final_jobs, final_began_at
            FROM leagues WHERE ",
            $condition
        )
    };
}

pub(in crate::league) async fn league(db: &mut Db, id_or_code: &str) -> Result<Option<LeagueRow>> {
    sql!(leagues_where!("id = $1 OR code = $1"), id_or_code).first(db).await
}

/// Counts a change, which is a lock on both databases, and returns the league.
pub(in crate::league) async fn lock_league(db: &mut Db, id: &str) -> Result<LeagueRow> {
    sql!("UPDATE leagues SET revision = revision + 1 WHERE id = $1", id).run(db).await?;
    sql!(leagues_where!("id = $1"), id).one(db).await
}

/// Only locks it, for a change that no rating depends on.
pub(in crate::league) async fn hold_league(db: &mut Db, id: &str) -> Result<LeagueRow> {
    sql!("UPDATE leagues SET revision = revision WHERE id = $1", id).run(db).await?;
    sql!(leagues_where!("id = $1"), id).one(db).await
}

/// Those that the player is in or has an entry in, newest first.
pub(in crate::league) async fn leagues_of(
    db: &mut Db,
    player: &PlayerId,
) -> Result<Vec<LeagueRow>> {
    let statement = leagues_where!(
        "id IN (SELECT league FROM league_staff WHERE player = $1
            UNION SELECT league FROM team_members WHERE player = $1
            UNION SELECT league FROM league_entries WHERE submitter = $1) ORDER BY id DESC"
    );
    sql!(statement, player).all(db).await
}

/// The newest, or with `only` that one.
pub(in crate::league) async fn leagues_with_a_ladder(
    db: &mut Db,
    only: Option<&str>,
) -> Result<Vec<LeagueRow>> {
    sql!(
        leagues_where!("has_ladder = 1 AND id = COALESCE($1, id) ORDER BY id DESC LIMIT 500"),
        only
    )
    .all(db)
    .await
}

/// Those whose final is due to begin, or has no job left.
pub(in crate::league) async fn leagues_with_a_step(
    db: &mut Db,
    due_before: Timestamp,
) -> Result<Vec<String>> {
    let statement = "SELECT id FROM leagues WHERE state = 'open' AND due_at < $1
        OR state = 'final' AND NOT EXISTS (SELECT 1 FROM jobs WHERE league = leagues.id AND kind = $2)";
    sql!(statement, due_before, JobKind::Final).all(db).await
}

pub(in crate::league) async fn any_league(db: &mut Db) -> Result<bool> {
    Ok(sql!("SELECT 1 FROM leagues LIMIT 1").first::<()>(db).await?.is_some())
}

/// False if its code is taken.
pub(in crate::league) async fn insert_league(db: &mut Db, league: &LeagueRow) -> Result<bool> {
    let statement = "INSERT INTO leagues (id, code, ruleset, settings, state, seed, revision, stored_games, has_ladder, final_jobs)
        VALUES ($1, $2, $3, '{}', 'open', $4, 0, 0, 1, 0) ON CONFLICT DO NOTHING";
    Ok(sql!(statement, league.id, league.code, league.ruleset, league.seed).count(db).await? > 0)
}

/// Writes back what can change, and works out when the final is due.
pub(in crate::league) async fn save_league(db: &mut Db, league: &LeagueRow) -> Result<()> {
    let statement = "SELECT MAX(extension_at) FROM teams WHERE league = $1";
    let extension: Option<i64> = sql!(statement, league.id).one(db).await?;
    let due_at = league.settings.deadline_at.map(|deadline| deadline.max(extension.unwrap_or(0)));
    let statement = "UPDATE leagues SET settings = $2, state = $3, has_ladder = $4, due_at = $5,
        final_jobs = $6, final_began_at = $7 WHERE id = $1";
    let LeagueRow { id, settings, state, final_jobs, final_began_at, .. } = league;
    sql!(
        statement,
        id,
        Json(settings),
        state,
        league.has_ladder(),
        due_at,
        final_jobs,
        final_began_at
    )
    .run(db)
    .await
}

pub(in crate::league) async fn due_at(db: &mut Db, league: &str) -> Result<Option<Timestamp>> {
    sql!("SELECT due_at FROM leagues WHERE id = $1", league).one(db).await
}

pub(in crate::league) async fn count_stored_games(
    db: &mut Db,
    league: &str,
    more: u32,
) -> Result<()> {
    sql!("UPDATE leagues SET stored_games = stored_games + $2 WHERE id = $1", league, more)
        .run(db)
        .await
}

pub(in crate::league) async fn staff(db: &mut Db, league: &str) -> Result<Vec<Player>> {
    let statement = with_guest_mark!(
        "SELECT p.id, p.name, p.kind, p.house",
        " FROM league_staff s JOIN players p ON p.id = s.player WHERE s.league = $1 ORDER BY p.id"
    );
    sql!(statement, league).all(db).await
}

pub(in crate::league) async fn is_staff(
    db: &mut Db,
    league: &str,
    player: &PlayerId,
) -> Result<bool> {
    let statement = "SELECT 1 FROM league_staff WHERE league = $1 AND player = $2";
    Ok(sql!(statement, league, player).first::<()>(db).await?.is_some())
}

pub(in crate::league) async fn insert_staff(
    db: &mut Db,
    league: &str,
    player: &PlayerId,
) -> Result<()> {
    let statement =
        "INSERT INTO league_staff (league, player) VALUES ($1, $2) ON CONFLICT DO NOTHING";
    sql!(statement, league, player).run(db).await
}

pub(in crate::league) async fn delete_staff(
    db: &mut Db,
    league: &str,
    player: &PlayerId,
) -> Result<()> {
    sql!("DELETE FROM league_staff WHERE league = $1 AND player = $2", league, player).run(db).await
}
