//! Which row of the roster a member is. A row outlasts whoever took it, since it stands for a student
//! who must get a mark.

use super::rows::{LeagueRow, MemberRow};
use super::{access, queries, team_rows};
use crate::accounts::{Caller, queries as accounts};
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
    let Some(member) = awaited.into_iter().find(|it| it.has_id(student_id)) else {
        return Ok(None);
    };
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
    queries::save_member(db, &league.id, &row).await?;
    team_rows::pass_extension(db, league, &member.team, &row.team).await
}

/// The member under the name and id of a row that waited, which is no more.
async fn take(
    db: &mut Db,
    league: &LeagueRow,
    member: MemberRow,
    row: MemberRow,
) -> Result<MemberRow> {
    queries::delete_member(db, &row.id).await?;
    if row.team != member.team {
        team_rows::note_departure(db, league, &row.team).await?;
        team_rows::pass_extension(db, league, &row.team, &member.team).await?;
    }
    // With a key, a row that came from a course's download is given back too.
    let email_key = Some(row.email_key.unwrap_or_default());
    Ok(MemberRow { name: row.name, student_id: row.student_id, email_key, ..member })
}

/// Stores that a member is another student than they were taken for.
async fn replace(db: &mut Db, league: &LeagueRow, old: &MemberRow, new: &MemberRow) -> Result<()> {
    queries::save_member(db, &league.id, new).await?;
    let mut team = access::team(db, league, &old.team).await?;
    if new.team != old.team {
        team_rows::note_departure(db, league, &old.team).await?;
    } else if team.name == old.name && new.name != old.name {
        team.name = team_rows::free_name(db, league, &new.name, team.number).await?;
        queries::save_team(db, &league.id, &team).await?;
    }
    give_back(db, league, old).await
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
    let is_settled = old.email_key.is_some() || league.final_began_at.is_some();
    if old.student_id.is_empty() && is_settled {
        return Ok(MemberRow { student_id, ..old });
    }
    if old.is_listed_with(caller.email.as_deref()) {
        refuse!(
            Conflict,
            "The class list gives the id {} for your email address. If that is wrong, ask the league's staff.",
            old.student_id
        );
    }
    team_rows::ensure_may_leave(db, league, &old).await?;

    let new = match awaited_as(db, league, "", &student_id).await? {
        Some(row) => take(db, league, old.clone(), row).await?,
        None => old.unlisted(&caller.player.name, student_id),
    };
    replace(db, league, &old, &new).await?;
    Ok(new)
}

/// The member as they are under an id that the staff have given. Their word opens any row, at any time.
pub(super) async fn with_id_from_staff(
    db: &mut Db,
    league: &LeagueRow,
    old: MemberRow,
    student_id: String,
) -> Result<MemberRow> {
    let mut namesakes = queries::members(db, &league.id).await?;
    namesakes.retain(|other| other.id != old.id && other.has_id(&student_id));
    // An account and a row that waits can become one. No other pair can.
    let clashes = |other: &&MemberRow| other.player.is_some() || old.player.is_none();
    if let Some(other) = namesakes.iter().find(clashes) {
        refuse!(Conflict, "{} has that student id already. Change theirs first.", other.name);
    }
    let account = accounts::managed_players(db, old.player.as_slice()).await?.pop();
    let is_the_same_student = old.email_key.is_none()
        || old.student_id.is_empty()
        || old.has_id(&student_id)
        || account.as_ref().is_some_and(|it| old.is_listed_with(it.email.as_deref()));

    let new = match (namesakes.pop(), account) {
        (Some(row), _) => {
            let stays = !access::team(db, league, &old.team).await?.is_a_bare_team_of_one();
            let team = if stays { old.team.clone() } else { row.team.clone() };
            take(db, league, MemberRow { team, ..old.clone() }, row).await?
        }
        (None, Some(account)) if !is_the_same_student => {
            old.unlisted(&account.player.name, student_id)
        }
        (None, _) => return Ok(MemberRow { student_id, ..old }),
    };
    replace(db, league, &old, &new).await?;
    Ok(new)
}
