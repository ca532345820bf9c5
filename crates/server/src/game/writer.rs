//! Group commit: whatever has queued while one transaction was on its way to disk is the next.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use parlor_api::GameId;
use tokio::sync::{mpsc, oneshot};

use super::ending::{Ending, Sequel};
use super::queries::{self, EventRow};
use crate::health::Health;
use crate::metrics::Metrics;
use crate::problem::{Problem, Result};
use crate::store::{self, Db, Store, despite_deadlock};

const LARGEST_BATCH: usize = 1024;
/// A commit's cost hardly grows with its size, so after a batch this large the next one waits a
/// little for company. A quiet server never waits.
const BUSY_BATCH: usize = 24;
const PAUSE_WHEN_BUSY: Duration = Duration::from_millis(2);
/// Each game has one append under way at most, and senders wait when this many are.
const LONGEST_QUEUE: usize = 8192;
/// With no commit since, one that failed is taken as the state of things for this long. Then the
/// node may count as healthy again, or nobody would send it the move that shows it to be.
const FAILING_FOR: Duration = Duration::from_secs(5);

/// An event, and if it is its game's last, the ending that is written with it.
pub(super) struct Append {
    pub(super) row: EventRow,
    pub(super) ending: Option<Box<Ending>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Appended {
    OnDisk,
    /// On disk too, and it has ended a game that is a repeat.
    Repeat,
    /// Another event has its place.
    Overtaken,
}

/// What one transaction has to tell of its games.
#[derive(Default)]
struct Committed {
    overtaken: HashSet<GameId>,
    repeats: HashSet<GameId>,
}

struct Job {
    append: Append,
    reply: oneshot::Sender<Result<Appended>>,
}

/// The way to the [`WriterTask`].
#[derive(Clone)]
pub(crate) struct Writer {
    jobs: mpsc::Sender<Job>,
    status: Arc<Status>,
}

#[derive(Default)]
struct Status {
    is_busy: AtomicBool,
    /// Set while the latest commit is one that the database could not take.
    failed_at: Mutex<Option<Instant>>,
}

pub(crate) struct WriterTask {
    jobs: mpsc::Receiver<Job>,
    status: Arc<Status>,
    store: Store,
    sequel: Arc<dyn Sequel>,
    health: Arc<Health>,
    metrics: Arc<Metrics>,
}

impl Writer {
    pub(crate) fn new(
        store: Store,
        sequel: Arc<dyn Sequel>,
        health: Arc<Health>,
        metrics: Arc<Metrics>,
    ) -> (Writer, WriterTask) {
        let (sender, receiver) = mpsc::channel(LONGEST_QUEUE);
        let status = Arc::new(Status::default());
        let writer = Writer { jobs: sender, status: status.clone() };
        (writer, WriterTask { jobs: receiver, status, store, sequel, health, metrics })
    }

    pub(super) fn is_busy(&self) -> bool {
        self.status.is_busy.load(Relaxed)
    }

    pub(super) fn is_failing(&self) -> bool {
        self.status.failed_at.lock().is_some_and(|at| at.elapsed() < FAILING_FOR)
    }

    /// How many events wait for a transaction.
    pub(crate) fn queue_depth(&self) -> usize {
        self.jobs.max_capacity() - self.jobs.capacity()
    }

    /// After an error the event may be on disk or not.
    pub(super) async fn append(&self, append: Append) -> Result<Appended> {
        let (reply, answer) = oneshot::channel();
        self.jobs.send(Job { append, reply }).await.map_err(|_| Problem::unavailable())?;
        answer.await.map_err(|_| Problem::unavailable())?
    }
}

impl WriterTask {
    pub(crate) async fn run(mut self) {
        while let Some(mut batch) = self.next_batch().await {
            // Nodes that lock rows in one order cannot deadlock.
            batch.sort_unstable_by(|a, b| a.append.row.game.cmp(&b.append.row.game));
            let (appends, replies): (Vec<_>, Vec<_>) =
                batch.into_iter().map(|job| (job.append, job.reply)).unzip();
            let answers = self.write(Arc::new(appends)).await;
            for (reply, answer) in replies.into_iter().zip(answers) {
                let _ = reply.send(answer);
            }
        }
    }

