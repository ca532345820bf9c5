//! The staff's corrections to who is who, and in which team. No deadline or size of team binds them.
//!
//! A member's team decides their mark, so the staff always say which it is to be. Each correction returns
//! the team that the member is then in.

use std::sync::Arc;

use parlor_api::{MemberChange, MergeMember, SplitMember, Team};

use super::members::LONGEST_STUDENT_ID;
use super::rows::{LeagueRow, MemberRow};
use super::team_rows::{insert_team, note_departure, pass_extension};
use super::{Leagues, Staff, access, queries, roster_rows};
use crate::accounts::queries as accounts;
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::{ids, text};

/// The id may be any text.
async fn member(db: &mut Db, league: &LeagueRow, id: &str) -> Result<MemberRow> {
    let found = if ids::is_id(id) { queries::member(db, &league.id, id).await? } else { None };
    let Some(member) = found else { refuse!(NotFound, "That member is no longer in the league.") };
    Ok(member)
}

/// The id of the team that the staff have chosen for a member. With none, it is one of their own.
async fn destination(
    db: &mut Db,
    league: &LeagueRow,
    member: &MemberRow,
    wanted: Option<String>,
) -> Result<String> {
    let Some(id) = wanted else {
        if access::team(db, league, &member.team).await?.members == 1 {
            return Ok(member.team.clone());
        }
        return Ok(insert_team(db, league, &member.name).await?.id);
    };
    let found = if ids::is_id(&id) { queries::team(db, &league.id, &id).await? } else { None };
    let team = found.filter(|team| !team.is_of_staff());
    Ok(team.ok_or_else(|| Problem::not_found("team"))?.id)
}

impl Leagues {
    pub(crate) async fn change_member(
        self: &Arc<Self>,
        Staff(staff): &Staff,
        id: &str,
        change: MemberChange,
    ) -> Result<Team> {
        let (mut tx, league) = self.begin(&staff.league.id).await?;
        let old = member(&mut tx, &league, id).await?;
        let mut new = old.clone();
        if let Some(student_id) = change.student_id {
            new.student_id = text::line("student id", &student_id, LONGEST_STUDENT_ID)?;
        }
        if let Some(wanted) = change.team {
            new.team = destination(&mut tx, &league, &old, wanted).await?;
        }
        queries::save_member(&mut tx, &league.id, &new).await?;
        if new.team != old.team {
            note_departure(&mut tx, &league, &old.team).await?;
        }
        self.commit(tx).await?;
        self.team(staff, &new.team).await
    }

    /// Gives an account the row of a student who has not joined.
    pub(crate) async fn merge_member(
        self: &Arc<Self>,
        Staff(staff): &Staff,
        id: &str,
        wish: MergeMember,
    ) -> Result<Team> {
        let (mut tx, league) = self.begin(&staff.league.id).await?;
        let old = member(&mut tx, &league, id).await?;
        let row = member(&mut tx, &league, &wish.with).await?;
        if old.player.is_none() || row.player.is_some() {
            refuse!(Conflict, "Only an account and a student who has not joined can be made one.");
        }
        if old.is_on_roster() {
            refuse!(
                Conflict,
                "That account is already {} of the class list. Separate them first.",
                old.name
            );
        }
        let team = if wish.keep_team { old.team.clone() } else { row.team.clone() };
        let new =
            roster_rows::take(&mut tx, &league, MemberRow { team, ..old.clone() }, row).await?;
        queries::save_member(&mut tx, &league.id, &new).await?;
        if new.team != old.team {
            note_departure(&mut tx, &league, &old.team).await?;
            pass_extension(&mut tx, &league, &old, &new.team).await?;
        }
        self.commit(tx).await?;
        self.team(staff, &new.team).await
    }

    /// Takes a row of the roster from an account, to wait for its own student.
    pub(crate) async fn split_member(
        self: &Arc<Self>,
        Staff(staff): &Staff,
        id: &str,
        wish: SplitMember,
    ) -> Result<Team> {
        let (mut tx, league) = self.begin(&staff.league.id).await?;
        let old = member(&mut tx, &league, id).await?;
        let account = accounts::managed_players(&mut tx, old.player.as_slice()).await?.pop();
        let Some(nickname) = account.filter(|_| old.is_on_roster()).map(|it| it.player.name) else {
            refuse!(
                Conflict,
                "That member is not both an account and a student of the class list."
            );
        };
        let new = if wish.keep_team {
            roster_rows::give_up(&mut tx, &league, &old, &nickname).await?
        } else {
            queries::save_member(&mut tx, &league.id, &old.awaited_in(&old.team)).await?;
            let team = insert_team(&mut tx, &league, &nickname).await?.id;
            MemberRow { team, ..old.off_the_roster(&nickname) }
        };
        queries::save_member(&mut tx, &league.id, &new).await?;
        if new.team != old.team {
            note_departure(&mut tx, &league, &old.team).await?;
        }
        self.commit(tx).await?;
        self.team(staff, &new.team).await
    }
}
