//! Making a league, changing it, and choosing its staff.

use std::ops::RangeInclusive;

use parlor_api::{EntryState, JobKind, LeagueChange, LeagueSettings, LeagueState, PlayerId, Role};
use parlor_engine::Level;
use parlor_rules::Rules;

use super::rows::{EntryRow, LeagueRow};
use super::{Leagues, Staff, access, queries, team_rows};
use crate::accounts::{Caller, queries as accounts};
use crate::problem::{Result, refuse};
use crate::store::Db;
use crate::time::Timestamp;
use crate::{ids, text};

const LONGEST_TITLE: usize = 80;
const MOST_FIXED_OPPONENTS: usize = 8;
const MOST_STAFF: usize = 100;
/// In 2001. An earlier time was meant in seconds.
const EARLIEST_TIME: i64 = 1_000_000_000_000;
/// In 2286. A later time was meant in microseconds.
const LATEST_TIME: i64 = 10_000_000_000_000;

pub(super) fn check_time(name: &str, at: Option<i64>) -> Result<()> {
    if at.is_some_and(|at| !(EARLIEST_TIME..LATEST_TIME).contains(&at)) {
        refuse!(Invalid, "{name} must be in milliseconds since 1970, and from 2001 to 2286.");
    }
    Ok(())
}

fn check(league: &LeagueRow) -> Result<()> {
    let settings = &league.settings;
    let seats = league.ruleset.seats();
    let ranges: [(&str, u64, RangeInclusive<u64>); 9] = [
        ("move_time_ms", settings.move_time_ms, 1..=60_000),
        ("memory_mib", settings.memory_mib.into(), 16..=16_384),
        ("seats", league.seats() as u64, u64::from(*seats.start())..=u64::from(*seats.end())),
        ("submissions_a_day", settings.submissions_a_day.into(), 1..=500),
        ("challenges_a_day", settings.challenges_a_day.into(), 0..=500),
        ("team_size", settings.team_size.into(), 1..=20),
        ("ladder_games", settings.ladder_games.into(), 2..=10_000),
        ("final_games", settings.final_games.into(), 1..=100),
        ("final_games_against", settings.final_games_against.into(), 1..=1_000),
    ];
    if let Some((name, _, range)) = ranges.iter().find(|(_, value, range)| !range.contains(value)) {
        refuse!(Invalid, "{name} must be from {} to {}.", range.start(), range.end());
    }
    check_time("deadline_at", settings.deadline_at)
}

/// What the final was played under must stay as it was.
fn bears_on_the_final(old: &LeagueSettings, new: &LeagueSettings) -> bool {
    let LeagueSettings {
        submissions_a_day,
        challenges_a_day,
        show_names,
        practice,
        ladder_games,
        ..
    } = *old;
    let title = old.title.clone();
    *old != LeagueSettings {
        title,
        submissions_a_day,
        challenges_a_day,
        show_names,
        practice,
        ladder_games,
        ..new.clone()
    }
}

async fn apply(db: &mut Db, league: &mut LeagueRow, mut change: LeagueChange) -> Result<()> {
    if let Some(against) = &change.against {
        change.against = Some(fixed_opponents(db, league, against).await?);
    }
    let old = league.clone();
    league.settings = league.settings.clone().with(change);
    league.settings.title = text::line("title", &league.settings.title, LONGEST_TITLE)?;
    league.settings.seats = Some(league.seats() as u8);
    check(league)?;
    if league.state != LeagueState::Open && bears_on_the_final(&old.settings, &league.settings) {
        refuse!(
            Conflict,
            "The final has begun, so only the title, the quotas, the ladder's games, names and practice can change."
        );
    }
    if league.seats() != old.seats() && league.stored_games > 0 {
        refuse!(Conflict, "Games have been played, so the number of seats cannot change.");
    }
    if league.seats() != old.seats() {
        queries::delete_jobs_of_kind(db, &league.id, JobKind::Challenge).await?;
    }
    if league.seats() != old.seats() || !league.has_ladder() {
        queries::delete_jobs_of_kind(db, &league.id, JobKind::Ladder).await?;
    }
    Ok(queries::save_league(db, league).await?)
}

/// The ids of their entries. A house level is given one the first time that it is named.
async fn fixed_opponents(
    db: &mut Db,
    league: &LeagueRow,
    wanted: &[String],
) -> Result<Vec<String>> {
    if wanted.len() > MOST_FIXED_OPPONENTS {
        refuse!(Invalid, "A league may have {MOST_FIXED_OPPONENTS} fixed opponents.");
    }
    let mut ids = Vec::new();
    for name in wanted {
        let id = match name.strip_prefix("house:").and_then(|level| level.parse().ok()) {
            Some(level) => house_entry(db, league, level).await?,
            None => staff_entry(db, league, name).await?,
        };
        if !ids.contains(&id) {
            ids.push(id);
        }
    }
    Ok(ids)
}

