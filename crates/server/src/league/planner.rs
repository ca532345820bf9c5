//! Giving a ladder its next jobs, when a runner has none.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use parlor_api::{JobKind, LeagueStage};
use parlor_contest::{Contender, Ladder};

use super::Leagues;
use super::field::Field;
use super::fits::Freshness;
use super::languages::Languages;
use super::queries::{self, Capacity, Score};
use super::ratings::{Ratings, results_a_game};
use super::rows::{EntryRow, JobRow, LeagueRow, MOST_STORED_GAMES, fill_table};
use crate::problem::Result;
use crate::time::Timestamp;

/// Each batch costs a fit, but is paired without the results of its own jobs.
const LARGEST_BATCH: usize = 64;
const ENTRIES_FOR_EACH_JOB_OF_A_BATCH: usize = 8;
/// One in this many of an entry's games is against the fixed opponents, beginning with its first.
const SHARE_OF_FIXED_OPPONENTS: u32 = 4;
const SOLO_GAMES_A_JOB: usize = 4;
/// That of an entry with no game.
const FIRST_RATING: f64 = 1500.0;
const FIRST_MARGIN: f64 = 700.0;
/// An entry that is in this many stuck jobs is the likely cause, and waits for the staff.
const MOST_STUCK_JOBS: u32 = 3;
/// By then the runner that a job was planned for has gone.
const LONGEST_WAIT: Duration = Duration::from_mins(2);
/// A pardon changes no league, so a settled ladder is looked at this often all the same.
const LONGEST_REST: Duration = Duration::from_secs(30);

/// The revision at which each ladder had nothing for runners of some languages, and when.
#[derive(Default)]
pub(super) struct IdleLadders(Mutex<HashMap<(String, Languages), (i64, Instant)>>);

impl IdleLadders {
    fn has(&self, league: &LeagueRow, languages: Languages) -> bool {
        let mut ladders = self.0.lock();
        ladders.retain(|_, (_, since)| since.elapsed() < LONGEST_REST);
        ladders
            .get(&(league.id.clone(), languages))
            .is_some_and(|&(revision, _)| revision == league.revision)
    }

    fn add(&self, league: &LeagueRow, languages: Languages) {
        self.0.lock().insert((league.id.clone(), languages), (league.revision, Instant::now()));
    }
}

struct Planner<'a> {
    league: &'a LeagueRow,
    ratings: &'a Ratings,
    /// The games that each entry has been given and that the ratings do not have yet.
    planned: &'a mut HashMap<String, u32>,
}

impl Planner<'_> {
    fn games_of(&self, score: &Score) -> u32 {
        score.results() / results_a_game(self.league)
    }

    fn contender(&self, entry: &EntryRow, fixed: &[&EntryRow], in_play: u32) -> Contender {
        let tally = self.ratings.tally(&entry.id);
        let games = tally.map_or(0, |tally| self.games_of(&tally.all));
        let expected = games + self.planned.get(&entry.id).unwrap_or(&0);
        let (rating, margin) = match tally.and_then(|tally| tally.estimate) {
            Some(estimate) if !self.league.is_solo() => estimate,
            // It has no estimate if it has only met opponents that did not turn up either.
            _ => (FIRST_RATING, FIRST_MARGIN / f64::from(games + 1).sqrt()),
        };
        let mut contender = Contender::new(
            rating,
            margin * (f64::from(games + 1) / f64::from(expected + 1)).sqrt(),
        );
        contender.seconds_a_game =
            tally.map(|tally| tally.all.seconds / f64::from(tally.all.results().max(1)));
        // The staff may add a fixed opponent when all have had their games.
        let owes_a_game = self.fixed_opponent(entry, fixed).is_some_and(|(_, is_due)| is_due);
        contender.is_settled = expected >= self.league.settings.ladder_games && !owes_a_game;
        contender.in_play = in_play;
        contender
    }

    /// The fixed opponent that the entry has met least, and whether its turn has come.
    fn fixed_opponent<'e>(
        &self,
        entry: &EntryRow,
        fixed: &[&'e EntryRow],
    ) -> Option<(&'e EntryRow, bool)> {
        let tally = self.ratings.tally(&entry.id);
        let met = |other: &EntryRow| {
            tally.and_then(|it| it.against.get(&other.id)).map_or(0, |it| self.games_of(it))
        };
        let least_met = *fixed.iter().min_by_key(|other| met(other))?;
        let games = tally.map_or(0, |tally| self.games_of(&tally.all));
        let is_unseen = self.planned.contains_key(&entry.id);
        Some((
            least_met,
            !is_unseen && met(least_met) * fixed.len() as u32 * SHARE_OF_FIXED_OPPONENTS <= games,
        ))
    }

    fn jobs(
        &mut self,
        entries: &[&EntryRow],
        fixed: &[&EntryRow],
        in_play: &HashMap<&str, u32>,
    ) -> Vec<JobRow> {
        let contender = |entry: &&EntryRow| {
            self.contender(entry, fixed, in_play.get(entry.id.as_str()).copied().unwrap_or(0))
        };
        let mut ladder = Ladder::new(entries.iter().map(contender).collect());
        let batch = (entries.len() / ENTRIES_FOR_EACH_JOB_OF_A_BATCH).clamp(1, LARGEST_BATCH);
        let seats = self.league.seats();
        let mut jobs = Vec::new();
        while jobs.len() < batch
            && let Some(first) = ladder.next_in_need()
        {
            let entry = entries[first];
            let fixed_opponent = self.fixed_opponent(entry, fixed);
            let mut others: Vec<&EntryRow> = Vec::new();
            if fixed_opponent.is_none_or(|(_, is_due)| !is_due) {
                others = ladder
                    .opponents_of(first, seats - 1, &mut rand::rng())
                    .into_iter()
                    .map(|it| entries[it])
                    .collect();
            }
            // With no other team at all, or to fill a table.
            let needs_one = fixed_opponent.is_some_and(|(_, is_due)| is_due)
                || entries.len() == 1
                || !others.is_empty();
            others.extend(fixed_opponent.filter(|_| needs_one).map(|(opponent, _)| opponent));
            let table = fill_table(entry, &others, seats);
            if table.len() < seats {
                continue;
            }
            let games = if self.league.is_solo() { SOLO_GAMES_A_JOB } else { seats };
            for entry in &table {
                *self.planned.entry(entry.id.clone()).or_default() += games as u32;
            }
            jobs.push(JobRow::new(self.league, JobKind::Ladder, &table, games));
        }
        jobs
    }
}

