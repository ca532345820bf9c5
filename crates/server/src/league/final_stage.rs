//! The final: freezing the entries at the deadline, its schedule, and its end.

use std::time::Duration;

use parlor_api::{FinalProgress, JobKind, LeagueStage, LeagueState};
use parlor_arena::mix;
use parlor_contest::final_tables;

use super::Leagues;
use super::field::Field;
use super::queries::{self, JobCount};
use super::rows::{EntryRow, JobRow, LeagueRow, fill_table, kind_bit};
use crate::problem::Result;
use crate::store::Db;
use crate::time::Timestamp;

/// An upload that came in time is stored by then, even among many.
const TIME_TO_SETTLE: Duration = Duration::from_secs(2);
/// A job that is lost is played again whole, and its logs come in one request.
const MOST_GAMES_A_JOB: usize = 12;

/// Each seed is used for one part of a match, and is the same for everyone who plays that part.
fn match_jobs(league: &LeagueRow, table: &[&EntryRow], games: u32, seed: u64) -> Vec<JobRow> {
    let seats = league.seats();
    // Everyone has each opening from each seat.
    let mut left = (games as usize).next_multiple_of(seats);
    let mut jobs = Vec::new();
    while left > 0 {
        let games = left.min(MOST_GAMES_A_JOB / seats * seats);
        let seed = mix(seed, jobs.len() as u64).cast_signed();
        jobs.push(JobRow { seed, ..JobRow::new(league, JobKind::Final, table, games) });
        left -= games;
    }
    jobs
}

/// A disqualified team plays too, so that it can be reinstated.
fn schedule(league: &LeagueRow, field: &Field) -> Vec<JobRow> {
    let teams = field.teams.iter().filter(|team| team.members > 0);
    let entries: Vec<&EntryRow> =
        teams.filter_map(|team| field.entry_of(team, LeagueStage::Final)).collect();
    let fixed = field.fixed(league);
    let seed = league.seed.cast_unsigned();
    let settings = &league.settings;
    let mut jobs = Vec::new();
    if league.is_solo() {
        for &entry in entries.iter().chain(&fixed) {
            jobs.extend(match_jobs(league, &[entry], settings.final_games_against, seed));
        }
        return jobs;
    }
    for (number, &opponent) in (1..).zip(&fixed) {
        for &entry in &entries {
            let table = fill_table(entry, &[opponent], league.seats());
            jobs.extend(match_jobs(
                league,
                &table,
                settings.final_games_against,
                mix(seed, number),
            ));
        }
    }
    for places in final_tables(entries.len(), league.seats(), seed) {
        let table: Vec<&EntryRow> = places.into_iter().map(|place| entries[place]).collect();
        jobs.extend(match_jobs(league, &table, settings.final_games, mix(seed, 0)));
    }
    jobs
}

fn count_of(kind: JobKind, jobs: &[JobCount]) -> u32 {
    jobs.iter().filter(|count| count.kind == kind_bit(kind)).map(|count| count.jobs).sum()
}

pub(super) fn progress(league: &LeagueRow, jobs: &[JobCount]) -> Option<FinalProgress> {
    let elapsed = Timestamp::now().since(league.final_began_at?);
    let left = count_of(JobKind::Final, jobs);
    let done = league.final_jobs.saturating_sub(left);
    let time_left =
        (done > 0 && left > 0).then(|| elapsed.mul_f64(f64::from(left) / f64::from(done)));
    Some(FinalProgress {
        done,
        total: league.final_jobs,
        time_left_ms: time_left.map(crate::time::millis),
    })
}

/// Returns whether the league has moved on. The caller holds its lock.
async fn take_step(db: &mut Db, league: &mut LeagueRow) -> Result<bool> {
    let jobs = queries::count_jobs(db, &league.id).await?;
    let is_due = queries::due_at(db, &league.id)
        .await?
        .is_some_and(|at| at + TIME_TO_SETTLE < Timestamp::now());
    match league.state {
        // An entry that came in time counts, however long its check has to wait.
        LeagueState::Open if is_due && count_of(JobKind::Check, &jobs) == 0 => {
            queries::freeze_entries(db, &league.id).await?;
            queries::delete_jobs_of_kind(db, &league.id, JobKind::Ladder).await?;
            let jobs = schedule(league, &Field::read(db, league).await?);
            queries::insert_jobs(db, &jobs).await?;
            league.state = LeagueState::Final;
            league.final_jobs = jobs.len() as u32;
            league.final_began_at = Some(Timestamp::now());
        }
        LeagueState::Final if count_of(JobKind::Final, &jobs) == 0 => {
            league.state = LeagueState::Finished
        }
        _ => return Ok(false),
    }
    queries::save_league(db, league).await?;
    Ok(true)
}

impl Leagues {
    pub(super) async fn begin_and_end_finals(&self) -> Result<()> {
        let due_before = Timestamp::now() - TIME_TO_SETTLE;
        let due = queries::leagues_with_a_step(&mut self.services.store.read().await?, due_before)
            .await?;
        for id in due {
            let (mut tx, mut league) = self.begin(&id).await?;
            if take_step(&mut tx, &mut league).await? {
                self.commit(tx).await?;
            }
        }
        Ok(())
    }
}
