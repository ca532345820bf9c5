//! Group commit: whatever has queued while one transaction was on its way to disk is the next.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use parlor_api::GameId;
use tokio::sync::{mpsc, oneshot};

use super::Event;
use super::ending::{self, Ending};
use crate::app::App;
use crate::problem::{Problem, Result};
use crate::store::{Json, Store, change_rows, despite_deadlock, for_rows, row};

const LARGEST_BATCH: usize = 512;
/// A commit's cost hardly grows with its size, so after a batch this large the next one waits a
/// little for company. A quiet server never waits.
const BUSY_BATCH: usize = 24;
const PAUSE_WHEN_BUSY: Duration = Duration::from_millis(2);
/// Each game has one append under way at most, and senders wait when this many are.
const LONGEST_QUEUE: usize = 8192;

pub(crate) struct Append {
    pub(super) game: GameId,
    pub(super) seq: u32,
    pub(super) at: i64,
    pub(super) event: Event,
    pub(super) ending: Option<Box<Ending>>,
}

type Job = (Append, oneshot::Sender<Result<bool>>);

pub(crate) struct Writer {
    jobs: mpsc::Sender<Job>,
    is_busy: AtomicBool,
}

pub(crate) struct Queue(mpsc::Receiver<Job>);

pub(crate) fn channel() -> (Writer, Queue) {
    let (jobs, receiver) = mpsc::channel(LONGEST_QUEUE);
    (Writer { jobs, is_busy: false.into() }, Queue(receiver))
}

impl Writer {
    pub(crate) fn is_busy(&self) -> bool {
        self.is_busy.load(Relaxed)
    }

    /// True once the event is on disk, and false if another has its place. After an error it may
    /// be there or not.
    pub(super) async fn append(&self, append: Append) -> Result<bool> {
        let (reply, answer) = oneshot::channel();
        self.jobs.send((append, reply)).await.map_err(|_| Problem::unavailable())?;
        answer.await.map_err(|_| Problem::unavailable())?
    }
}

pub(crate) async fn run(app: Arc<App>, Queue(mut queue): Queue) {
    let mut jobs = Vec::new();
    while queue.recv_many(&mut jobs, LARGEST_BATCH).await > 0 {
        // Lets the sockets that are already readable add their moves.
        tokio::task::yield_now().await;
        if app.writer.is_busy() {
            tokio::time::sleep(PAUSE_WHEN_BUSY).await;
        }
        jobs.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(LARGEST_BATCH));
        app.writer.is_busy.store(jobs.len() >= BUSY_BATCH, Relaxed);
        // Nodes that lock rows in one order cannot deadlock.
        jobs.sort_unstable_by(|(a, _), (b, _)| a.game.cmp(&b.game));
        let refused = despite_deadlock(|| commit(&app.store, &jobs)).await.map_err(Problem::from);
        app.metrics.commits.add(1);
        if refused.is_err() {
            app.health.note_outage();
        }
        for (append, reply) in jobs.drain(..) {
            let _ = reply.send(
                refused.as_ref().map(|games| !games.contains(&append.game)).map_err(Problem::clone),
            );
        }
    }
}

/// Returns the games in which another event had come first.
async fn commit(store: &Store, jobs: &[Job]) -> sqlx::Result<HashSet<GameId>> {
    const INSERT: &str =
        "INSERT INTO events (game, seq, at, body, next) VALUES {rows} ON CONFLICT DO NOTHING";
    const INSERT_AND_TELL: &str = "INSERT INTO events (game, seq, at, body, next) VALUES {rows} ON CONFLICT DO NOTHING RETURNING game";
    let appends = || jobs.iter().map(|(append, _)| append);
    let events = || {
        let values = |Append { game, seq, at, event, ending }: &Append| {
            row![game, seq, at, Json(event), ending.as_deref().and_then(Ending::next_game)]
        };
        appends().map(values).collect()
    };
    if let [(Append { game, ending: None, .. }, _)] = jobs {
        let inserted = change_rows(&mut *store.write_first().await?, INSERT, events()).await?;
        return Ok((inserted == 0).then(|| game.clone()).into_iter().collect());
    }
    let (mut tx, mut refused) = (store.begin_first().await?, HashSet::new());
    // Races are rare, and hearing of each row is dear, so that is asked only after one was lost.
    if change_rows(&mut tx, INSERT, events()).await? != jobs.len() as u64 {
        tx.rollback().await?;
        tx = store.begin_first().await?;
        let accepted: HashSet<GameId> =
            for_rows(&mut tx, INSERT_AND_TELL, events()).await?.into_iter().collect();
        refused.extend(
            appends().map(|append| &append.game).filter(|game| !accepted.contains(game)).cloned(),
        );
    }
    let endings = appends()
        .filter(|append| !refused.contains(&append.game))
        .filter_map(|append| append.ending.as_deref());
    let endings: Vec<&Ending> = endings.collect();
    ending::write(&mut tx, &endings).await?;
    tx.commit().await?;
    Ok(refused)
}
