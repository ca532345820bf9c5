//! How a socket learns that its token has been revoked, without a query for each move.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};

use parking_lot::Mutex;

use super::tokens::{self, Scope};
use crate::app::App;
use crate::ids;
use crate::problem::Result;
use crate::store::{for_rows, row};
use crate::time::{self, SECOND};

/// How long a revoked token can still move on a socket that is already open.
const LIFE: i64 = 5 * SECOND;
/// A socket that moves after this has its token looked up with everyone else's, ahead of need.
const AGE_AT_REVIEW: i64 = 3 * SECOND;

/// A token that was good a moment ago.
pub(crate) struct Trust {
    token: String,
    checked_at: AtomicI64,
    awaits_review: AtomicBool,
}

#[derive(Default)]
pub(crate) struct Reviews(Mutex<Vec<Arc<Trust>>>);

impl Trust {
    pub(crate) fn new(token: String) -> Arc<Trust> {
        Arc::new(Trust { token, checked_at: time::now().into(), awaits_review: false.into() })
    }

    pub(crate) async fn confirm(self: &Arc<Self>, app: &App) -> Result<()> {
        let now = time::now();
        let age = now - self.checked_at.load(Relaxed);
        if age > LIFE {
            Box::pin(tokens::holder(app, &self.token, Scope::Full)).await?;
            self.checked_at.store(now, Relaxed);
        } else if age > AGE_AT_REVIEW && !self.awaits_review.swap(true, Relaxed) {
            app.reviews.0.lock().push(self.clone());
        }
        Ok(())
    }
}

/// Extends the trust in each waiting token that is still good. The rest are left to lapse.
pub(crate) async fn review(app: &App) -> Result<()> {
    let (waiting, now) = (std::mem::take(&mut *app.reviews.0.lock()), time::now());
    if waiting.is_empty() {
        return Ok(());
    }
    waiting.iter().for_each(|trust| trust.awaits_review.store(false, Relaxed));
    let hashes: Vec<String> = waiting.iter().map(|trust| ids::hash(&trust.token)).collect();
    let (statement, keys) = (
        "SELECT hash, expires_at FROM tokens WHERE hash IN ({rows})",
        hashes.iter().map(|hash| row![hash]).collect(),
    );
    let found: Vec<(String, Option<i64>)> =
        for_rows(&mut *app.store.read().await?, statement, keys).await?;
    let good = found.into_iter().filter(|&(_, expiry)| !tokens::needs_renewal(expiry, now));
    let good: HashSet<String> = good.map(|(hash, _)| hash).collect();
    for (trust, _) in waiting.iter().zip(&hashes).filter(|&(_, hash)| good.contains(hash)) {
        trust.checked_at.fetch_max(now, Relaxed);
    }
    Ok(())
}
