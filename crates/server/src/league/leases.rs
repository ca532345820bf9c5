//! Leasing jobs to runners. One that dies or fails costs its job a retry, and nobody a game.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use parlor_api::{ErrorCode, Job, JobEntry, JobKind, LeaseWish};
use rand::seq::SliceRandom;
use tokio::time::{Instant, sleep};

use super::languages::Languages;
use super::queries::{self, Capacity};
use super::rows::{EntryRow, JobRow, LeagueRow, kind_bit};
use super::{Leagues, Runner, access, exhibitions};
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::time::{self, Timestamp};
use crate::{ids, text};

/// Short, so that a dead runner's job is soon another's.
const LIFE: Duration = Duration::from_secs(10);
const MOST_ATTEMPTS: u32 = 5;
/// Less than a proxy waits.
const LONGEST_POLL: Duration = Duration::from_secs(20);
/// How work is found that nothing at this node has announced.
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);
/// After a first failure. It doubles with each further one.
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PROBLEM: usize = 2_000;
/// These two bound a job whose runner goes on renewing it and never ends it.
const TIME_TO_BUILD: Duration = Duration::from_mins(30);
const MOVE_TIMES_A_GAME: u32 = 5_000;

fn lost() -> Problem {
    Problem::new(
        ErrorCode::Conflict,
        "This lease has ended. The job is done, dropped or another runner's.",
    )
}

/// A runner reaches only the jobs of its own league.
pub(super) async fn leased_job(
    db: &mut Db,
    Runner(runner): &Runner,
    lease: &str,
) -> Result<JobRow> {
    let job = queries::leased_job(db, lease).await?;
    job.filter(|job| runner.league.as_ref().is_none_or(|league| *league == job.league))
        .ok_or_else(lost)
}

/// In the transaction that counts the job, so that it is counted once.
pub(super) async fn end_job(db: &mut Db, lease: &str) -> Result<()> {
    if queries::delete_leased_job(db, lease).await? { Ok(()) } else { Err(lost()) }
}

async fn league_of(db: &mut Db, job: &JobRow) -> Result<LeagueRow> {
    queries::league(db, &job.league).await?.ok_or_else(lost)
}

async fn describe(db: &mut Db, job: JobRow, lease: String) -> Result<Job> {
    let league = league_of(db, &job).await?;
    let mut entries = Vec::new();
    for id in &job.entries {
        let entry = access::entry(db, &league, id).await?;
        let sha256 = (!entry.is_house()).then(|| entry.sha256.clone());
        let EntryRow { id, file_name, .. } = entry;
        entries.push(JobEntry { id, file_name, sha256 });
    }
    Ok(Job {
        ruleset: league.ruleset.ruleset(),
        script: league.ruleset.script_ref(),
        lease,
        lease_ms: time::millis(LIFE),
        kind: job.kind,
        is_retry: job.attempts > 0,
        entries,
        games: job.games,
        seed: job.seed.cast_unsigned().to_string(),
        opening_plies: league.opening_plies(),
        move_time_ms: league.settings.move_time_ms,
        memory_mib: league.settings.memory_mib,
        visit: exhibitions::seat_for(db, &job).await?,
    })
}

impl Leagues {
    /// None if no job comes up for a while.
    pub(crate) async fn lease(
        self: &Arc<Self>,
        runner: &Runner,
        wish: LeaseWish,
    ) -> Result<Option<Job>> {
        let capacity = Capacity {
            league: runner.0.league.as_deref(),
            languages: Languages::of(wish.languages).and_python_module_if(wish.python_module),
            kinds: wish.kinds.iter().fold(0, |bits, &kind| bits | kind_bit(kind)),
        };
        self.note_runner(runner, capacity.languages).await?;
        let give_up_at = Instant::now() + LONGEST_POLL;
        while Instant::now() < give_up_at {
            let news = pin!(self.may_have_work.notified());
            if let Some(job) = self.lease_one(runner, &capacity).await? {
                return Ok(Some(job));
            }
            if wish.kinds.contains(&JobKind::Ladder) && self.plan_ladders(&capacity).await? {
                continue;
            }
            tokio::select! {
                () = news => {}
                () = sleep(BETWEEN_LOOKS) => {}
                () = self.services.tasks.stopping().cancelled() => break,
            }
        }
        Ok(None)
    }

    async fn lease_one(&self, runner: &Runner, capacity: &Capacity<'_>) -> Result<Option<Job>> {
        let mut jobs =
            queries::jobs_for(&mut self.services.store.read().await?, capacity, MOST_ATTEMPTS)
                .await?;
        // So that runners who ask together do not all want the same one.
        jobs.shuffle(&mut rand::rng());
        jobs.sort_by_key(|job| kind_bit(job.kind));
        for job in jobs {
            let lease = ids::secret::<16>();
            let mut tx = self.services.store.begin().await?;
            // Its token may have been revoked while it waited.
            if !queries::has_runner(&mut tx, &runner.0.id).await? {
                refuse!(Unauthorized, "This runner's token has been revoked.");
            }
            if queries::take_lease(&mut tx, &job, &lease, Timestamp::now() + LIFE).await? {
                let job = describe(&mut tx, job, lease).await?;
                tx.commit().await?;
                return Ok(Some(job));
            }
        }
        Ok(None)
    }

    pub(crate) async fn renew(&self, runner: &Runner, lease: &str) -> Result<()> {
        let mut db = self.services.store.write().await?;
        let job = leased_job(&mut db, runner, lease).await?;
        let move_time =
            Duration::from_millis(league_of(&mut db, &job).await?.settings.move_time_ms);
        let longest = match job.kind {
            JobKind::Visit => exhibitions::LONGEST_VISIT,
            _ => TIME_TO_BUILD + move_time * MOVE_TIMES_A_GAME * job.games,
        };
        if Timestamp::now().since(job.leased_at.unwrap_or_default()) > longest {
            return Err(lost());
        }
        Ok(queries::renew_lease(&mut db, lease, Timestamp::now() + LIFE).await?)
    }

    /// The file of one of a leased job's entries.
    pub(crate) async fn file_for(
        &self,
        runner: &Runner,
        lease: &str,
        entry: &String,
    ) -> Result<Vec<u8>> {
        let mut db = self.services.store.read_for_export().await?;
        if !leased_job(&mut db, runner, lease).await?.entries.contains(entry) {
            return Err(Problem::not_found("entry in this job"));
        }
        Ok(queries::file_of(&mut db, entry).await?)
    }

    /// Has the job tried again, perhaps by another runner.
    pub(super) async fn give_back(&self, job: &JobRow, lease: &str, problem: &str) -> Result<()> {
        let pause = FIRST_PAUSE * 2_u32.pow(job.attempts.min(MOST_ATTEMPTS).saturating_sub(1));
        let retry_at =
            if job.attempts < MOST_ATTEMPTS { Timestamp::now() + pause } else { Timestamp::now() };
        let problem = text::passage(problem, LONGEST_PROBLEM);
        Ok(queries::end_lease(&mut self.services.store.write().await?, lease, &problem, retry_at)
            .await?)
    }

    pub(super) async fn set_aside_the_exhausted(&self) -> Result<()> {
        let jobs =
            queries::exhausted_jobs(&mut self.services.store.read().await?, MOST_ATTEMPTS).await?;
        for job in jobs {
            if job.kind == JobKind::Visit {
                self.end_visit(&job).await?;
                continue;
            }
            let (mut tx, _) = self.begin(&job.league).await?;
            queries::set_aside(&mut tx, &job.id).await?;
            self.commit(tx).await?;
        }
        Ok(())
    }
}
