//! Teams as their members and the staff see and change them.

use std::collections::HashMap;
use std::sync::Arc;

use parlor_api::{Entry, LeagueMember, LeagueStage, ManagedPlayer, PlayerId, Team, TeamChange};

use super::fits::Freshness;
use super::rows::{EntryRow, LeagueRow, MemberRow, TeamRow};
use super::{Insider, Leagues, Staff, access, queries, settings};
use crate::accounts::{new_name, queries as accounts};
use crate::problem::{Result, refuse};
use crate::store::Db;
use crate::text;
use crate::time::{DAY, Timestamp};

const LONGEST_REASON: usize = 200;

/// How much of its daily quotas each team has used.
struct Used {
    submissions: HashMap<String, u32>,
    challenges: HashMap<String, u32>,
}

impl Used {
    /// Changing teams gives no new quota, so the viewer's own team counts what they used in another.
    async fn read(db: &mut Db, insider: &Insider) -> Result<Used> {
        let league = &insider.league.id;
        let since = Timestamp::now() - DAY;
        let own_team = insider.member.as_ref().map(|member| &member.team);

        let mut submissions: HashMap<String, u32> =
            queries::submissions_since(db, league, since).await?.into_iter().collect();
        if let Some(team) = own_team {
            let own = queries::entries_by(db, league, &insider.player).await?;
            let recent = own.iter().filter(|entry| entry.submitted_at > since).count() as u32;
            let used = submissions.entry(team.clone()).or_default();
            *used = recent.max(*used);
        }

        let mut challenges: HashMap<String, u32> = HashMap::new();
        for (team, player) in queries::challenges_since(db, league, since).await? {
            if let Some(own) = own_team.filter(|&own| player == insider.player && *own != team) {
                *challenges.entry(own.clone()).or_default() += 1;
            }
            *challenges.entry(team).or_default() += 1;
        }
        Ok(Used { submissions, challenges })
    }
}

/// With no entries.
async fn views(
    db: &mut Db,
    insider: &Insider,
    teams: Vec<TeamRow>,
    members: Vec<MemberRow>,
) -> Result<Vec<Team>> {
    let league = &insider.league;
    let Used { submissions, challenges } = Used::read(db, insider).await?;
    let mut members = members_by_team(db, insider, members).await?;
    let left = |quota: u32, used: Option<&u32>| quota.saturating_sub(used.copied().unwrap_or(0));
    let view = |team: TeamRow| Team {
        of_staff: team.is_of_staff(),
        members: members.remove(&team.id).unwrap_or_default(),
        submissions_left: left(league.settings.submissions_a_day, submissions.get(&team.id)),
        challenges_left: left(league.settings.challenges_a_day, challenges.get(&team.id)),
        id: team.id,
        name: team.name,
        number: team.number,
        key: team.join_key,
        entry: team.entry,
        final_entry: team.final_entry,
        extension_at: team.extension_at.map(Timestamp::millis),
        disqualified: team.disqualified,
        versions: team.versions,
        entries: Vec::new(),
    };
    Ok(teams.into_iter().map(view).collect())
}

pub(super) async fn members_by_team(
    db: &mut Db,
    insider: &Insider,
    members: Vec<MemberRow>,
) -> Result<HashMap<String, Vec<LeagueMember>>> {
    let players: Vec<PlayerId> =
        members.iter().filter_map(|member| member.player.clone()).collect();
    let accounts = accounts::managed_players(db, &players).await?;
    let mut accounts: HashMap<PlayerId, ManagedPlayer> =
        accounts.into_iter().map(|it| (it.player.id.clone(), it)).collect();
    let mut by_team: HashMap<String, Vec<LeagueMember>> = HashMap::new();
    for member in members {
        let on_roster = member.is_on_roster();
        let MemberRow { id, team, player, name, student_id, .. } = member;
        let account = player.and_then(|player| accounts.remove(&player));
        let email = account.as_ref().filter(|_| insider.is_staff).and_then(|it| it.email.clone());
        let account = account.map(|it| it.player);
        by_team.entry(team).or_default().push(LeagueMember {
            id,
            name,
            student_id,
            on_roster,
            account,
            email,
        });
    }
    Ok(by_team)
}

async fn entry_view(db: &mut Db, entry: EntryRow) -> Result<Entry> {
    Ok(Entry {
        log: queries::log_of(db, &entry.id).await?,
        id: entry.id,
        team: entry.team,
        version: entry.version,
        file_name: entry.file_name,
        sha256: entry.sha256,
        size: entry.size,
        language: entry.language,
        state: entry.state,
        submitted_at: entry.submitted_at.millis(),
        record: None,
    })
}

