//! Which row of the roster a member is. A row outlasts whoever took it, since it stands for a student
//! who must get a mark.

use super::rows::{LeagueRow, MemberRow};
use super::{access, queries, team_rows};
use crate::accounts::Caller;
use crate::problem::{Result, refuse};
use crate::store::Db;
use crate::{ids, text};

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
    let has_that_id = |member: &MemberRow| {
        !student_id.is_empty() && text::key(&member.student_id) == text::key(student_id)
    };
    let Some(member) = awaited.into_iter().find(has_that_id) else { return Ok(None) };
    let team = access::team(db, league, &member.team).await?;
    Ok((team.members == 1 && team.versions == 0).then_some(member))
}

/// If this member was on the roster, their row waits for its student again, in a team of its own.
pub(super) async fn give_back(db: &mut Db, league: &LeagueRow, member: &MemberRow) -> Result<()> {
    if member.email_key.is_none() {
        return Ok(());
    }
    let team = team_rows::insert_team(db, league, &member.name).await?;
    let row = MemberRow { id: ids::id(), team: team.id, player: None, ..member.clone() };
    Ok(queries::save_member(db, &league.id, &row).await?)
}

/// The member as they are under another id. They keep their team and its entries.
pub(super) async fn with_id(
    db: &mut Db,
    league: &LeagueRow,
    caller: &Caller,
    old: MemberRow,
    student_id: String,
) -> Result<MemberRow> {
    if text::key(&old.student_id) == text::key(&student_id) {
        return Ok(old);
    }
    let is_settled = old.email_key.is_some() || league.final_began_at.is_some();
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

    let new = match awaited_as(db, league, "", &student_id).await? {
        Some(row) => {
            team_rows::delete_member(db, league, &row).await?;
            let MemberRow { name, student_id, email_key, .. } = row;
            MemberRow { name, student_id, email_key, ..old.clone() }
        }
        None => {
            let name = caller.player.name.clone();
            MemberRow { name, student_id, email_key: None, ..old.clone() }
        }
    };
    let mut team = access::team(db, league, &old.team).await?;
    if team.name == old.name && new.name != old.name {
        team.name = team_rows::free_name(db, league, &new.name, team.number).await?;
        queries::save_team(db, &league.id, &team).await?;
    }
    give_back(db, league, &old).await?;
    Ok(new)
}
