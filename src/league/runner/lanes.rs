//! A thread that asks for one job after another.

use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};
use std::thread::{self, sleep};
use std::time::Duration;

use parlor_api::{Job, JobKind, JobResult, Lease, LeaseWish};
use reqwest::Method;

use super::jobs;
use super::lease::HeldLease;
use super::shared::Shared;
use crate::games::tell;
use crate::league::http::{Api, Failure};
use parlor_text::table::one_line;

/// Each is a program that mostly waits. It is enough for two brackets.
const MOST_VISITS: usize = 32;
/// After a failure. It leaves the job to other runners first, and an absent server in peace.
const PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(super) enum Lane {
    Games,
    /// For what someone is waiting for.
    Urgent,
}

impl Shared {
    /// Returns only if the server refuses this runner.
    pub(super) fn keep_lane(self: &Arc<Self>, lane: Lane, slot: usize) -> anyhow::Result<()> {
        // A result is sent while the next job is fetched and begun, so that the core does not rest.
        let (outbox, results) = mpsc::sync_channel::<(Job, JobResult)>(0);
        let shared = self.clone();
        thread::Builder::new()
            .spawn(move || results.iter().for_each(|(job, result)| shared.report(&job, &result)))?;

        let mut is_away = false;
        loop {
            match self.lease(lane) {
                Ok(Some(job)) if job.kind == JobKind::Visit => self.begin_visit(job)?,
                Ok(Some(job)) => {
                    if let Some(result) = self.work(&job, slot) {
                        outbox.send((job, result))?;
                    }
                }
                Ok(None) => is_away = false,
                Err(failure) if is_passing(&failure) => {
                    if slot == 0 && !std::mem::replace(&mut is_away, true) {
                        tell(format!("Waiting, since {}", one_line(&failure.to_string())));
                    }
                    sleep(PAUSE.mul_f64(rand::random_range(0.5..1.5)));
                }
                Err(failure) => return Err(failure.into()),
            }
        }
    }

    fn lease(&self, lane: Lane) -> Result<Option<Job>, Failure> {
        let kinds = match lane {
            Lane::Games => {
                vec![JobKind::Check, JobKind::Challenge, JobKind::Final, JobKind::Ladder]
            }
            Lane::Urgent if self.visits.load(Ordering::Relaxed) < MOST_VISITS => {
                vec![JobKind::Check, JobKind::Visit]
            }
            Lane::Urgent => vec![JobKind::Check],
        };
        let wish = LeaseWish {
            languages: self.workshop.languages.clone(),
            python_module: self.workshop.has_python_module,
            kinds,
        };
        Ok(Api::send(self.api.request(Method::POST, "/runner/leases").json(&wish))?
            .json::<Lease>()?
            .job)
    }

    fn begin_visit(self: &Arc<Self>, job: Job) -> std::io::Result<()> {
        let shared = self.clone();
        let slot = self.visits.fetch_add(1, Ordering::Relaxed);
        thread::Builder::new().spawn(move || {
            if let Some(result) = shared.work(&job, slot) {
                shared.report(&job, &result);
            }
            shared.visits.fetch_sub(1, Ordering::Relaxed);
        })?;
        Ok(())
    }

    fn report(&self, job: &Job, result: &JobResult) {
        HeldLease::new(&self.api, job).report(result);
    }

    /// None if the job has been lost or given back.
    fn work(&self, job: &Job, slot: usize) -> Option<JobResult> {
        let lease = HeldLease::new(&self.api, job);
        let outcome = lease.renewed_during(|| jobs::perform(self, job, &lease, slot));
        // Its programs were ended on purpose, which is no crash of theirs.
        if lease.lost.is_cancelled() || self.workshop.is_closed() {
            return None;
        }
        match outcome {
            Ok(result) => Some(result),
            Err(error) => {
                let problem = format!("{error:#}");
                tell(format!("A job is given back: {}", one_line(&problem)));
                lease.report(&JobResult::Unable { problem });
                sleep(PAUSE);
                None
            }
        }
    }
}

fn is_passing(failure: &Failure) -> bool {
    use parlor_api::ErrorCode::{Conflict, Internal, RateLimited};
    matches!(failure, Failure::Away(_))
        || matches!(failure.code(), Some(Conflict | Internal | RateLimited))
}
