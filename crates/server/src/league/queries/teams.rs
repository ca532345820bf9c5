//! The tables `teams`, `team_members` and `challenges`.

use parlor_api::PlayerId;
use serde::Serialize;

use crate::league::rows::{MemberRow, TeamRow};
use crate::store::{Db, Result, columns, sql};
use crate::text;
use crate::time::Timestamp;

columns!(TeamRow {
    id,
    number,
    name,
    join_key,
    entry,
    final_entry,
    versions,
    decided_version,
    extension_at,
    disqualified,
    members
});
columns!(MemberRow { id, team, player, name, student_id, email_key });

macro_rules! teams_where {
    ($condition:literal) => {
        concat!(
            "SELECT id, number, name, join_key, entry, final_entry, versions, decided_version, extension_at,
                disqualified, (SELECT COUNT(*) FROM team_members WHERE team = teams.id)
            FROM teams WHERE league = $1 ",
            $condition
        )
    };
}

/// By number, so the staff's comes first.
pub(in crate::league) async fn teams(db: &mut Db, league: &str) -> Result<Vec<TeamRow>> {
    sql!(teams_where!("ORDER BY number"), league).all(db).await
}

pub(in crate::league) async fn team(
    db: &mut Db,
    league: &str,
    id: &str,
) -> Result<Option<TeamRow>> {
    sql!(teams_where!("AND id = $2"), league, id).first(db).await
}

pub(in crate::league) async fn team_by_key(
    db: &mut Db,
    league: &str,
    key: &str,
) -> Result<Option<TeamRow>> {
    sql!(teams_where!("AND join_key = $2"), league, key).first(db).await
}

pub(in crate::league) async fn staff_team(db: &mut Db, league: &str) -> Result<TeamRow> {
    sql!(teams_where!("AND number = 0"), league).one(db).await
}

pub(in crate::league) async fn team_named(
    db: &mut Db,
    league: &str,
    name: &str,
) -> Result<Option<TeamRow>> {
    sql!(teams_where!("AND name_key = $2"), league, text::key(name)).first(db).await
}

pub(in crate::league) async fn next_team_number(db: &mut Db, league: &str) -> Result<u32> {
    sql!("SELECT COALESCE(MAX(number) + 1, 0) FROM teams WHERE league = $1", league).one(db).await
}

/// Inserts it, or writes back what can change.
pub(in crate::league) async fn save_team(db: &mut Db, league: &str, team: &TeamRow) -> Result<()> {
    let statement = "INSERT INTO teams (id, league, number, name, name_key, join_key, entry, versions,
            decided_version, extension_at, disqualified)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
        ON CONFLICT (id) DO UPDATE SET name = $4, name_key = $5, join_key = $6, entry = $7, versions = $8,
            decided_version = $9, extension_at = $10, disqualified = $11";
    let TeamRow { id, number, name, join_key, entry, versions, decided_version, .. } = team;
    let key = text::key(name);
    sql!(
        statement,
        id,
        league,
        number,
        name,
        key,
        join_key,
        entry,
        versions,
        decided_version,
        team.extension_at,
        team.disqualified
    )
    .run(db)
    .await
}

pub(in crate::league) async fn freeze_entries(db: &mut Db, league: &str) -> Result<()> {
    sql!("UPDATE teams SET final_entry = entry WHERE league = $1", league).run(db).await
}

macro_rules! members_where {
    ($condition:literal) => {
        concat!(
            "SELECT id, team, player, name, student_id, email_key FROM team_members WHERE ",
            $condition
        )
    };
}

/// In order of joining.
pub(in crate::league) async fn members(db: &mut Db, league: &str) -> Result<Vec<MemberRow>> {
    sql!(members_where!("league = $1 ORDER BY id"), league).all(db).await
}

pub(in crate::league) async fn members_of(db: &mut Db, team: &str) -> Result<Vec<MemberRow>> {
    sql!(members_where!("team = $1 ORDER BY id"), team).all(db).await
}

pub(in crate::league) async fn member(
    db: &mut Db,
    league: &str,
    id: &str,
) -> Result<Option<MemberRow>> {
    sql!(members_where!("league = $1 AND id = $2"), league, id).first(db).await
}

pub(in crate::league) async fn member_who_is(
    db: &mut Db,
    league: &str,
    player: &PlayerId,
) -> Result<Option<MemberRow>> {
    sql!(members_where!("league = $1 AND player = $2"), league, player).first(db).await
}

/// The imported students who have not joined.
pub(in crate::league) async fn members_awaited(
    db: &mut Db,
    league: &str,
) -> Result<Vec<MemberRow>> {
    sql!(members_where!("league = $1 AND player IS NULL ORDER BY id"), league).all(db).await
}

/// Inserts them, or writes back what can change.
pub(in crate::league) async fn save_member(
    db: &mut Db,
    league: &str,
    member: &MemberRow,
) -> Result<()> {
    let statement = "INSERT INTO team_members (id, league, team, player, name, student_id, email_key)
        VALUES ($1, $2, $3, $4, $5, $6, $7)
        ON CONFLICT (id) DO UPDATE SET team = $3, player = $4, name = $5, student_id = $6, email_key = $7";
    let MemberRow { id, team, player, name, student_id, email_key } = member;
    sql!(statement, id, league, team, player, name, student_id, email_key).run(db).await
}

pub(in crate::league) async fn delete_member(db: &mut Db, id: &str) -> Result<()> {
    sql!("DELETE FROM team_members WHERE id = $1", id).run(db).await
}

#[derive(Serialize)]
pub(crate) struct Membership {
    league: String,
    team: String,
    name: String,
    student_id: String,
}
columns!(Membership { league, team, name, student_id });

pub(crate) async fn memberships(db: &mut Db, player: &PlayerId) -> Result<Vec<Membership>> {
    let statement = "SELECT m.league, t.name, m.name, m.student_id
        FROM team_members m JOIN teams t ON t.id = m.team WHERE m.player = $1 ORDER BY m.id";
    sql!(statement, player).all(db).await
}

/// The team and the player of each challenge since then.
pub(in crate::league) async fn challenges_since(
    db: &mut Db,
    league: &str,
    since: Timestamp,
) -> Result<Vec<(String, PlayerId)>> {
    let statement = "SELECT c.team, c.player FROM challenges c JOIN teams t ON t.id = c.team
        WHERE c.at > $2 AND t.league = $1";
    sql!(statement, league, since).all(db).await
}

/// Those from before `since` are forgotten.
pub(in crate::league) async fn insert_challenge(
    db: &mut Db,
    team: &str,
    player: &PlayerId,
    since: Timestamp,
) -> Result<()> {
    sql!("DELETE FROM challenges WHERE at <= $1 AND team = $2", since, team).run(db).await?;
    let statement = "INSERT INTO challenges (team, player, at) VALUES ($1, $2, $3)";
    sql!(statement, team, player, Timestamp::now()).run(db).await
}
