//! What administrators do. Each act is logged in its own transaction, and one that is repeated
//! changes nothing and is not logged again.

mod invites;
mod lobbies;
mod operator;
mod players;
pub(crate) mod queries;
mod reports;
mod scripts;
mod site;

use std::sync::Arc;

pub use operator::Operator;
use parking_lot::Mutex;
use parlor_api::{LogEntry, Player, Role, SiteDetails};

use crate::accounts::{Caller, queries as accounts};
use crate::config::Site;
use crate::live::Hub;
use crate::lobby::Lobbies;
use crate::problem::{Result, refuse};
use crate::scripts::Scripts;
use crate::store::{AdvisoryLock, Store, Tx};

/// Of players, and of the log.
const PAGE: u32 = 50;

/// A caller who has the role.
pub(crate) struct Admin(Player);

impl Admin {
    pub(crate) fn new(caller: Caller) -> Result<Admin> {
        ensure_admin(caller.role)?;
        Ok(Admin(caller.player))
    }
}

fn ensure_admin(role: Option<Role>) -> Result<()> {
    if role != Some(Role::Admin) {
        refuse!(Forbidden, "Only an administrator of this site can do this.");
    }
    Ok(())
}

pub(crate) struct Administration {
    pub(crate) store: Store,
    pub(crate) site: Site,
    pub(crate) scripts: Arc<Scripts>,
    pub(crate) lobbies: Arc<Lobbies>,
    pub(crate) hub: Arc<Hub>,
    /// The site's details and whether it has an administrator, for when the database is away.
    pub(crate) last_read: Mutex<(SiteDetails, bool)>,
}

impl Administration {
    /// Acts come one at a time, and none by someone whom the act before has deposed.
    async fn begin(&self, admin: &Admin) -> Result<Tx> {
        let mut tx = self.store.begin().await?;
        AdvisoryLock::Administration.take(&mut tx).await?;
        ensure_admin(accounts::managed_player(&mut tx, &admin.0.id).await?.and_then(|it| it.role))?;
        Ok(tx)
    }

    pub(crate) async fn log(
        &self,
        _: &Admin,
        subject: Option<&str>,
        before: Option<&str>,
    ) -> Result<Vec<LogEntry>> {
        Ok(queries::log_entries(&mut self.store.read().await?, subject, before, PAGE).await?)
    }
}