    async fn next_batch(&mut self) -> Option<Vec<Job>> {
        let mut batch = vec![self.jobs.recv().await?];
        // Lets the sockets that are already readable add their moves.
        tokio::task::yield_now().await;
        if self.status.is_busy.load(Relaxed) {
            tokio::time::sleep(PAUSE_WHEN_BUSY).await;
        }
        batch.extend(std::iter::from_fn(|| self.jobs.try_recv().ok()).take(LARGEST_BATCH));
        self.status.is_busy.store(batch.len() >= BUSY_BATCH, Relaxed);
        Some(batch)
    }

    /// An answer for each append.
    async fn write(&self, batch: Arc<Vec<Append>>) -> Vec<Result<Appended>> {
        let together = self.commit(&batch, 0..batch.len()).await;
        let has_a_bad_row = together.as_ref().is_err_and(|cause| cause.is_permanent());
        let mut answers = Vec::with_capacity(batch.len());
        for (index, append) in batch.iter().enumerate() {
            // One by one, so that the bad row fails only its own move.
            let answer = match has_a_bad_row && batch.len() > 1 {
                true => answer(append, &self.commit(&batch, index..index + 1).await),
                false => answer(append, &together),
            };
            answers.push(answer);
        }
        answers
    }

    /// Writes part of a batch as one transaction.
    async fn commit(
        &self,
        batch: &Arc<Vec<Append>>,
        part: Range<usize>,
    ) -> store::Result<Committed> {
        let attempt = || {
            let batch = batch.clone();
            let part = part.clone();
            let sequel = self.sequel.clone();
            self.store.write_moves(async move |db| transaction(db, &batch[part], &*sequel).await)
        };
        let began = Instant::now();
        let outcome = despite_deadlock(attempt).await;
        self.metrics.commits.inc();
        self.metrics.commit_seconds.observe(began.elapsed().as_secs_f64());
        let is_outage = outcome.as_ref().is_err_and(|cause| !cause.is_permanent());
        *self.status.failed_at.lock() = is_outage.then(Instant::now);
        if is_outage {
            self.health.note_outage();
        }
        outcome
    }
}

fn answer(append: &Append, outcome: &store::Result<Committed>) -> Result<Appended> {
    let game = &append.row.game;
    match outcome {
        Ok(committed) if committed.overtaken.contains(game) => Ok(Appended::Overtaken),
        Ok(committed) if committed.repeats.contains(game) => Ok(Appended::Repeat),
        Ok(_) => Ok(Appended::OnDisk),
        Err(cause) => Err(tracing::error_span!("commit", %game).in_scope(|| cause.clone().into())),
    }
}

async fn transaction(
    mut db: Db,
    appends: &[Append],
    sequel: &dyn Sequel,
) -> store::Result<Committed> {
    let events: Vec<&EventRow> = appends.iter().map(|append| &append.row).collect();
    let mut overtaken = HashSet::new();
    // One statement is a transaction by itself.
    if let [Append { row, ending: None }] = appends {
        if queries::append(&mut db, &events).await? == 0 {
            overtaken.insert(row.game.clone());
        }
        return Ok(Committed { overtaken, ..Committed::default() });
    }
    let mut tx = db.begin().await?;
    // Races are rare, and hearing of each row is dear, so that is asked only after one was lost.
    if queries::append(&mut tx, &events).await? < events.len() {
        tx = tx.roll_back().await?.begin().await?;
        let accepted = queries::append_and_list(&mut tx, &events).await?;
        let games = events.iter().map(|event| &event.game);
        overtaken.extend(games.filter(|game| !accepted.contains(game)).cloned());
    }
    let accepted = appends.iter().filter(|append| !overtaken.contains(&append.row.game));
    let endings: Vec<&Ending> = accepted.filter_map(|append| append.ending.as_deref()).collect();
    let mut repeats = HashSet::new();
    if !endings.is_empty() {
        repeats = sequel.write(&mut tx, &endings).await?;
    }
    tx.commit().await?;
    Ok(Committed { overtaken, repeats })
}
