//! Runners' tokens, who is at work, and the jobs that none could do.

use std::time::Duration;

use parlor_api::{JobKind, LeagueRunner, NewRunner, StuckJob};

use super::languages::Languages;
use super::queries::{self, JobCount, RunnerRow};
use super::rows::{JobRow, LeagueRow, MOST_STORED_GAMES};
use super::{Leagues, Staff, games, uploads};
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::time::Timestamp;
use crate::{ids, text};

const MOST_TOKENS: usize = 100;
const LONGEST_NAME: usize = 40;
/// A runner that is alive asks for work more often than this.
const LONGEST_SILENCE: Duration = Duration::from_secs(45);
const BETWEEN_NOTES: Duration = Duration::from_secs(10);

/// The holder of a runner's token.
pub(crate) struct Runner(pub(super) RunnerRow);

impl RunnerRow {
    fn is_at_work(&self) -> bool {
        self.seen_at.is_some_and(|at| Timestamp::now().since(at) < LONGEST_SILENCE)
    }

    fn view(self, token: Option<String>) -> LeagueRunner {
        LeagueRunner {
            at_work: self.is_at_work(),
            id: self.id,
            name: self.name,
            local: self.league.is_none(),
            seen_at: self.seen_at.map(Timestamp::millis),
            languages: Languages(self.languages).list(),
            token,
        }
    }
}

async fn runners_of(db: &mut Db, league: &LeagueRow) -> Result<Vec<RunnerRow>> {
    Ok(queries::runners(db, &league.id, Timestamp::now() - LONGEST_SILENCE).await?)
}

pub(super) async fn ensure_one_is_at_work(
    db: &mut Db,
    league: &LeagueRow,
    needs: Languages,
) -> Result<()> {
    let can_do_it =
        |runner: &RunnerRow| runner.is_at_work() && Languages(runner.languages).covers(needs);
    if !runners_of(db, league).await?.iter().any(can_do_it) {
        refuse!(Conflict, "No runner that could play this is at work just now.");
    }
    Ok(())
}

impl Leagues {
    pub(crate) async fn authenticate_runner(&self, token: &str) -> Result<Runner> {
        let found =
            queries::runner_by_token(&mut self.services.store.read().await?, &ids::hash(token))
                .await?;
        let Some(runner) = found else {
            refuse!(
                Unauthorized,
                "This is no runner's token, or it has been revoked. A league's staff can make one."
            );
        };
        Ok(Runner(runner))
    }

    /// Machines that share a token may differ, so what any has lately had counts.
    pub(super) async fn note_runner(
        &self,
        Runner(runner): &Runner,
        languages: Languages,
    ) -> Result<()> {
        let known = Languages(if runner.is_at_work() { runner.languages } else { 0 });
        let is_recent = runner.seen_at.is_some_and(|at| Timestamp::now().since(at) < BETWEEN_NOTES);
        if !is_recent || !known.covers(languages) {
            let all = known | languages;
            queries::note_runner(&mut self.services.store.write().await?, &runner.id, all).await?;
        }
        Ok(())
    }

    pub(crate) async fn runners(&self, staff: &Staff) -> Result<Vec<LeagueRunner>> {
        let runners = runners_of(&mut self.services.store.read().await?, &staff.0.league).await?;
        Ok(runners.into_iter().map(|runner| runner.view(None)).collect())
    }

    pub(crate) async fn new_runner(&self, staff: &Staff, wish: NewRunner) -> Result<LeagueRunner> {
        let name = text::line("name", &wish.name, LONGEST_NAME)?;
        let (mut tx, league) = self.begin(&staff.0.league.id).await?;
        if runners_of(&mut tx, &league).await?.len() >= MOST_TOKENS {
            refuse!(
                Conflict,
                "A league may have {MOST_TOKENS} runners' tokens. Any number of machines can share one."
            );
        }
        let runner =
            RunnerRow { id: ids::id(), league: Some(league.id), name, languages: 0, seen_at: None };
        let token = ids::secret::<16>();
        queries::insert_runner(&mut tx, &runner, &ids::hash(&token)).await?;
        self.commit(tx).await?;
        Ok(runner.view(Some(token)))
    }

    /// Its leases run out, and others take its jobs.
    pub(crate) async fn revoke_runner(&self, staff: &Staff, id: &str) -> Result<()> {
        Ok(queries::delete_runner(
            &mut self.services.store.write().await?,
            Some(&staff.0.league.id),
            id,
        )
        .await?)
    }

    pub(super) async fn what_is_missing(
        &self,
        db: &mut Db,
        league: &LeagueRow,
        jobs: &[JobCount],
    ) -> Result<Vec<String>> {
        let mut runners = runners_of(db, league).await?;
        runners.retain(RunnerRow::is_at_work);
        let have = Languages::union(runners.iter().map(|runner| Languages(runner.languages)));
        let needed = Languages::union(jobs.iter().map(|count| Languages(count.languages)));
        let lacking = needed.without(have).names();
        let stuck: u32 = jobs.iter().filter(|count| count.is_stuck).map(|count| count.jobs).sum();

        let mut missing = Vec::new();
        if let Some(problem) = self.local_problem.lock().as_ref().filter(|_| runners.is_empty()) {
            missing.push(format!("No runner is at work, so nothing is built or played. {problem} The staff can lend a machine with `parlor runner`."));
        }
        if !runners.is_empty() && !lacking.is_empty() {
            missing.push(format!("No runner has {}, so those entries wait.", lacking.join(" or ")));
        }
        if stuck > 0 {
            missing.push(format!(
                "{} kept failing, and must be tried again or dropped by the staff.",
                text::count(stuck as usize, "job")
            ));
        }
        if league.stored_games >= MOST_STORED_GAMES {
            missing.push(format!("The ladder has stopped, since a league keeps {MOST_STORED_GAMES} games. The final is not affected."));
        }
        Ok(missing)
    }

    pub(crate) async fn stuck_jobs(&self, staff: &Staff) -> Result<Vec<StuckJob>> {
        let mut db = self.services.store.read().await?;
        let jobs = queries::stuck_jobs(&mut db, &staff.0.league.id).await?;
        let names =
            games::names(&mut db, &staff.0, jobs.iter().flat_map(|job| &job.entries).collect())
                .await?;
        let view = |job: JobRow| StuckJob {
            entries: names.of(&job.entries),
            id: job.id,
            kind: job.kind,
            problem: job.problem,
        };
        Ok(jobs.into_iter().map(view).collect())
    }

    pub(crate) async fn retry_job(&self, staff: &Staff, id: &str) -> Result<()> {
        let (mut tx, league) = self.begin(&staff.0.league.id).await?;
        queries::stuck_job(&mut tx, &league.id, id)
            .await?
            .ok_or_else(|| Problem::not_found("stuck job"))?;
        queries::retry_job(&mut tx, id).await?;
        self.commit(tx).await
    }

    /// Its games count for nobody. An entry that could not be checked has failed.
    pub(crate) async fn drop_job(&self, staff: &Staff, id: &str) -> Result<()> {
        let (mut tx, league) = self.begin(&staff.0.league.id).await?;
        let Some(job) = queries::stuck_job(&mut tx, &league.id, id).await? else { return Ok(()) };
        queries::delete_job(&mut tx, id).await?;
        if let (JobKind::Check, [entry]) = (job.kind, &job.entries[..]) {
            uploads::fail(&mut tx, entry, &format!("no runner could check it: {}", job.problem))
                .await?;
        }
        self.commit(tx).await
    }
}
