//! Group commit: whatever has queued while one transaction was on its way to disk is the next.

use std::collections::HashSet;
use std::sync::Arc;

use parlor_api::GameId;
use tokio::sync::{mpsc, oneshot};

use super::Event;
use super::ending::{self, Ending};
use crate::app::App;
use crate::problem::{Problem, Result};
use crate::store::{Json, Store, for_rows, row};

const LARGEST_BATCH: usize = 512;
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

pub(crate) struct Writer(mpsc::Sender<Job>);
pub(crate) struct Queue(mpsc::Receiver<Job>);

pub(crate) fn channel() -> (Writer, Queue) {
    let (sender, receiver) = mpsc::channel(LONGEST_QUEUE);
    (Writer(sender), Queue(receiver))
}

impl Writer {
    /// True once the event is on disk, and false if another has its place. After an error it may
    /// be there or not.
    pub(super) async fn append(&self, append: Append) -> Result<bool> {
        let (reply, answer) = oneshot::channel();
        self.0.send((append, reply)).await.map_err(|_| Problem::unavailable())?;
        answer.await.map_err(|_| Problem::unavailable())?
    }
}

pub(crate) async fn run(app: Arc<App>, Queue(mut queue): Queue) {
    let mut jobs = Vec::new();
    while queue.recv_many(&mut jobs, LARGEST_BATCH).await > 0 {
        // Lets the sockets that are already readable add their moves.
        tokio::task::yield_now().await;
        jobs.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(LARGEST_BATCH));
        jobs.sort_unstable_by(|(a, _), (b, _)| a.game.cmp(&b.game));
        let accepted = commit(&app.store, &jobs).await.map_err(Problem::from);
        app.metrics.commits.add(1);
        if accepted.is_err() {
            app.health.note_outage();
        }
        for (append, reply) in jobs.drain(..) {
            let _ = reply.send(
                accepted.as_ref().map(|games| games.contains(&append.game)).map_err(Problem::clone),
            );
        }
    }
}

async fn commit(store: &Store, jobs: &[Job]) -> sqlx::Result<HashSet<GameId>> {
    const INSERT: &str = "INSERT INTO events (game, seq, at, body, next) VALUES {rows} ON CONFLICT DO NOTHING RETURNING game";
    let event = |(Append { game, seq, at, event, ending }, _): &Job| {
        row![game, seq, at, Json(event), ending.as_deref().and_then(Ending::next_game)]
    };
    let events: Vec<_> = jobs.iter().map(event).collect();
    if matches!(jobs, [(Append { ending: None, .. }, _)]) {
        return Ok(for_rows(&mut *store.write().await?, INSERT, events)
            .await?
            .into_iter()
            .collect());
    }
    let mut tx = store.begin().await?;
    let accepted: HashSet<GameId> = for_rows(&mut tx, INSERT, events).await?.into_iter().collect();
    let won = jobs.iter().filter(|(append, _)| accepted.contains(&append.game));
    ending::write(
        &mut tx,
        &won.filter_map(|(append, _)| append.ending.as_deref()).collect::<Vec<_>>(),
    )
    .await?;
    tx.commit().await?;
    Ok(accepted)
}
