//! How a socket learns that its token has been revoked, without a query for each move.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;
use parlor_api::PlayerId;

use super::caller::Scope;
use super::{Accounts, queries, tokens};
use crate::ids;
use crate::problem::Result;
use crate::time::Timestamp;

/// How long a revoked token can still move on a socket that is already open.
const LIFE_OF_A_CHECK: Duration = Duration::from_secs(5);
/// A socket that moves after this has its token looked up with everyone else's, ahead of need.
/// A query for each socket took about 4% of a busy server.
const AGE_AT_RECHECK: Duration = Duration::from_secs(3);

/// A token that was good a moment ago.
pub(crate) struct CheckedToken {
    token: String,
    checked_at: Mutex<Timestamp>,
    is_queued: AtomicBool,
}

#[derive(Default)]
pub(super) struct RecheckQueue(Mutex<Vec<Arc<CheckedToken>>>);

impl CheckedToken {
    pub(crate) fn new(token: String) -> Arc<CheckedToken> {
        let checked_at = Mutex::new(Timestamp::now());
        Arc::new(CheckedToken { token, checked_at, is_queued: AtomicBool::new(false) })
    }

    fn note_good_at(&self, at: Timestamp) {
        let mut checked_at = self.checked_at.lock();
        *checked_at = at.max(*checked_at);
    }
}

impl Accounts {
    /// Refuses a token that has been revoked for more than a few seconds.
    pub(crate) async fn ensure_still_good(&self, token: &Arc<CheckedToken>) -> Result<()> {
        let now = Timestamp::now();
        let age = now.since(*token.checked_at.lock());
        if age > LIFE_OF_A_CHECK {
            Box::pin(self.check_again(token)).await?;
        } else if age > AGE_AT_RECHECK && !token.is_queued.swap(true, Relaxed) {
            self.rechecks.0.lock().push(token.clone());
        }
        Ok(())
    }

    /// Refuses a token that has been revoked, however lately.
    pub(crate) async fn check_again(&self, token: &CheckedToken) -> Result<()> {
        let now = Timestamp::now();
        if let Err(problem) = self.authenticate(&token.token, Scope::Full).await {
            // The last check vouches for it no longer.
            *token.checked_at.lock() = Timestamp::EPOCH;
            return Err(problem);
        }
        token.note_good_at(now);
        Ok(())
    }

    /// The players who have had a token ended since then, through any node.
    pub(crate) async fn revoked_since(&self, since: Timestamp) -> Result<HashSet<PlayerId>> {
        let mut db = self.store.read_for_play().await?;
        Ok(queries::revoked_since(&mut db, since).await?.into_iter().collect())
    }

    /// Renews the check of each queued token that is still good. The rest are left to lapse.
    pub(crate) async fn recheck_tokens(&self) -> Result<()> {
        let queued = std::mem::take(&mut *self.rechecks.0.lock());
        if queued.is_empty() {
            return Ok(());
        }
        let now = Timestamp::now();
        let mut hashes = Vec::new();
        for token in &queued {
            token.is_queued.store(false, Relaxed);
            hashes.push(ids::hash(&token.token));
        }
        let found =
            queries::token_expiries(&mut self.store.read_for_play().await?, &hashes).await?;
        let good: HashSet<String> = found
            .into_iter()
            .filter(|&(_, expires_at)| !tokens::needs_renewal(expires_at, now))
            .map(|(hash, _)| hash)
            .collect();
        for (token, hash) in queued.iter().zip(&hashes) {
            if good.contains(hash) {
                token.note_good_at(now);
            }
        }
        Ok(())
    }
}
