//! Reads that may be heavy: bounded, shared among identical requests, kept off the network threads,
//! and dropped when their last client goes.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, WeakShared};
use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

use crate::problem::{Problem, Result};
use crate::tasks::BlockingPool;

const RETRY_AFTER: Duration = Duration::from_secs(2);

type Read<V> = BoxFuture<'static, Result<V>>;
type Waiting<K, V> = Arc<Mutex<HashMap<K, WeakShared<Read<V>>>>>;

/// Requests share a read only while it waits for its turn, so none gets an answer older than itself.
pub(crate) struct SharedReads<K, V> {
    threads: Arc<BlockingPool>,
    waiting: Waiting<K, V>,
    most_waiting: usize,
}

impl<K, V> SharedReads<K, V>
where
    K: Clone + Eq + Hash + Send + 'static,
    V: Clone + Send + Sync + 'static,
{
    pub(crate) fn new(threads: usize, most_waiting: usize) -> Self {
        let threads = Arc::new(BlockingPool::new(threads));
        SharedReads { threads, waiting: Arc::default(), most_waiting }
    }

    /// `key` must be equal only for reads that would give the same answer.
    pub(crate) async fn read(
        &self,
        key: K,
        work: impl Future<Output = Result<V>> + Send + 'static,
    ) -> Result<V> {
        self.join_or_queue(key, work.in_current_span().boxed())?.await
    }

    fn join_or_queue(&self, key: K, work: Read<V>) -> Result<Shared<Read<V>>> {
        let mut waiting = self.waiting.lock();
        if let Some(read) = waiting.get(&key).and_then(WeakShared::upgrade) {
            return Ok(read);
        }
        if waiting.len() >= self.most_waiting {
            return Err(Problem::too_many("large reads at once", RETRY_AFTER));
        }
        let place = PlaceInQueue { waiting: self.waiting.clone(), key: key.clone() };
        let read = run(self.threads.clone(), place, work).boxed().shared();
        waiting.extend(read.downgrade().map(|weak| (key, weak)));
        Ok(read)
    }
}

async fn run<K, V>(
    threads: Arc<BlockingPool>,
    place: PlaceInQueue<K, V>,
    work: Read<V>,
) -> Result<V>
where
    K: Eq + Hash + Send + 'static,
    V: Send + Sync + 'static,
{
    let unwanted = CancellationToken::new();
    let _cancel_on_drop = unwanted.clone().drop_guard();
    let runtime = Handle::current();
    let on_its_thread = move || {
        drop(place);
        runtime.block_on(unwanted.run_until_cancelled(work))
    };
    threads.run(on_its_thread).await?.unwrap_or_else(|| Err(Problem::unavailable()))
}

/// Until it is dropped, identical requests join the read that holds it.
struct PlaceInQueue<K: Eq + Hash, V> {
    waiting: Waiting<K, V>,
    key: K,
}

impl<K: Eq + Hash, V> Drop for PlaceInQueue<K, V> {
    fn drop(&mut self) {
        self.waiting.lock().remove(&self.key);
    }
}

#[cfg(test)]
mod tests {
    use std::future::pending;
    use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

    use futures_util::future::join_all;
    use parlor_api::ErrorCode;
    use tokio::sync::oneshot;

    use super::*;

    #[tokio::test]
    async fn waiting_reads_are_shared_and_bounded_and_one_whose_client_goes_makes_way() {
        let reads = SharedReads::<&str, u32>::new(1, 2);
        let (begun, has_begun) = oneshot::channel();
        let mut endless = Box::pin(reads.read("a", async {
            begun.send(std::thread::current().id()).unwrap();
            pending().await
        }));
        assert!((&mut endless).now_or_never().is_none());
        assert_ne!(has_begun.await.unwrap(), std::thread::current().id());

        let runs = Arc::new(AtomicU32::new(0));
        let counted = |key| {
            let runs = runs.clone();
            reads.read(key, async move { Ok(runs.fetch_add(1, SeqCst)) })
        };
        let mut queued = Box::pin(join_all(["a", "a", "b", "a", "b"].map(counted)));
        assert!((&mut queued).now_or_never().is_none());
        assert_eq!(counted("c").await.unwrap_err().code(), ErrorCode::RateLimited);

        drop(endless);
        let answers: Vec<u32> = queued.await.into_iter().map(Result::unwrap).collect();
        assert_eq!(answers, [0, 0, 1, 0, 1]);
        assert_eq!(counted("a").await.unwrap(), 2);
        assert!(reads.waiting.lock().is_empty());
    }
}
