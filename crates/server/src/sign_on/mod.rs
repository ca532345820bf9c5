//! Single sign-on, with no cookies.
//!
//! A browser begins one, and keeps a key while it is at the provider. Only the holder of that key can
//! finish it, on any node, and only once. So nobody can be led into another person's sign-on.

mod failure;
mod provider;
mod queries;
mod transport;

use std::sync::Arc;
use std::time::Duration;

use parlor_api::{Player, PlayerId, SignOnProvider, SignOnReturn, SignOnStart, SignUpMode};
use provider::Provider;
use queries::Attempt;

use crate::accounts::{Accounts, Admission, Caller};
use crate::config::{SignOnConfig, Site};
use crate::error::Error;
use crate::ids;
use crate::problem::{Result, refuse};
use crate::store::Store;
use crate::time::Timestamp;

/// Enough to find a phone for a second factor.
const LIFE: Duration = Duration::from_mins(10);

pub(crate) struct SignOn {
    store: Store,
    accounts: Arc<Accounts>,
    provider: Provider,
    sign_up_mode: SignUpMode,
}

pub(crate) enum SignedOn {
    /// The caller's account is now the provider's user's.
    Linked(Player),
    /// The provider's user has this account, perhaps only now.
    As(PlayerId),
}

impl SignOn {
    pub(crate) fn new(
        store: Store,
        accounts: Arc<Accounts>,
        config: &SignOnConfig,
        site: &Site,
    ) -> Result<SignOn, Error> {
        let sign_up_mode = config.sign_up.unwrap_or(accounts.sign_up_mode);
        Ok(SignOn { provider: Provider::new(config, site)?, store, accounts, sign_up_mode })
    }

    pub(crate) fn info(&self) -> SignOnProvider {
        SignOnProvider { name: self.provider.name.clone(), sign_up: self.sign_up_mode }
    }

    pub(crate) async fn check_provider(&self) -> Result<()> {
        self.provider.discover().await.map(drop)
    }

    pub(crate) async fn begin(
        &self,
        invite_key: Option<&str>,
        account_to_link: Option<PlayerId>,
    ) -> Result<SignOnStart> {
        let (url, challenge) = self.provider.begin().await?;
        let invite_hash = Admission::new(self.sign_up_mode, invite_key).invite_hash;
        let attempt = Attempt {
            challenge,
            invite_hash,
            account_to_link,
            expires_at: Timestamp::now() + LIFE,
        };
        let key = ids::secret::<16>();
        queries::insert(&mut self.store.write().await?, &ids::hash(&key), &attempt).await?;
        Ok(SignOnStart { url: url.into(), key })
    }

    pub(crate) async fn finish(
        &self,
        back: SignOnReturn,
        caller: Option<&Caller>,
    ) -> Result<SignedOn> {
        let attempt = queries::take(&mut self.store.write().await?, &ids::hash(&back.key)).await?;
        let Some(attempt) = attempt.filter(|it| it.expires_at > Timestamp::now()) else {
            refuse!(
                Forbidden,
                "This sign-on has been used already, or took more than ten minutes. Try again."
            );
        };
        if back.state != attempt.challenge.state {
            refuse!(
                Forbidden,
                "This answer is not for the sign-on that this browser began. Try again."
            );
        }
        if let Some(error) = &back.error {
            return Err(self
                .provider
                .failures()
                .of_authorization(error, back.error_description.as_deref()));
        }
        let Some(code) = back.code else {
            refuse!(Forbidden, "{} sent you back with no answer. Try again.", self.provider.name);
        };
        let user = self.provider.identify(code, attempt.challenge).await?;

        if let Some(account) = &attempt.account_to_link {
            let Some(caller) = caller.filter(|caller| caller.id() == account) else {
                refuse!(
                    Forbidden,
                    "You have been signed out of the account to link. Sign in, and try again."
                );
            };
            self.accounts.link(account, &user.identity).await?;
            return Ok(SignedOn::Linked(caller.player.clone()));
        }
        let guest = caller.filter(|caller| caller.is_a_guest_person()).map(|guest| &guest.player);
        let admission = Admission { mode: self.sign_up_mode, invite_hash: attempt.invite_hash };
        self.accounts.account_for(&user, guest, &admission).await.map(SignedOn::As)
    }

    pub(crate) async fn forget_the_expired(&self) -> Result<()> {
        Ok(queries::delete_expired(&mut self.store.write().await?, Timestamp::now()).await?)
    }
}
