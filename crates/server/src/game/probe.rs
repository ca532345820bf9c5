//! Whether moves can be stored, found out by storing one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Mutex;
use tokio::time::timeout;

use super::queries;
use super::writer::Writer;
use crate::problem::{Problem, Result, refuse};
use crate::store::Store;

/// Anyone may ask, so an answer is used again for this long.
const LIFE_OF_AN_ANSWER: Duration = Duration::from_millis(250);
/// Less than a load balancer waits.
const DEADLINE: Duration = Duration::from_secs(4);

pub(crate) struct WriteProbe {
    store: Store,
    writer: Writer,
    latest: Arc<Mutex<Option<Answer>>>,
}

struct Answer {
    at: Instant,
    outcome: Result<()>,
}

impl WriteProbe {
    pub(crate) fn new(store: Store, writer: Writer) -> WriteProbe {
        WriteProbe { store, writer, latest: Arc::default() }
    }

    pub(crate) async fn check(&self) -> Result<()> {
        // A nearly full disk may still have room for the probe's one page.
        if self.writer.is_failing() {
            refuse!(Unavailable, "The latest moves could not be stored. The log says why.");
        }
        match timeout(DEADLINE, self.probe()).await {
            Ok(Ok(())) => Ok(()),
            Ok(Err(_)) => refuse!(Unavailable, "Moves cannot be stored. The log says why."),
            Err(_) => refuse!(Unavailable, "The database does not answer."),
        }
    }

    async fn probe(&self) -> Result<()> {
        let mut latest = self.latest.clone().lock_owned().await;
        if let Some(Answer { at, outcome }) = &*latest
            && at.elapsed() < LIFE_OF_AN_ANSWER
        {
            return outcome.clone();
        }
        let store = self.store.clone();
        // A task of its own, since a client that hangs up must not cut the moves' connection.
        let probe = tokio::spawn(async move {
            let outcome =
                store.write_moves(queries::append_and_delete).await.map_err(Problem::from);
            *latest = Some(Answer { at: Instant::now(), outcome: outcome.clone() });
            outcome
        });
        probe.await?
    }
}
