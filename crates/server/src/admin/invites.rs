//! Making and ending invitations.

use std::time::Duration;

use parlor_api::{Act, Invite, NewInvite, Player};

use super::queries::{self, Subject};
use super::{Admin, Administration};
use crate::accounts::queries as accounts;
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::time::{DAY, Timestamp};
use crate::{ids, text};

const LONGEST_NOTE: usize = 80;
const MOST_USES: u32 = 10_000;
const USUAL_LIFE: Duration = DAY.saturating_mul(7);
const LONGEST_LIFE: Duration = DAY.saturating_mul(365);
/// The list is not paged.
const MOST_LISTED: u32 = 500;

/// `actor` is none for the operator.
pub(super) async fn insert(
    db: &mut Db,
    actor: Option<&Player>,
    wish: NewInvite,
    site_url: &str,
) -> Result<Invite> {
    let most_uses = wish.most_uses.unwrap_or(1);
    if !(1..=MOST_USES).contains(&most_uses) {
        refuse!(Invalid, "An invitation may have 1 to {MOST_USES} uses.");
    }
    let life = wish.life_ms.map_or(USUAL_LIFE, Duration::from_millis);
    if life.is_zero() || life > LONGEST_LIFE {
        refuse!(Invalid, "An invitation must last some time, and no more than 365 days.");
    }
    let key = ids::secret::<16>();
    let invite = Invite {
        id: ids::id(),
        note: text::line("note", &wish.note, LONGEST_NOTE)?,
        uses: 0,
        most_uses,
        expires_at: (Timestamp::now() + life).millis(),
        cancelled: false,
        url: Some(format!("{site_url}/invite/{key}")),
    };
    accounts::insert_invite(db, &invite, &ids::hash(&key)).await?;
    let detail = text::count(most_uses as usize, "use");
    queries::log(db, actor, Act::Invite, subject(&invite), &detail).await?;
    Ok(invite)
}

fn subject(invite: &Invite) -> Subject<'_> {
    Subject { id: &invite.id, name: &invite.note }
}

impl Administration {
    pub(crate) async fn invites(&self, _: &Admin) -> Result<Vec<Invite>> {
        Ok(accounts::invites(&mut self.store.read().await?, MOST_LISTED).await?)
    }

    pub(crate) async fn invite(&self, admin: &Admin, wish: NewInvite) -> Result<Invite> {
        let mut tx = self.begin(admin).await?;
        let invite = insert(&mut tx, Some(&admin.0), wish, &self.site.url).await?;
        tx.commit().await?;
        Ok(invite)
    }

    pub(crate) async fn cancel_invite(&self, admin: &Admin, id: &str) -> Result<()> {
        let mut tx = self.begin(admin).await?;
        let invite =
            accounts::invite(&mut tx, id).await?.ok_or_else(|| Problem::not_found("invitation"))?;
        if !invite.cancelled {
            accounts::cancel_invite(&mut tx, &invite.id).await?;
            queries::log(&mut tx, Some(&admin.0), Act::CancelInvite, subject(&invite), "").await?;
        }
        Ok(tx.commit().await?)
    }
}
