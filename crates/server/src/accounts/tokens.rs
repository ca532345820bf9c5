//! Bearer tokens. Only their hashes are stored.

use std::time::Duration;

use parlor_api::{Credentials, ErrorCode, PlayerId};

use super::caller::{Caller, Scope};
use super::{Accounts, queries};
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::time::{DAY, Timestamp};
use crate::{ids, text};

/// Use renews it, at most once a day.
pub(super) const LIFE: Duration = DAY.saturating_mul(90);
/// Longer than any browser's.
const LONGEST_USER_AGENT: usize = 300;

/// What a browser or program calls itself, by which an account tells its devices apart.
#[derive(Default)]
pub(crate) struct UserAgent(String);

impl UserAgent {
    pub(crate) fn new(header: &str) -> UserAgent {
        UserAgent(text::excerpt(header, LONGEST_USER_AGENT))
    }
}

pub(super) async fn issue(
    db: &mut Db,
    player: &PlayerId,
    scope: Scope,
    agent: &UserAgent,
) -> Result<String> {
    insert(db, player, scope, agent, Some(Timestamp::now() + LIFE)).await
}

/// For a bot that is no guest, which cannot sign in again. It replaces any earlier one.
pub(crate) async fn issue_lasting(db: &mut Db, bot: &PlayerId) -> Result<String> {
    queries::delete_tokens(db, bot, None).await?;
    insert(db, bot, Scope::Full, &UserAgent::default(), None).await
}

async fn insert(
    db: &mut Db,
    player: &PlayerId,
    scope: Scope,
    agent: &UserAgent,
    expires_at: Option<Timestamp>,
) -> Result<String> {
    let token = ids::secret::<16>();
    queries::insert_token(db, &ids::hash(&token), player, scope, &agent.0, expires_at).await?;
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
        agent: &UserAgent,
    ) -> Result<Credentials> {
        self.ensure_not_banned(player).await?;
        let mut db = self.store.write().await?;
        let token = issue(&mut db, player, scope, agent).await?;
        let player = queries::player(&mut db, player).await?;
        Ok(Credentials { token, player })
    }

    /// Revokes the token that the caller came with.
    pub(crate) async fn close_session(&self, caller: &Caller) -> Result<()> {
        let mut tx = self.store.begin().await?;
        queries::delete_token(&mut tx, caller.id(), &caller.token_hash).await?;
        Ok(tx.commit().await?)
    }

    pub(crate) async fn ensure_not_banned(&self, player: &PlayerId) -> Result<()> {
        match queries::ban_reason(&mut self.store.read_for_play().await?, player).await? {
            Some(reason) => Err(Problem::site_ban(ErrorCode::Banned, &reason)),
            None => Ok(()),
        }
    }

    pub(crate) async fn authenticate(&self, token: &str, scope: Scope) -> Result<Caller> {
        let caller = self.token_holder(token, scope).await?;
        if caller.is_a_guest && !self.admits_guests {
            refuse!(Unauthorized, "This site no longer takes guests. Sign up or sign in.");
        }
        Ok(caller)
    }

    /// Even a guest on a site that no longer takes them, who may still bring their games to an account.
    pub(crate) async fn token_holder(&self, token: &str, scope: Scope) -> Result<Caller> {
        let hash = ids::hash(token);
        let now = Timestamp::now();
        let holder =
            queries::token_holder(&mut self.store.read_for_play().await?, &hash, scope, now)
                .await?;
        let Some((caller, ban_reason)) = holder else {
            refuse!(
                Unauthorized,
                "This token is unknown, expired or revoked, or its player is deleted. Sign in again, or get a new token."
            );
        };
        if let Some(reason) = ban_reason {
            return Err(Problem::site_ban(ErrorCode::Unauthorized, &reason));
        }
        // A failure is passed over, since reading must still work when the disk is full.
        if needs_renewal(caller.token_expires_at, now)
            && let Ok(mut db) = self.store.write().await
        {
            let _ = queries::renew_token(&mut db, &hash, now + LIFE).await;
        }
        Ok(caller)
    }
}
