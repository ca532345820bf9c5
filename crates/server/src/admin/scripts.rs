//! Uploading and retiring scripts.

use parlor_api::{Act, ManagedScript};
use parlor_rules::Script;

use super::queries::{self, Subject};
use super::{Admin, Administration};
use crate::problem::Result;
use crate::scripts::queries as scripts;

fn subject(script: &Script) -> Subject<'_> {
    Subject { id: script.name(), name: script.title() }
}

impl Administration {
    pub(crate) fn scripts(&self, _: &Admin) -> Vec<ManagedScript> {
        self.scripts.catalogue().into_iter().map(|listing| listing.managed()).collect()
    }

    /// In place of any earlier upload of its name, even a retired one.
    pub(crate) async fn upload_script(
        &self,
        admin: &Admin,
        source: String,
    ) -> Result<ManagedScript> {
        let script = self.scripts.accept_upload(source).await?;
        let mut tx = self.begin(admin).await?;
        if scripts::choose_version(&mut tx, script).await? {
            queries::log(
                &mut tx,
                Some(&admin.0),
                Act::UploadScript,
                subject(script),
                script.sha256(),
            )
            .await?;
        }
        tx.commit().await?;
        self.scripts.update_offer().await?;
        Ok(self.scripts.listing(script.name())?.managed())
    }

    /// Its lobbies play on, and its games stay readable.
    pub(crate) async fn set_retired(
        &self,
        admin: &Admin,
        name: &str,
        is_retired: bool,
    ) -> Result<()> {
        let script = self.scripts.listing(name)?.script;
        let mut tx = self.begin(admin).await?;
        if scripts::set_retired(&mut tx, name, is_retired).await? {
            let act = if is_retired { Act::RetireScript } else { Act::RestoreScript };
            queries::log(&mut tx, Some(&admin.0), act, subject(script), "").await?;
        }
        tx.commit().await?;
        self.scripts.update_offer().await
    }
}
