//! Making a team, and what follows when someone goes from one.

use super::rows::{LeagueRow, MemberRow, TeamRow};
use super::{access, queries};
use crate::ids;
use crate::problem::{Result, refuse};
use crate::store::Db;
use crate::time::Timestamp;

/// Those that have been left count too. Their numbers begin at 1.
const MOST_TEAMS: u32 = 12_000;

/// With the team's number after it, if it is taken.
async fn free_name(db: &mut Db, league: &LeagueRow, name: &str, number: u32) -> Result<String> {
    let is_taken = queries::team_named(db, &league.id, name).await?.is_some();
    Ok(if is_taken { format!("{name} ({number})") } else { name.to_owned() })
}

pub(super) async fn insert_team(db: &mut Db, league: &LeagueRow, name: &str) -> Result<TeamRow> {
    let number = queries::next_team_number(db, &league.id).await?;
    if number > MOST_TEAMS {
        refuse!(Conflict, "This league is full: it has had {MOST_TEAMS} teams.");
    }
    let team = TeamRow {
        id: ids::id(),
        number,
        name: free_name(db, league, name, number).await?,
        join_key: ids::secret::<8>(),
        entry: None,
        final_entry: None,
        versions: 0,
        decided_version: 0,
        extension_at: None,
        disqualified: None,
        members: 0,
    };
    queries::save_team(db, &league.id, &team).await?;
    Ok(team)
}

pub(super) async fn delete_member(
    db: &mut Db,
    league: &LeagueRow,
    member: &MemberRow,
) -> Result<()> {
    queries::delete_member(db, &member.id).await?;
    note_departure(db, league, &member.team).await
}

/// Whoever has gone cannot come back by the key that they knew. An empty team gives up its name.
pub(super) async fn note_departure(db: &mut Db, league: &LeagueRow, team: &str) -> Result<()> {
    let mut team = access::team(db, league, team).await?;
    team.join_key = ids::secret::<8>();
    if team.members == 0 {
        team.name = team.alias();
    }
    Ok(queries::save_team(db, &league.id, &team).await?)
}

/// A team that is called after this member takes their new name.
pub(super) async fn follow_name(
    db: &mut Db,
    league: &LeagueRow,
    member: &MemberRow,
    name: &str,
) -> Result<()> {
    let mut team = access::team(db, league, &member.team).await?;
    if team.name != member.name || team.name == name {
        return Ok(());
    }
    team.name = free_name(db, league, name, team.number).await?;
    Ok(queries::save_team(db, &league.id, &team).await?)
}

/// An extension is given for a student's sake, so it follows them to the team `to`. Any team-mates keep it too.
pub(super) async fn pass_extension(
    db: &mut Db,
    league: &LeagueRow,
    student: &MemberRow,
    to: &str,
) -> Result<()> {
    let mut from = access::team(db, league, &student.team).await?;
    let mut to = access::team(db, league, to).await?;
    to.extension_at = to.extension_at.max(from.extension_at);
    if queries::members_of(db, &from.id).await?.iter().all(|member| member.id == student.id) {
        from.extension_at = None;
    }
    queries::save_team(db, &league.id, &from).await?;
    Ok(queries::save_team(db, &league.id, &to).await?)
}

/// Leaving is no way out of a disqualification, or of a mark.
pub(super) async fn ensure_may_leave(
    db: &mut Db,
    league: &LeagueRow,
    member: &MemberRow,
) -> Result<()> {
    let team = access::team(db, league, &member.team).await?;
    league.ensure_in_time(Some(&team), Timestamp::now())?;
    team.ensure_qualified()
}
