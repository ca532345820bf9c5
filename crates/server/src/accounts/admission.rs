//! Who may become a guest, and who may make an account.

use parlor_api::{Invite, SignUpMode};

use super::{Accounts, queries};
use crate::ids;
use crate::problem::{Result, refuse};
use crate::store::Db;
use crate::time::Timestamp;

/// What someone who wants an account has to show, and what the site asks for.
pub(crate) struct Admission {
    pub(crate) mode: SignUpMode,
    pub(crate) invite_hash: Option<String>,
}

impl Admission {
    pub(crate) fn new(mode: SignUpMode, invite_key: Option<&str>) -> Admission {
        // A link that is pasted from a sentence may bring punctuation along.
        let hash = |key: &str| ids::hash(key.trim_matches(|c: char| !c.is_alphanumeric()));
        Admission { mode, invite_hash: invite_key.map(hash) }
    }

    /// Returns the invitation, if one is needed. It may have no use left: someone who sends the same
    /// request again should hear that they have an account.
    pub(super) async fn check(&self, db: &mut Db) -> Result<Option<Invite>> {
        let hash = match (self.mode, &self.invite_hash) {
            (SignUpMode::Open, _) => return Ok(None),
            (SignUpMode::Invited, Some(hash)) => hash,
            (SignUpMode::Invited, None) => refuse!(
                Forbidden,
                "A new account here needs an invitation. Open the link that you were given, or ask for one."
            ),
            _ => refuse!(Forbidden, "This site makes no new accounts."),
        };
        let Some(invite) = queries::invite(db, hash).await? else {
            refuse!(Forbidden, "This invitation is wrong. Check that you have the whole link.");
        };
        if invite.cancelled {
            refuse!(Forbidden, "This invitation has been cancelled. Ask for a new one.");
        }
        if invite.expires_at <= Timestamp::now().millis() {
            refuse!(Forbidden, "This invitation has expired. Ask for a new one.");
        }
        Ok(Some(invite))
    }

    /// In the transaction that makes the account.
    pub(super) async fn admit(&self, db: &mut Db) -> Result<()> {
        match self.check(db).await? {
            Some(invite) if !queries::use_invite(db, &invite.id).await? => used_up(),
            _ => Ok(()),
        }
    }
}

fn used_up() -> Result<()> {
    refuse!(Forbidden, "This invitation is used up. Ask for a new one.")
}

impl Accounts {
    /// Refuses an invitation that would make no account.
    pub(crate) async fn check_invite(&self, key: &str) -> Result<()> {
        let admission = Admission::new(SignUpMode::Invited, Some(key));
        match admission.check(&mut self.store.read().await?).await? {
            Some(invite) if invite.uses >= invite.most_uses => used_up(),
            _ => Ok(()),
        }
    }

    pub(crate) fn ensure_guests_are_admitted(&self) -> Result<()> {
        if !self.admits_guests {
            refuse!(
                Forbidden,
                "This site takes no guests. Sign in; or for a bot, make one on your account page and give its token to `parlor connect --token`."
            );
        }
        Ok(())
    }
}
