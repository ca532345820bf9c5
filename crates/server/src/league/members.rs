//! Joining and leaving a league and its teams.

use parlor_api::{JoinLeague, PlayerId};

use super::rows::{LeagueRow, MemberRow, TeamRow};
use super::team_rows::{delete_member, ensure_may_leave, insert_team, note_departure};
use super::{Insider, Leagues, queries, roster_rows};
use crate::accounts::Caller;
use crate::problem::{Result, refuse};
use crate::store::Db;
use crate::time::Timestamp;
use crate::{ids, text};

pub(super) const LONGEST_STUDENT_ID: usize = 80;

async fn team_to_join(db: &mut Db, league: &LeagueRow, key: &str) -> Result<TeamRow> {
    let key = text::line("team key", key, LONGEST_STUDENT_ID)?;
    let Some(team) =
        queries::team_by_key(db, &league.id, &key).await?.filter(|team| team.members > 0)
    else {
        refuse!(
            NotFound,
            "No team has that key. A team gets a new one whenever someone leaves it."
        );
    };
    Ok(team)
}

fn ensure_room(league: &LeagueRow, team: &TeamRow) -> Result<()> {
    league.ensure_in_time(Some(team), Timestamp::now())?;
    team.ensure_qualified()?;
    if team.members >= league.settings.team_size {
        refuse!(
            Conflict,
            "That team is full: it may have {}.",
            text::count(league.settings.team_size as usize, "member")
        );
    }
    Ok(())
}

async fn new_member(
    db: &mut Db,
    league: &LeagueRow,
    player: &PlayerId,
    name: &str,
    wanted: Option<&TeamRow>,
) -> Result<MemberRow> {
    league.ensure_in_time(wanted, Timestamp::now())?;
    let team = match wanted {
        Some(team) => ensure_room(league, team).map(|()| team.id.clone())?,
        None => insert_team(db, league, name).await?.id,
    };
    Ok(MemberRow {
        id: ids::id(),
        team,
        player: Some(player.clone()),
        name: name.to_owned(),
        student_id: String::new(),
        email_key: None,
    })
}

impl Leagues {
    pub(crate) async fn join(
        &self,
        league: &LeagueRow,
        caller: &Caller,
        wish: JoinLeague,
    ) -> Result<()> {
        caller.ensure_account()?;
        let student_id =
            text::line("student id", &wish.student_id.unwrap_or_default(), LONGEST_STUDENT_ID)?;
        let (mut tx, league) = self.begin(&league.id).await?;
        let wanted = match wish.team_key.filter(|key| !key.trim().is_empty()) {
            Some(key) => Some(team_to_join(&mut tx, &league, &key).await?),
            None => None,
        };
        let mut known = queries::member_who_is(&mut tx, &league.id, caller.id()).await?;
        let is_new = known.is_none();
        if is_new {
            let email = caller.email.as_deref().unwrap_or_default();
            known = roster_rows::awaited_as(&mut tx, &league, email, &student_id).await?;
        }
        let mut member = match known {
            Some(member) => MemberRow { player: Some(caller.id().clone()), ..member },
            None => {
                new_member(&mut tx, &league, caller.id(), &caller.player.name, wanted.as_ref())
                    .await?
            }
        };

        let mut former_team = None;
        if let Some(team) = wanted.filter(|team| team.id != member.team) {
            ensure_may_leave(&mut tx, &league, &member).await?;
            ensure_room(&league, &team)?;
            former_team = Some(std::mem::replace(&mut member.team, team.id));
        }
        if !is_new && !student_id.is_empty() {
            member = roster_rows::with_id(&mut tx, &league, caller, member, student_id).await?;
        } else if member.student_id.is_empty() {
            member.student_id = student_id;
        }
        queries::save_member(&mut tx, &league.id, &member).await?;
        if let Some(team) = former_team {
            note_departure(&mut tx, &league, &team).await?;
        }
        self.commit(tx).await
    }

    /// One who has gone already is passed over.
    pub(crate) async fn remove_member(&self, insider: &Insider, id: &str) -> Result<()> {
        let (mut tx, league) = self.begin(&insider.league.id).await?;
        let Some(member) = queries::member(&mut tx, &league.id, id).await? else { return Ok(()) };
        if !insider.is_staff {
            if member.player.as_ref() != Some(&insider.player) {
                refuse!(Forbidden, "Only the league's staff can remove someone else.");
            }
            ensure_may_leave(&mut tx, &league, &member).await?;
        }
        delete_member(&mut tx, &league, &member).await?;
        if !insider.is_staff {
            roster_rows::give_back(&mut tx, &league, &member).await?;
        }
        self.commit(tx).await
    }
}
