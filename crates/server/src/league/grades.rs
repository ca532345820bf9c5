//! The grades CSV: a row for each student.

use std::collections::HashMap;
use std::sync::Arc;

use parlor_api::{EntryRecord, LeagueMember, LeagueStanding, LeagueState};
use parlor_arena::Grades;

use super::field::Field;
use super::fits::Freshness;
use super::rows::{EntryRow, TeamRow};
use super::standings::deciding_stage;
use super::{Leagues, Staff, queries, teams};
use crate::problem::{Problem, Result};
use crate::store::Db;

const LAST_COLUMNS: [&str; 6] =
    ["team", "version", "account", "account_id", "email", "house_version"];

/// What all of a team's members are marked by.
struct Mark<'a> {
    rank: u32,
    team: &'a TeamRow,
    entry: Option<&'a EntryRow>,
    status: String,
    record: EntryRecord,
}

async fn status(db: &mut Db, team: &TeamRow, line: Option<&LeagueStanding>) -> Result<String> {
    Ok(match (&team.disqualified, line) {
        (Some(reason), _) if reason.is_empty() => "disqualified".into(),
        (Some(reason), _) => format!("disqualified: {reason}"),
        (_, Some(line)) if line.record.games == 0 => "played no game".into(),
        (_, Some(line)) if line.record.forfeits == line.record.games => {
            "forfeited every game".into()
        }
        (_, Some(_)) => "ok".into(),
        (_, None) => why_no_entry(db, team).await?,
    })
}

async fn why_no_entry(db: &mut Db, team: &TeamRow) -> Result<String> {
    let entries = queries::entries_of(db, &team.id).await?;
    let Some(latest) = entries.first() else { return Ok("handed in nothing".into()) };
    let log = queries::log_of(db, &latest.id).await?;
    Ok(match log.lines().next() {
        _ if latest.is_ready() => "had no good entry by the deadline".into(),
        Some(summary) => summary.to_owned(),
        None => "waits for its check".into(),
    })
}

fn cells(mark: &Mark, member: &LeagueMember) -> Vec<String> {
    let EntryRecord { games, wins, draws, losses, forfeits, score, .. } = mark.record;
    let mut cells = vec![mark.rank.to_string()];
    cells.extend([&member.name, &member.student_id, &mark.status].map(|text| Grades::text(text)));
    cells.extend([games, wins, draws, losses, forfeits].map(|count| count.to_string()));
    cells.push(Grades::share(score));
    let estimate = mark.record.rating.zip(mark.record.margin);
    let figure =
        |side: f64| estimate.map(|(rating, margin)| format!("{:.1}", rating + side * margin));
    cells.extend([0.0, -1.0, 1.0].map(|side| figure(side).unwrap_or_default()));
    cells.extend(
        mark.record.against.iter().map(|score| score.map(Grades::share).unwrap_or_default()),
    );
    cells.push(mark.entry.map(|entry| entry.sha256.clone()).unwrap_or_default());
    cells.push(Grades::text(&mark.team.name));
    cells.push(mark.entry.map(|entry| entry.version.to_string()).unwrap_or_default());
    let account = member.account.as_ref();
    let last = [
        account.map(|it| it.name.as_str()),
        account.map(|it| it.id.as_str()),
        member.email.as_deref(),
    ];
    cells.extend(last.map(|text| Grades::text(text.unwrap_or_default())));
    cells
}

impl Leagues {
    /// With a name for the file that says whether the marks are final.
    pub(crate) async fn grades(
        self: &Arc<Self>,
        Staff(staff): &Staff,
    ) -> Result<(&'static str, Vec<u8>)> {
        let league = &staff.league;
        let stage = deciding_stage(league);
        let ratings = self.ratings(league, stage, Freshness::Exact).await?;
        let mut db = self.services.store.read_for_export().await?;
        let field = Field::read(&mut db, league).await?;
        let members = queries::members(&mut db, &league.id).await?;
        let members = teams::members_by_team(&mut db, staff, members).await?;
        let standings = field.standings(staff, stage, &ratings);
        let lines: HashMap<&String, &LeagueStanding> =
            standings.iter().map(|line| (&line.team, line)).collect();

        let mut marks = Vec::new();
        for team in field.teams.iter().filter(|team| team.members > 0) {
            let line = lines.get(&team.id).copied();
            marks.push(Mark {
                // All who could not play share the last.
                rank: line.map_or(standings.len() as u32 + 1, |line| line.rank),
                team,
                entry: field.entry_of(team, stage),
                status: status(&mut db, team, line).await?,
                record: ratings.record(line.map_or("", |line| &line.entry), league),
            });
        }
        marks.sort_by_key(|mark| mark.rank);

        let against: Vec<String> =
            field.fixed(league).iter().map(|entry| entry.name_as_opponent()).collect();
        let versions = queries::house_versions(&mut db, &league.id, stage).await?;
        let house_version = versions.iter().map(u32::to_string).collect::<Vec<_>>().join(" and ");
        let mut grades = Grades::new(&against, &LAST_COLUMNS).map_err(Problem::internal)?;
        for mark in &marks {
            for member in members.get(&mark.team.id).into_iter().flatten() {
                let mut cells = cells(mark, member);
                cells.push(house_version.clone());
                grades.add(&cells).map_err(Problem::internal)?;
            }
        }
        let name = if league.state == LeagueState::Finished {
            "grades.csv"
        } else {
            "provisional-grades.csv"
        };
        Ok((name, grades.finish().map_err(Problem::internal)?))
    }
}