/// In how many of these jobs each entry is.
fn count_by_entry<'a>(jobs: impl Iterator<Item = &'a JobRow>) -> HashMap<&'a str, u32> {
    let mut counts = HashMap::new();
    for job in jobs {
        for entry in job.entries.iter().collect::<HashSet<_>>() {
            *counts.entry(entry.as_str()).or_default() += 1;
        }
    }
    counts
}

impl Leagues {
    /// Gives each ladder that wants any a few jobs that this runner could take. False if none did.
    pub(super) async fn plan_ladders(self: &Arc<Self>, capacity: &Capacity<'_>) -> Result<bool> {
        let leagues =
            queries::leagues_with_a_ladder(&mut self.services.store.read().await?, capacity.league)
                .await?;
        let mut has_planned = false;
        for league in leagues.iter().filter(|it| it.stored_games < MOST_STORED_GAMES) {
            if !self.idle_ladders.has(league, capacity.languages) {
                has_planned |= self.plan_ladder(league, capacity.languages).await?;
            }
        }
        Ok(has_planned)
    }

    async fn plan_ladder(self: &Arc<Self>, seen: &LeagueRow, languages: Languages) -> Result<bool> {
        let ratings = self.ratings(seen, LeagueStage::Ladder, Freshness::Recent).await?;
        let mut db = self.services.store.read().await?;
        let field = Field::read(&mut db, seen).await?;
        let suspended = queries::suspended_entries(&mut db, &seen.id).await?;
        drop(db);

        let mut tx = self.services.store.begin().await?;
        let league = queries::hold_league(&mut tx, &seen.id).await?;
        if !league.has_ladder() {
            return Ok(false);
        }
        queries::delete_unwanted_jobs(&mut tx, &league.id, Timestamp::now() - LONGEST_WAIT).await?;
        let earlier = queries::jobs_of_kind(&mut tx, &league.id, JobKind::Ladder).await?;
        let in_play = count_by_entry(earlier.iter().filter(|job| !job.is_stuck));
        let stuck = count_by_entry(earlier.iter().filter(|job| job.is_stuck));
        let can_play = |entry: &&EntryRow| {
            let is_stuck =
                stuck.get(entry.id.as_str()).is_some_and(|&jobs| jobs >= MOST_STUCK_JOBS);
            languages.covers(entry.needs()) && !is_stuck && !suspended.contains(&entry.id)
        };
        let mut entries: Vec<&EntryRow> = field
            .competitors(LeagueStage::Ladder)
            .map(|(_, entry)| entry)
            .filter(can_play)
            .collect();
        let mut fixed: Vec<&EntryRow> = field.fixed(&league).into_iter().filter(can_play).collect();
        if league.is_solo() {
            entries.append(&mut fixed);
        }
        let jobs =
            Planner { league: &league, ratings: &ratings, planned: &mut ratings.planned.lock() }
                .jobs(&entries, &fixed, &in_play);

        queries::insert_jobs(&mut tx, &jobs).await?;
        tx.commit().await?;
        match jobs.len() {
            // Older ratings may hide a game that is wanted.
            0 if ratings.planned.lock().is_empty() || !in_play.is_empty() => {
                self.idle_ladders.add(seen, languages)
            }
            0 | 1 => {}
            _ => self.may_have_work.notify_waiters(),
        }
        Ok(!jobs.is_empty())
    }
}
