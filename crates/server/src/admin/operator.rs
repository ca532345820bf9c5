//! What whoever holds the database can do, with or without a running server.

use parlor_api::{Invite, ManagedPlayer, NewInvite, Role};

use super::{invites, players};
use crate::accounts::queries::{self as accounts, PlayerGroup};
use crate::error::Error;
use crate::problem::Result;
use crate::store::{self, AdvisoryLock, DbError, Location, Tx};
use crate::text;

/// The operator's commands on one database. Running servers see each change at once.
pub struct Operator {
    location: Location,
}

impl Operator {
    /// `database` is a SQLite file that exists, or a `postgres://` URL.
    pub fn new(database: &str) -> Result<Operator, Error> {
        Ok(Operator { location: Location::parse_existing(database)? })
    }

    /// The accounts, oldest first, whose name or address holds the text, or whose id it is.
    pub async fn find_accounts(&self, wanted: &str) -> Result<Vec<ManagedPlayer>, Error> {
        let mut db = store::open_current(&self.location).await?;
        while accounts::fill_search_keys(&mut db).await.map_err(|cause| self.failure(cause))? {}
        let mut found =
            players::search(&mut db, wanted, PlayerGroup::Accounts, None, u32::MAX).await?;
        found.retain(|player| player.email.is_some());
        found.reverse();
        Ok(found)
    }

    /// Gives the account that has this address or id a role, or none, and returns it as it was.
    pub async fn set_role(
        &self,
        account: &str,
        role: Option<Role>,
    ) -> Result<ManagedPlayer, Error> {
        let account = self.only_account(account).await?;
        let mut tx = self.begin().await?;
        players::set_role(&mut tx, None, &account, role).await?;
        tx.commit().await.map_err(|cause| self.failure(cause))?;
        Ok(account)
    }

    /// Makes an invitation to the site at this address.
    pub async fn invite(&self, wish: NewInvite, site_url: &str) -> Result<Invite, Error> {
        let mut tx = self.begin().await?;
        let invite = invites::insert(&mut tx, None, wish, site_url).await?;
        tx.commit().await.map_err(|cause| self.failure(cause))?;
        Ok(invite)
    }

    /// Anyone can sign up with another's address, so of two accounts that have it neither is chosen.
    async fn only_account(&self, wanted: &str) -> Result<ManagedPlayer, Error> {
        let key = text::email_key(wanted.trim());
        let mut found = self.find_accounts(wanted).await?;
        found.retain(|it| {
            it.player.id.as_str() == key
                || it.email.as_deref().map(text::email_key).as_ref() == Some(&key)
        });
        let describe = |it: &ManagedPlayer| {
            let way_in = if it.has_sign_on { "by single sign-on" } else { "with a password" };
            format!("{} ({:?}, {way_in})", it.player.id, it.player.name)
        };
        match &found[..] {
            [only] if !key.is_empty() => Ok(only.clone()),
            [_, _, ..] if !key.is_empty() => Err(Error::Refused(format!(
                "several accounts have that address, so give one's id instead: {}",
                found.iter().map(describe).collect::<Vec<_>>().join(" or ")
            ))),
            _ => Err(Error::Refused(format!(
                "no account has the email address {wanted:?}; sign up first, or see `parlor admin list`"
            ))),
        }
    }

    async fn begin(&self) -> Result<Tx, Error> {
        let db = store::open_current(&self.location).await?;
        let mut tx = db.begin().await.map_err(|cause| self.failure(cause))?;
        AdvisoryLock::Administration.take(&mut tx).await.map_err(|cause| self.failure(cause))?;
        Ok(tx)
    }

    fn failure(&self, cause: DbError) -> Error {
        self.location.failure(cause)
    }
}
