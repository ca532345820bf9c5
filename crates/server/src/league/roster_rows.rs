//! Which row of the roster a member is. A row outlasts whoever took it, since it stands for a student
//! who must get a mark.

use super::rows::{LeagueRow, MemberRow};
use super::{access, queries, team_rows};
use crate::accounts::Caller;
use crate::problem::{Result, refuse};
use crate::store::Db;
use crate::text;

/// The imported student whom this account is. An id is only their own word, so it gives them no team's code.
pub(super) async fn awaited_as(
    db: &mut Db,
    league: &LeagueRow,
    email: &str,
    student_id: &str,
) -> Result<Option<MemberRow>> {
    let mut awaited = queries::members_awaited(db, &league.id).await?;
    let email_key = Some(text::email_key(email));
    if let Some(place) =
        awaited.iter().position(|member| !email.is_empty() && member.email_key == email_key)
    {
        return Ok(Some(awaited.swap_remove(place)));
    }
    let Some(member) = awaited.into_iter().find(|it| it.has_id(student_id)) else {
        return Ok(None);
    };
    let team = access::team(db, league, &member.team).await?;
    Ok((team.members == 1 && team.versions == 0).then_some(member))
}

/// If this member was on the roster, their row waits for its student again, in a team of its own.
pub(super) async fn give_back(db: &mut Db, league: &LeagueRow, member: &MemberRow) -> Result<()> {
    if !member.is_on_roster() {
        return Ok(());
    }
    let team = team_rows::insert_team(db, league, &member.name).await?;
    queries::save_member(db, &league.id, &member.awaited_in(&team.id)).await?;
    team_rows::pass_extension(db, league, member, &team.id).await
}

/// The member under the name and id of a row that waited, which is no more.
pub(super) async fn take(
    db: &mut Db,
    league: &LeagueRow,
    member: MemberRow,
    row: MemberRow,
) -> Result<MemberRow> {
    queries::delete_member(db, &row.id).await?;
    if row.team != member.team {
        team_rows::note_departure(db, league, &row.team).await?;
        team_rows::pass_extension(db, league, &row, &member.team).await?;
    }
    // With a key, a row that came from a course's download is given back too.
    let email_key = Some(row.email_key.unwrap_or_default());
    Ok(MemberRow { name: row.name, student_id: row.student_id, email_key, ..member })
}

/// The member as nobody on the roster, in the same team. Their row, if they had one, waits again.
pub(super) async fn give_up(
    db: &mut Db,
    league: &LeagueRow,
    member: &MemberRow,
    nickname: &str,
) -> Result<MemberRow> {
    team_rows::follow_name(db, league, member, nickname).await?;
    give_back(db, league, member).await?;
    Ok(member.off_the_roster(nickname))
}

/// The member as they are under an id that they have typed. They keep their team and its entries.
pub(super) async fn with_id(
    db: &mut Db,
    league: &LeagueRow,
    caller: &Caller,
    old: MemberRow,
    student_id: String,
) -> Result<MemberRow> {
    if old.has_id(&student_id) {
        return Ok(old);
    }
    let is_settled = old.is_on_roster() || league.final_began_at.is_some();
    if old.student_id.is_empty() && is_settled {
        return Ok(MemberRow { student_id, ..old });
    }
    let own_address = caller.email.as_deref().map(text::email_key);
    if own_address.is_some() && old.email_key == own_address {
        refuse!(
            Conflict,
            "The class list gives the id {} for your email address. If that is wrong, ask the league's staff.",
            old.student_id
        );
    }
    team_rows::ensure_may_leave(db, league, &old).await?;

    let free = give_up(db, league, &old, &caller.player.name).await?;
    let Some(row) = awaited_as(db, league, "", &student_id).await? else {
        return Ok(MemberRow { student_id, ..free });
    };
    let new = take(db, league, free.clone(), row).await?;
    team_rows::follow_name(db, league, &free, &new.name).await?;
    Ok(new)
}