async fn staff_entry(db: &mut Db, league: &LeagueRow, id: &str) -> Result<String> {
    let team = queries::staff_team(db, &league.id).await?;
    let entries = queries::entries_of(db, &team.id).await?;
    if !entries.iter().any(|entry| entry.id == id && entry.is_ready()) {
        refuse!(
            Invalid,
            "against: write house:random, house:easy, house:medium or house:hard, or the id of one of the staff's entries that is ready."
        );
    }
    Ok(id.to_owned())
}

async fn house_entry(db: &mut Db, league: &LeagueRow, level: Level) -> Result<String> {
    let file_name = format!("house:{level}");
    let team = queries::staff_team(db, &league.id).await?;
    let entries = queries::entries_of(db, &team.id).await?;
    if let Some(known) =
        entries.into_iter().find(|entry| entry.is_house() && entry.file_name == file_name)
    {
        return Ok(known.id);
    }
    let entry = EntryRow {
        id: ids::id(),
        league: league.id.clone(),
        team: team.id.clone(),
        version: 0,
        file_name,
        sha256: String::new(),
        size: 0,
        language: None,
        needs_python_module: false,
        state: EntryState::Ready,
        takes_openings: true,
        submitter: None,
        submitted_at: Timestamp::now(),
    };
    queries::insert_entry(db, &entry, "", &[]).await?;
    Ok(entry.id)
}

impl Leagues {
    pub(crate) async fn create(
        &self,
        organiser: &PlayerId,
        ruleset: Rules,
        change: LeagueChange,
    ) -> Result<LeagueRow> {
        let mut league = LeagueRow {
            id: ids::id(),
            code: ids::code(),
            ruleset,
            settings: LeagueSettings::default(),
            state: LeagueState::Open,
            seed: rand::random(),
            revision: 0,
            stored_games: 0,
            final_jobs: 0,
            final_began_at: None,
        };
        let mut tx = self.services.store.begin().await?;
        while !queries::insert_league(&mut tx, &league).await? {
            league.code = ids::code();
        }
        queries::insert_staff(&mut tx, &league.id, organiser).await?;
        team_rows::insert_team(&mut tx, &league, "Staff").await?;
        apply(&mut tx, &mut league, change).await?;
        self.commit(tx).await?;
        Ok(league)
    }

    pub(crate) async fn change(&self, staff: &Staff, change: LeagueChange) -> Result<()> {
        let (mut tx, mut league) = self.begin(&staff.0.league.id).await?;
        apply(&mut tx, &mut league, change).await?;
        self.commit(tx).await
    }

    /// An administrator may do it for a league whose staff are all gone or banned.
    pub(crate) async fn add_staff(
        &self,
        league: &LeagueRow,
        caller: &Caller,
        id: &PlayerId,
    ) -> Result<()> {
        let (mut tx, league) = self.begin(&league.id).await?;
        let staff: Vec<PlayerId> =
            queries::staff(&mut tx, &league.id).await?.into_iter().map(|it| it.id).collect();
        let is_deserted =
            accounts::managed_players(&mut tx, &staff).await?.iter().all(|it| it.ban.is_some());
        if !(staff.contains(caller.id()) || is_deserted && caller.role == Some(Role::Admin)) {
            refuse!(Forbidden, "Only this league's staff can do this.");
        }
        if accounts::living_player(&mut tx, id).await?.is_none_or(|player| player.email.is_none()) {
            refuse!(NotFound, "There is no such account.");
        }
        if staff.len() >= MOST_STAFF {
            refuse!(Conflict, "A league may have {MOST_STAFF} staff.");
        }
        queries::insert_staff(&mut tx, &league.id, id).await?;
        // An assistant who joined only to be picked should have no row among the marks.
        if let Some(member) = queries::member_who_is(&mut tx, &league.id, id).await?
            && access::team(&mut tx, &league, &member.team).await?.versions == 0
        {
            team_rows::delete_member(&mut tx, &league, &member).await?;
        }
        self.commit(tx).await
    }

    pub(crate) async fn remove_staff(&self, staff: &Staff, id: &PlayerId) -> Result<()> {
        let (mut tx, league) = self.begin(&staff.0.league.id).await?;
        queries::delete_staff(&mut tx, &league.id, id).await?;
        if queries::staff(&mut tx, &league.id).await?.is_empty() {
            refuse!(Conflict, "A league needs someone to run it. Add another to its staff first.");
        }
        self.commit(tx).await
    }
}
