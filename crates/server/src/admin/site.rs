//! What the site says of itself, and how large it is.

use parlor_api::{Act, SiteDetails};

use super::queries::{self, Subject};
use super::{Admin, Administration};
use crate::accounts::queries as accounts;
use crate::game::queries as games;
use crate::problem::Result;
use crate::{site, text};

const LONGEST_NAME: usize = 40;
const LONGEST_NOTICE: usize = 500;
const LONGEST_CONTACT: usize = 200;

pub(crate) struct Census {
    pub(crate) accounts: u32,
    pub(crate) games_in_play: u32,
}

impl Administration {
    /// With whether the site has an administrator. Every page needs them, so this cannot fail.
    pub(crate) async fn details(&self) -> (SiteDetails, bool) {
        let read = async {
            let mut db = self.store.read().await?;
            Result::<_>::Ok((site::details(&mut db).await?, accounts::has_an_admin(&mut db).await?))
        };
        if let Ok(fresh) = read.await {
            *self.last_read.lock() = fresh;
        }
        self.last_read.lock().clone()
    }

    pub(crate) async fn change_details(&self, admin: &Admin, wanted: SiteDetails) -> Result<()> {
        let new = SiteDetails {
            name: text::line("name", &wanted.name, LONGEST_NAME)?,
            notice: text::line("notice", &wanted.notice, LONGEST_NOTICE)?,
            contact: text::line("contact", &wanted.contact, LONGEST_CONTACT)?,
        };
        let mut tx = self.begin(admin).await?;
        let old = site::details(&mut tx).await?;
        let fields = [
            ("name", new.name != old.name),
            ("notice", new.notice != old.notice),
            ("contact", new.contact != old.contact),
        ];
        let changed: Vec<&str> =
            fields.iter().filter(|(_, has_changed)| *has_changed).map(|(name, _)| *name).collect();
        if !changed.is_empty() {
            site::save_details(&mut tx, &new).await?;
            queries::log(
                &mut tx,
                Some(&admin.0),
                Act::ChangeSite,
                Subject::default(),
                &changed.join(", "),
            )
            .await?;
        }
        Ok(tx.commit().await?)
    }

    pub(crate) async fn census(&self, _: &Admin) -> Result<Census> {
        let mut db = self.store.read().await?;
        Ok(Census {
            accounts: accounts::count_accounts(&mut db).await?,
            games_in_play: games::count_in_play(&mut db).await?,
        })
    }
}
