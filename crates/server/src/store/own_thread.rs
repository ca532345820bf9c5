//! One thread for the moves' transactions on SQLite.
//!
//! Tokio's blocking threads take turns, so each batch would begin with cold caches.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

use tokio::sync::oneshot;

use super::error::{DbError, Result};

type Job = Box<dyn FnOnce() + Send>;

/// The thread ends when this is dropped.
pub(super) struct OwnThread(mpsc::Sender<Job>);

impl OwnThread {
    pub(super) fn start() -> Result<OwnThread> {
        let (sender, jobs) = mpsc::channel::<Job>();
        let work = move || {
            for job in jobs {
                // The job's caller learns of a panic, and the next job is not harmed by it.
                let _ = catch_unwind(AssertUnwindSafe(job));
            }
        };
        std::thread::Builder::new().name("sqlite-moves".into()).spawn(work)?;
        Ok(OwnThread(sender))
    }

    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let runtime = tokio::runtime::Handle::current();
        let _ = self.0.send(Box::new(move || drop(reply.send(runtime.block_on(work)))));
        answer.await.map_err(|_| DbError::permanent("a transaction panicked"))?
    }
}
