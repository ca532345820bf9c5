//! Keeping a job's lease, and what it lets a runner ask for.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use parlor_api::{ErrorCode, Job, JobResult};
use parlor_bots::CancelToken;
use reqwest::Method;
use reqwest::blocking::RequestBuilder;

use crate::games::tell;
use crate::league::http::{Api, Failure};
use parlor_text::table::one_line;

/// So that a lease outlasts a few that are lost.
const RENEWALS_A_LEASE: u64 = 4;
const BETWEEN_TRIES: Duration = Duration::from_millis(500);

pub(super) struct HeldLease<'a> {
    api: &'a Api,
    job: &'a Job,
    /// Cancelled once the job is no longer this runner's.
    pub(super) lost: CancelToken,
}

impl<'a> HeldLease<'a> {
    pub(super) fn new(api: &'a Api, job: &'a Job) -> HeldLease<'a> {
        HeldLease { api, job, lost: CancelToken::default() }
    }

    fn request(&self, method: Method, what: &str) -> RequestBuilder {
        self.api.request(method, &format!("/runner/leases/{}/{what}", self.job.lease))
    }

    pub(super) fn renewed_during<T>(&self, work: impl FnOnce() -> T) -> T {
        let (working, done) = mpsc::channel::<()>();
        let pause = Duration::from_millis(self.job.lease_ms / RENEWALS_A_LEASE);
        thread::scope(|scope| {
            scope.spawn(move || {
                while done.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                    let renewal = Api::send(self.request(Method::POST, "renewal").timeout(pause));
                    if renewal.is_err_and(|it| {
                        matches!(it.code(), Some(ErrorCode::Conflict | ErrorCode::Unauthorized))
                    }) {
                        return self.lost.cancel();
                    }
                }
            });
            let _working = working;
            work()
        })
    }

    pub(super) fn file(&self, entry: &str) -> Result<Vec<u8>, Failure> {
        despite_outages(|| {
            Ok(Api::send(self.request(Method::GET, "file").query(&[("entry", entry)]))?
                .bytes()?
                .into())
        })
    }

    /// Sending it again is harmless, since the server counts it once.
    pub(super) fn report(&self, result: &JobResult) {
        match despite_outages(|| Api::send(self.request(Method::POST, "result").json(result))) {
            Err(failure) if failure.code() != Some(ErrorCode::Conflict) => {
                tell(format!("A result was refused: {}", one_line(&failure.to_string())));
            }
            _ => {}
        }
    }
}

fn despite_outages<T>(request: impl Fn() -> Result<T, Failure>) -> Result<T, Failure> {
    loop {
        match request() {
            Err(Failure::Away(_)) => thread::sleep(BETWEEN_TRIES),
            outcome => return outcome,
        }
    }
}
