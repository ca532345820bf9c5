//! The accounts of those whom a provider vouches for.
//!
//! An account is found only by its identity. A password account's address was never verified, so
//! whoever made it may be anyone.

use parlor_api::{ErrorCode, Player, PlayerId};

use super::players::{self, insert_account, new_name};
use super::queries::Identity;
use super::{Accounts, Admission, Caller, check_email, queries};
use crate::ids;
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;

/// What a provider says of a user.
pub(crate) struct ProvidedUser {
    pub(crate) identity: Identity,
    pub(crate) name: Option<String>,
    pub(crate) email: Option<String>,
}

impl Accounts {
    /// Finds the user's account, or else makes it, out of `guest` if there is one.
    pub(crate) async fn account_for(
        &self,
        user: &ProvidedUser,
        guest: Option<&Player>,
        admission: &Admission,
    ) -> Result<PlayerId> {
        let mut tx = self.store.begin().await?;
        if let Some(account) = queries::account_of(&mut tx, &user.identity).await? {
            return Ok(account);
        }
        admission.admit(&mut tx).await?;
        // The web app makes up names of this form.
        let chosen = guest.map(|guest| &guest.name).filter(|name| !name.starts_with("guest-"));
        let wishes = chosen.into_iter().chain(&user.name);
        let name = first_good_name(&mut tx, wishes.collect()).await?;
        let email = check_email(user.email.as_deref().unwrap_or_default()).unwrap_or_default();
        let guest = guest.map(|guest| &guest.id);
        let account = insert_account(&mut tx, guest, name, &email, None).await?.id;
        if !queries::insert_identity(&mut tx, &user.identity, &account).await? {
            // The same user was first in another tab.
            let first = queries::account_of(&mut tx, &user.identity).await?;
            return first.ok_or_else(Problem::unavailable);
        }
        tx.commit().await?;
        Ok(account)
    }

    pub(crate) async fn link(&self, account: &PlayerId, identity: &Identity) -> Result<()> {
        let mut db = self.store.write().await?;
        queries::insert_identity(&mut db, identity, account).await?;
        match queries::account_of(&mut db, identity).await? {
            Some(linked) if linked == *account => Ok(()),
            Some(_) => refuse!(
                Conflict,
                "That sign-on already belongs to another account here. Sign on to that account and unlink or delete it first."
            ),
            None => {
                refuse!(Conflict, "Your account is linked to another sign-on. Unlink that first.")
            }
        }
    }

    pub(crate) async fn unlink(&self, caller: &Caller) -> Result<()> {
        caller.ensure_account()?;
        let mut db = self.store.write().await?;
        if players::me(&mut db, caller.id()).await?.no_password {
            refuse!(Conflict, "This account has no password, so you could not sign in again.");
        }
        Ok(queries::delete_identities(&mut db, caller.id()).await?)
    }
}

/// Nobody is kept out for the name that their provider has for them. They can change it later.
async fn first_good_name(db: &mut Db, wishes: Vec<&String>) -> Result<String> {
    for wish in wishes {
        match new_name(db, wish, None).await {
            Err(problem) if problem.code() == ErrorCode::Invalid => {}
            outcome => return outcome,
        }
    }
    Ok(ids::nickname())
}
