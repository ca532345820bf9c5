//! Bearer tokens. Only their hashes are stored.

use std::time::Duration;

use parlor_api::{Credentials, PlayerId};

use super::caller::{Caller, Scope};
use super::{Accounts, queries};
use crate::ids;
use crate::problem::{Result, refuse};
use crate::store::Db;
use crate::time::{DAY, Timestamp};

/// Use renews it, at most once a day.
const LIFE: Duration = DAY.saturating_mul(90);

pub(super) async fn issue(db: &mut Db, player: &PlayerId, scope: Scope) -> Result<String> {
    insert(db, player, scope, Some(Timestamp::now() + LIFE)).await
}

/// For an account's bot, which cannot sign in again. It replaces any earlier one.
pub(super) async fn issue_lasting(db: &mut Db, bot: &PlayerId) -> Result<String> {
    queries::delete_tokens(db, bot, None).await?;
    insert(db, bot, Scope::Full, None).await
}

async fn insert(
    db: &mut Db,
    player: &PlayerId,
    scope: Scope,
    expires_at: Option<Timestamp>,
) -> Result<String> {
    let token = ids::secret::<16>();
    queries::insert_token(db, &ids::hash(&token), player, scope, expires_at).await?;
    Ok(token)
}

pub(super) fn needs_renewal(expires_at: Option<Timestamp>, now: Timestamp) -> bool {
    expires_at.is_some_and(|at| at < now + LIFE - DAY)
}

impl Accounts {
    pub(crate) async fn open_session(
        &self,
        player: &PlayerId,
        scope: Scope,
    ) -> Result<Credentials> {
        let mut db = self.store.write().await?;
        let token = issue(&mut db, player, scope).await?;
        let player = queries::player(&mut db, player).await?;
        Ok(Credentials { token, player })
    }

    /// Revokes the token that the caller came with.
    pub(crate) async fn close_session(&self, caller: &Caller) -> Result<()> {
        let mut tx = self.store.begin().await?;
        queries::delete_token(&mut tx, caller.id(), &caller.token_hash).await?;
        Ok(tx.commit().await?)
    }

    pub(crate) async fn authenticate(&self, token: &str, scope: Scope) -> Result<Caller> {
        let hash = ids::hash(token);
        let now = Timestamp::now();
        let holder =
            queries::token_holder(&mut self.store.read_for_play().await?, &hash, scope, now)
                .await?;
        let Some(caller) = holder else {
            refuse!(
                Unauthorized,
                "This token is unknown, expired or revoked, or its player is deleted. Sign in again, or get a new token."
            );
        };
        // A failure is passed over, since reading must still work when the disk is full.
        if needs_renewal(caller.token_expires_at, now)
            && let Ok(mut db) = self.store.write().await
        {
            let _ = queries::renew_token(&mut db, &hash, now + LIFE).await;
        }
        Ok(caller)
    }
}