fn ensure_inside(insider: &Insider, team: &str) -> Result<()> {
    if !insider.is_inside(team) {
        refuse!(Forbidden, "Only its own members and the staff can see or change a team.");
    }
    Ok(())
}

async fn rename(db: &mut Db, insider: &Insider, team: &mut TeamRow, wanted: &str) -> Result<()> {
    let name = new_name(db, wanted, Some(&insider.player)).await?;
    if queries::team_named(db, &insider.league.id, &name)
        .await?
        .is_some_and(|other| other.id != team.id)
    {
        refuse!(NameTaken, "Another team has that name. Choose another.");
    }
    team.name = name;
    Ok(())
}

async fn choose_entry(
    db: &mut Db,
    insider: &Insider,
    league: &LeagueRow,
    team: &mut TeamRow,
    id: &str,
) -> Result<()> {
    // The staff may put a slip right for as long as the final has not begun.
    let at = if insider.is_staff { Timestamp::EPOCH } else { Timestamp::now() };
    if !league.is_in_practice() {
        league.ensure_in_time(Some(team), at)?;
    }
    let entry = access::entry(db, league, id).await?;
    if entry.team != team.id || !entry.is_ready() || team.is_of_staff() {
        refuse!(Conflict, "Choose one of this team's own entries that has passed its check.");
    }
    team.entry = Some(entry.id);
    team.decided_version = team.versions;
    Ok(())
}

impl Leagues {
    /// The staff's own comes first. An empty one is left out, unless it has entries or holds up the final.
    pub(crate) async fn teams(&self, staff: &Staff) -> Result<Vec<Team>> {
        let mut db = self.services.store.read().await?;
        let mut teams = queries::teams(&mut db, &staff.0.league.id).await?;
        teams.retain(|team| {
            team.is_of_staff()
                || team.members > 0
                || team.versions > 0
                || team.extension_at.is_some()
        });
        let members = queries::members(&mut db, &staff.0.league.id).await?;
        views(&mut db, &staff.0, teams, members).await
    }

    pub(crate) async fn team(self: &Arc<Self>, insider: &Insider, id: &str) -> Result<Team> {
        ensure_inside(insider, id)?;
        let ratings = self.ratings(&insider.league, LeagueStage::Ladder, Freshness::Recent).await?;
        let mut db = self.services.store.read().await?;
        let row = access::team(&mut db, &insider.league, id).await?;
        let members = queries::members_of(&mut db, id).await?;
        let mut team = views(&mut db, insider, vec![row], members).await?.swap_remove(0);
        for entry in queries::entries_of(&mut db, id).await?.into_iter().filter(|it| !it.is_house())
        {
            let record = Some(ratings.record(&entry.id, &insider.league));
            team.entries.push(Entry { record, ..entry_view(&mut db, entry).await? });
        }
        Ok(team)
    }

    pub(crate) async fn entry(&self, id: &str, player: &PlayerId) -> Result<Entry> {
        let (_, entry) = self.own_entry(id, player).await?;
        entry_view(&mut self.services.store.read().await?, entry).await
    }

    pub(crate) async fn change_team(
        &self,
        insider: &Insider,
        id: &str,
        change: TeamChange,
    ) -> Result<()> {
        ensure_inside(insider, id)?;
        if !insider.is_staff && (change.extension_at.is_some() || change.disqualified.is_some()) {
            refuse!(Forbidden, "Only this league's staff can do this.");
        }
        let (mut tx, league) = self.begin(&insider.league.id).await?;
        let mut team = access::team(&mut tx, &league, id).await?;
        if team.is_of_staff() {
            refuse!(Conflict, "The staff's entries are chosen in the league's settings.");
        }
        if let Some(name) = &change.name {
            rename(&mut tx, insider, &mut team, name).await?;
        }
        if let Some(entry) = &change.entry {
            choose_entry(&mut tx, insider, &league, &mut team, entry).await?;
        }
        if let Some(at) = change.extension_at {
            settings::check_time("extension_at", at)?;
            if league.final_began_at.is_some() {
                refuse!(Conflict, "The final has begun, so it is too late for an extension.");
            }
            team.extension_at = at.map(Timestamp::from_millis);
        }
        if let Some(reason) = change.disqualified {
            team.disqualified =
                reason.map(|it| text::line("reason", &it, LONGEST_REASON)).transpose()?;
        }
        queries::save_team(&mut tx, &league.id, &team).await?;
        queries::save_league(&mut tx, &league).await?;
        self.commit(tx).await
    }
}
