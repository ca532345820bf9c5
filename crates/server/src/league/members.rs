//! Joining and leaving a league and its teams.

use parlor_api::{JoinLeague, PlayerId};

use super::rows::{LeagueRow, MemberRow, TeamRow};
use super::{Insider, Leagues, access, queries};
use crate::accounts::Caller;
use crate::problem::{Result, refuse};
use crate::store::Db;
use crate::time::Timestamp;
use crate::{ids, text};

/// Those that have been left count too. Their numbers begin at 1.
const MOST_TEAMS: u32 = 12_000;
pub(super) const LONGEST_STUDENT_ID: usize = 80;

/// With its number after the name, if that is taken.
pub(super) async fn insert_team(db: &mut Db, league: &LeagueRow, name: &str) -> Result<TeamRow> {
    let number = queries::next_team_number(db, &league.id).await?;
    if number > MOST_TEAMS {
        refuse!(Conflict, "This league is full: it has had {MOST_TEAMS} teams.");
    }
    let is_taken = queries::team_named(db, &league.id, name).await?.is_some();
    let team = TeamRow {
        id: ids::id(),
        number,
        name: if is_taken { format!("{name} ({number})") } else { name.to_owned() },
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

/// The imported student whom this account is. An id is only their own word, so it gives them no team's code.
async fn awaited_as(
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

/// Leaving is no way out of a disqualification, or of a mark.
async fn ensure_may_leave(db: &mut Db, league: &LeagueRow, member: &MemberRow) -> Result<()> {
    let team = access::team(db, league, &member.team).await?;
    league.ensure_in_time(Some(&team), Timestamp::now())?;
    team.ensure_qualified()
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
        if known.is_none() {
            let email = caller.email.as_deref().unwrap_or_default();
            known = awaited_as(&mut tx, &league, email, &student_id).await?;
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
        // The staff's word goes before their own.
        if !student_id.is_empty()
            && (member.student_id.is_empty()
                || member.email_key.is_none() && league.final_began_at.is_none())
        {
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
        self.commit(tx).await
    }
}
