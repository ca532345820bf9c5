//! Links with which a forgotten password is replaced, once.

use std::time::Duration;

use parlor_api::{ErrorCode, ManagedPlayer, Me, PasswordReset, PlayerId};

use super::{Accounts, players, queries};
use crate::ids;
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::time::{DAY, Timestamp};

const LIFE: Duration = DAY;

/// Returns the link's key, and when it expires. Any earlier link ends.
pub(crate) async fn issue_reset(
    db: &mut Db,
    account: &ManagedPlayer,
) -> Result<(String, Timestamp)> {
    let Some(email) = &account.email else {
        refuse!(Conflict, "Only an account has a password.");
    };
    if account.ban.is_some() {
        refuse!(Conflict, "This account is banned. Pardon it first.");
    }
    ensure_address_is_theirs(db, &account.player.id, email).await?;
    let key = ids::secret::<16>();
    let expires_at = Timestamp::now() + LIFE;
    queries::save_reset(db, &account.player.id, &ids::hash(&key), expires_at).await?;
    Ok((key, expires_at))
}

/// That of an account made by single sign-on may be missing, or a password account's.
async fn ensure_address_is_theirs(db: &mut Db, account: &PlayerId, email: &str) -> Result<()> {
    if email.is_empty() {
        refuse!(
            Conflict,
            "This account has no email address, so it cannot sign in with a password."
        );
    }
    if queries::account_by_email(db, email).await?.is_some_and(|(holder, _)| holder != *account) {
        refuse!(Conflict, "Another account signs in with this one's email address.");
    }
    Ok(())
}

fn dead_link() -> Problem {
    let message = "This link is wrong, used, replaced or more than a day old. Ask an administrator for a new one.";
    Problem::new(ErrorCode::NotFound, message)
}

impl Accounts {
    pub(crate) async fn account_to_reset(&self, key: &str) -> Result<Me> {
        let mut db = self.store.read().await?;
        let account = queries::account_to_reset(&mut db, &ids::hash(key.trim())).await?;
        players::me(&mut db, &account.ok_or_else(dead_link)?).await
    }

    /// Signs the account out everywhere, and returns it.
    pub(crate) async fn reset_by_link(&self, reset: PasswordReset) -> Result<PlayerId> {
        let Me { player, email, .. } = self.account_to_reset(&reset.key).await?;
        let email = email.unwrap_or_default();
        let hash = self.hashing.hash(reset.password).await?;
        let mut tx = self.store.begin().await?;
        ensure_address_is_theirs(&mut tx, &player.id, &email).await?;
        // The player's row is locked first, here as in a ban.
        queries::set_password(&mut tx, &player.id, &hash).await?;
        queries::set_email_key(&mut tx, &player.id, &email).await?;
        if !queries::use_reset(&mut tx, &ids::hash(reset.key.trim())).await? {
            return Err(dead_link());
        }
        queries::delete_tokens(&mut tx, &player.id, None).await?;
        tx.commit().await?;
        Ok(player.id)
    }
}
