//! Email addresses and passwords.

use std::time::Duration;

use parlor_api::{ErrorCode, PlayerId};

use super::caller::Caller;
use super::hashing::HashingPool;
use super::{Accounts, queries};
use crate::error::Error;
use crate::limits::{Address, Guess};
use crate::problem::{Result, refuse};
use crate::store::{self, Db, Location};
use crate::time::Timestamp;
use crate::{ids, text};

const SHORTEST_PASSWORD: usize = 8;
const LONGEST_EMAIL: usize = 254;
const FRESH_SIGN_ON: Duration = Duration::from_mins(10);

pub(crate) fn check_password_length(password: &str) -> Result<()> {
    if password.chars().count() < SHORTEST_PASSWORD {
        refuse!(Invalid, "The password is too short. Use at least {SHORTEST_PASSWORD} characters.");
    }
    Ok(())
}

/// Any short line of text will do, tidied, since no mail is ever sent to it.
pub(crate) fn check_email(text: &str) -> Result<String> {
    let email = text::line("email address", text, LONGEST_EMAIL)?;
    if email.is_empty() {
        refuse!(Invalid, "The email address is empty.");
    }
    Ok(email)
}

impl Accounts {
    /// The account that this email address and password open.
    pub(crate) async fn verify_password(
        &self,
        address: Address,
        email: &str,
        password: String,
    ) -> Result<PlayerId> {
        let email = check_email(email).unwrap_or_default();
        let guesses = Guess::password(address, &text::key(&email));
        let allow = || guesses.iter().try_for_each(|guess| self.limits.guesses.allow(guess));
        allow()?;
        let account = queries::account_by_email(&mut self.store.read().await?, &email).await?;
        let (player, stored_hash) = account.unzip();
        let is_right = self.hashing.matches(password, stored_hash).await?;
        // Guesses sent all at once were all allowed before any was counted.
        allow()?;
        if is_right && let Some(player) = player {
            self.ensure_not_banned(&player).await?;
            return Ok(player);
        }
        for guess in &guesses {
            self.limits.guesses.note_wrong(guess).await?;
        }
        refuse!(WrongPassword, "The email address or the password is wrong.")
    }

    /// For a step that a stolen token should not be enough for.
    pub(crate) async fn confirm_password(
        &self,
        address: Address,
        caller: &Caller,
        password: String,
    ) -> Result<()> {
        caller.ensure_account()?;
        // Its address may be another account's.
        if self.me(caller.id()).await?.no_password {
            refuse!(Forbidden, "This account has no password. It is entered by single sign-on.");
        }
        let email = caller.email.as_deref().unwrap_or_default();
        match self.verify_password(address, email, password).await {
            Ok(_) => Ok(()),
            Err(problem) if problem.code() == ErrorCode::WrongPassword => {
                refuse!(Forbidden, "That is not your current password.")
            }
            Err(problem) => Err(problem),
        }
    }

    /// The same, but an account that has no password shows instead that it has just signed on.
    pub(crate) async fn confirm_identity(
        &self,
        address: Address,
        caller: &Caller,
        password: String,
    ) -> Result<()> {
        if !self.me(caller.id()).await?.no_password {
            return self.confirm_password(address, caller, password).await;
        }
        if Timestamp::now().since(caller.token_created_at.unwrap_or_default()) > FRESH_SIGN_ON {
            refuse!(Forbidden, "Sign on again first, to show that this account is yours.");
        }
        Ok(())
    }

    /// Signs the account out everywhere but here.
    pub(crate) async fn change_password(
        &self,
        address: Address,
        caller: &Caller,
        old: String,
        new: String,
    ) -> Result<()> {
        self.confirm_password(address, caller, old).await?;
        let hash = self.hashing.hash(new).await?;
        let db = self.store.write().await?;
        Ok(replace_password(db, caller.id(), &hash, Some(&caller.token_hash)).await?)
    }
}

async fn replace_password(
    db: Db,
    player: &PlayerId,
    hash: &str,
    spared_token: Option<&str>,
) -> store::Result<()> {
    let mut tx = db.begin().await?;
    queries::set_password(&mut tx, player, hash).await?;
    if store::has_latest_schema(&mut tx).await? {
        queries::delete_reset(&mut tx, player).await?;
        queries::delete_tokens(&mut tx, player, spared_token).await?;
    } else {
        queries::delete_tokens_quietly(&mut tx, player, spared_token).await?;
    }
    tx.commit().await
}

/// Gives an account a new random password, which it returns, and signs it out everywhere.
///
/// The server may be running, and may be an older version: the database is not migrated.
pub async fn reset_password(database: &str, email: &str) -> Result<String, Error> {
    let location = Location::parse_existing(database)?;
    let failure = |cause| location.failure(cause);
    let mut db = store::open_unmigrated(&location).await?;
    let tidy_email = check_email(email)?;
    let account = queries::account_by_email(&mut db, &tidy_email).await.map_err(failure)?;
    let Some((player, _)) = account else {
        return Err(Error::Refused(format!("no account has the email address {email:?}")));
    };
    let password = ids::secret::<8>();
    let hash = HashingPool::new().hash(password.clone()).await?;
    replace_password(db, &player, &hash, None).await.map_err(failure)?;
    Ok(password)
}
