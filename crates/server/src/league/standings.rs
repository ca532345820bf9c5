//! A league as its members and staff see it.

use std::sync::Arc;

use parlor_api::{
    JobKind, League, LeagueSettings, LeagueStage, LeagueStanding, LeagueState, LeagueSummary,
    PlayerId,
};

use super::field::Field;
use super::fits::Freshness;
use super::queries::JobCount;
use super::ratings::Ratings;
use super::rows::{EntryRow, LeagueRow, kind_bit};
use super::{Insider, Leagues, final_stage, queries};
use crate::problem::Result;
use crate::store::Db;
use crate::time::Timestamp;

/// Ratings closer than this are equal, since the fit stops short of the last digits.
const PRECISION: f64 = 0.001;

impl Field {
    /// Best first.
    pub(super) fn standings(
        &self,
        insider: &Insider,
        stage: LeagueStage,
        ratings: &Ratings,
    ) -> Vec<LeagueStanding> {
        let line = |(team, entry)| standing(insider.name_of(team), entry, &insider.league, ratings);
        let mut lines: Vec<LeagueStanding> = self.competitors(stage).map(line).collect();
        let key = |line: &LeagueStanding| {
            line.record.rating.map(|rating| (rating / PRECISION).round() as i64)
        };
        lines.sort_by_key(|line| std::cmp::Reverse(key(line)));
        for place in 0..lines.len() {
            let equal = lines[..place].last().filter(|above| key(above) == key(&lines[place]));
            lines[place].rank = equal.map_or(place as u32 + 1, |above| above.rank);
        }
        lines
    }
}

fn standing(
    name: String,
    entry: &EntryRow,
    league: &LeagueRow,
    ratings: &Ratings,
) -> LeagueStanding {
    let record = ratings.record(&entry.id, league);
    LeagueStanding {
        rank: 0,
        name,
        team: entry.team.clone(),
        entry: entry.id.clone(),
        version: entry.version,
        record,
    }
}

/// The one whose standings are the league's.
pub(super) fn deciding_stage(league: &LeagueRow) -> LeagueStage {
    if league.state == LeagueState::Open { LeagueStage::Ladder } else { LeagueStage::Final }
}

async fn summary(
    db: &mut Db,
    league: LeagueRow,
    caller: Option<&PlayerId>,
) -> Result<LeagueSummary> {
    let insider = match caller {
        Some(caller) => Insider::find(db, league.clone(), caller).await?,
        None => None,
    };
    Ok(LeagueSummary {
        ruleset: league.ruleset.ruleset(),
        script: league.ruleset.script_ref(),
        id: league.id,
        code: league.code.replace('-', " "),
        title: league.settings.title,
        state: league.state,
        deadline_at: league.settings.deadline_at,
        team_size: league.settings.team_size,
        member: insider.as_ref().is_some_and(|it| it.member.is_some()),
        staff: insider.is_some_and(|it| it.is_staff),
    })
}

impl Leagues {
    pub(crate) async fn summary(
        &self,
        league: LeagueRow,
        caller: Option<&PlayerId>,
    ) -> Result<LeagueSummary> {
        summary(&mut self.services.store.read().await?, league, caller).await
    }

    /// Newest first.
    pub(crate) async fn own(&self, player: &PlayerId) -> Result<Vec<LeagueSummary>> {
        let mut db = self.services.store.read().await?;
        let mut own = Vec::new();
        for league in queries::leagues_of(&mut db, player).await? {
            own.push(summary(&mut db, league, Some(player)).await?);
        }
        own.retain(|league| league.member || league.staff);
        Ok(own)
    }

    /// With the ladder's standings if `wants_ladder`, even after the deadline.
    pub(crate) async fn view(
        self: &Arc<Self>,
        insider: &Insider,
        wants_ladder: bool,
    ) -> Result<League> {
        let league = &insider.league;
        let stage = if wants_ladder { LeagueStage::Ladder } else { deciding_stage(league) };
        let ratings = self.ratings(league, stage, Freshness::Recent).await?;
        let mut db = self.services.store.read().await?;
        let field = Field::read(&mut db, league).await?;
        let jobs = queries::count_jobs(&mut db, &league.id).await?;
        let fixed = field.fixed(league);
        let as_given = |entry: &&EntryRow| {
            if entry.is_house() { entry.file_name.clone() } else { entry.id.clone() }
        };
        // A game against a person may stand open for long, and changes no standing.
        let is_work = |count: &&JobCount| count.kind != kind_bit(JobKind::Visit);
        Ok(League {
            ruleset: league.ruleset.ruleset(),
            script: league.ruleset.script_ref(),
            id: league.id.clone(),
            code: league.code.replace('-', " "),
            state: league.state,
            settings: LeagueSettings {
                against: fixed.iter().map(as_given).collect(),
                ..league.settings.clone()
            },
            now: Timestamp::now().millis(),
            staff: queries::staff(&mut db, &league.id).await?,
            you_are_staff: insider.is_staff,
            team: insider.member.as_ref().map(|member| member.team.clone()),
            standings: field.standings(insider, stage, &ratings),
            opponents: fixed
                .iter()
                .map(|it| standing(it.name_as_opponent(), it, league, &ratings))
                .collect(),
            games: ratings.games,
            house_versions: queries::house_versions(&mut db, &league.id, stage).await?,
            jobs: jobs.iter().filter(is_work).map(|count| count.jobs).sum(),
            final_progress: final_stage::progress(league, &jobs),
            missing: self.what_is_missing(&mut db, league, &jobs).await?,
        })
    }
}
