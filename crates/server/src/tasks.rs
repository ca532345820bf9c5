//! The node's background tasks: how they are started, watched and stopped.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Notify, Semaphore};
use tokio::task::{JoinError, JoinHandle};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

#[derive(Clone, Default)]
pub(crate) struct Tasks {
    stopping: CancellationToken,
    unfinished: TaskTracker,
    /// Comes after `stopping`, once the unfinished work has had its time.
    stopped: CancellationToken,
    first_dead: Arc<OnceLock<&'static str>>,
}

impl Tasks {
    /// Work that can be dropped at any point when the server stops.
    pub(crate) fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(work));
    }

    /// Work that a stopping server waits for.
    pub(crate) fn spawn_to_finish<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> JoinHandle<T> {
        self.unfinished.spawn(work)
    }

    /// A loop that must run for as long as the server does. Its end is logged, and fails the
    /// health check, so that whatever watches the node replaces it.
    pub(crate) fn supervise(
        &self,
        name: &'static str,
        work: impl Future<Output = ()> + Send + 'static,
    ) {
        self.supervise_until(&self.stopping, name, work);
    }

    /// As [`Tasks::supervise`], for a loop that the unfinished work needs to the last.
    pub(crate) fn supervise_to_the_last(
        &self,
        name: &'static str,
        work: impl Future<Output = ()> + Send + 'static,
    ) {
        self.supervise_until(&self.stopped, name, work);
    }

    fn supervise_until(
        &self,
        end: &CancellationToken,
        name: &'static str,
        work: impl Future<Output = ()> + Send + 'static,
    ) {
        let task = tokio::spawn(end.clone().run_until_cancelled_owned(work));
        let first_dead = self.first_dead.clone();
        let end = end.clone();
        tokio::spawn(async move {
            let cause = match task.await {
                Ok(None) => return,
                // A stop may close its queue before the loop has seen the token.
                Ok(Some(())) if end.is_cancelled() => return,
                Ok(Some(())) => "it returned".to_owned(),
                Err(panic) => panic.to_string(),
            };
            tracing::error!(task = name, %cause, "a background task has died; restart the server");
            first_dead.get_or_init(|| name);
        });
    }

    /// The name of a supervised task that has died, if any has.
    pub(crate) fn dead(&self) -> Option<&'static str> {
        self.first_dead.get().copied()
    }

    pub(crate) fn stopping(&self) -> &CancellationToken {
        &self.stopping
    }

    /// Ends every task, after giving the unfinished work this long.
    pub(crate) async fn stop(&self, longest_drain: Duration) {
        self.stopping.cancel();
        self.unfinished.close();
        let _ = tokio::time::timeout(longest_drain, self.unfinished.wait()).await;
        self.stopped.cancel();
    }
}

/// Things for one task to attend to. Asking twice before it has looked is asking once.
pub(crate) struct WorkQueue<T> {
    waiting: Mutex<HashSet<T>>,
    has_some: Notify,
}

impl<T> Default for WorkQueue<T> {
    fn default() -> Self {
        WorkQueue { waiting: Mutex::default(), has_some: Notify::new() }
    }
}

impl<T: Eq + Hash> WorkQueue<T> {
    pub(crate) fn push(&self, item: T) {
        self.waiting.lock().insert(item);
        self.has_some.notify_one();
    }

    /// Waits for a push, and takes all that is there.
    pub(crate) async fn take(&self) -> Vec<T> {
        self.has_some.notified().await;
        std::mem::take(&mut *self.waiting.lock()).into_iter().collect()
    }
}

/// Runs blocking work off the async workers, a few jobs at a time.
pub(crate) struct BlockingPool(Arc<Semaphore>);

impl BlockingPool {
    pub(crate) fn new(threads: usize) -> BlockingPool {
        BlockingPool(Arc::new(Semaphore::new(threads)))
    }

    /// Fails if the work panics. Work that has begun keeps its thread even if the caller gives up.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, JoinError> {
        let permit = self.0.clone().acquire_owned().await;
        let job = move || {
            let _permit = permit;
            work()
        };
        tokio::task::spawn_blocking(job).await
    }
}
