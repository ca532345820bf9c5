//! Which scripts are on offer, and every version that ever was.
//!
//! A version is stored before it is offered, and every node loads all that are stored. So whatever
//! a lobby or a game names is at hand.

mod catalogue;
mod folder;
pub(crate) mod queries;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use catalogue::Listing;
use folder::Folder;
use parking_lot::{Mutex, RwLock};
use parlor_api::{ScriptInfo, ScriptOrigin};
use parlor_rules::{Rules, Ruleset, Script, ScriptRef};
use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::task::{block_in_place, spawn_blocking};
use tokio::time::timeout;

use crate::problem::{Problem, Result, refuse};
use crate::store::Store;
use crate::tasks::BlockingPool;

pub(crate) const BETWEEN_LOOKS: Duration = Duration::from_millis(500);
/// How long other nodes are given to load a new version.
const TIME_TO_SPREAD: Duration = Duration::from_millis(1500);
/// Less than a proxy waits. An interpreter cannot be stopped inside some of its built-in functions.
const LONGEST_CHECK: Duration = Duration::from_secs(45);

pub(crate) struct Scripts {
    store: Store,
    folder: Option<Arc<Mutex<Folder>>>,
    catalogue: RwLock<Vec<Listing>>,
    updating: tokio::sync::Mutex<()>,
    checking: BlockingPool,
    /// The hashes that are known to be in the database.
    stored: Mutex<HashSet<String>>,
}

impl Scripts {
    pub(crate) fn new(store: Store, folder: Option<PathBuf>) -> Scripts {
        Script::isolate_all(off_the_workers);
        let folder = folder.map(|path| Arc::new(Mutex::new(Folder::new(path))));
        Scripts {
            store,
            folder,
            catalogue: RwLock::default(),
            updating: tokio::sync::Mutex::default(),
            checking: BlockingPool::new(1),
            stored: Mutex::default(),
        }
    }

    pub(crate) fn has_a_folder(&self) -> bool {
        self.folder.is_some()
    }

    /// Loads the versions that other nodes, or earlier runs, have stored.
    pub(crate) async fn load_stored(&self) -> Result<()> {
        let mut db = self.store.read().await?;
        for sha256 in queries::hashes(&mut db).await? {
            if !self.stored.lock().contains(&sha256) {
                let source = queries::source(&mut db, &sha256).await?;
                if let Err(cause) = spawn_blocking(move || Script::load(&source)).await? {
                    tracing::error!(%sha256, %cause, "a stored script no longer loads");
                }
                self.stored.lock().insert(sha256);
            }
        }
        Ok(())
    }

    /// Offers the bundled scripts, those in the folder that pass their check, and those uploaded,
    /// unless they are retired.
    pub(crate) async fn update_offer(&self) -> Result<()> {
        // Or an earlier look could undo a later one.
        let _alone = self.updating.lock().await;
        let folder = self.folder.clone();
        let look = move || folder.map(|folder| folder.lock().look()).transpose();
        let in_folder = match spawn_blocking(look).await? {
            Ok(found) => found.unwrap_or_default(),
            Err(cause) => refuse!(Invalid, "cannot read the folder of --games: {cause}"),
        };
        let choices = queries::choices(&mut self.store.read().await?).await?;
        let catalogue = catalogue::compile(in_folder, &choices);
        self.store_versions(catalogue.iter().map(|listing| listing.script).collect()).await?;

        let before = self.offered();
        *self.catalogue.write() = catalogue;
        let after = self.offered();
        for new in after.iter().filter(|it| !before.contains(it) && !Script::bundled().contains(it))
        {
            tracing::info!(name = new.name(), sha256 = new.sha256(), "offering a script");
        }
        for gone in before.iter().filter(|old| after.iter().all(|it| it.name() != old.name())) {
            tracing::info!(name = gone.name(), "no longer offering a script");
        }
        Ok(())
    }

    /// Returns once every node can be expected to have them.
    async fn store_versions(&self, scripts: Vec<&'static Script>) -> Result<()> {
        let mut is_news_to_others = false;
        for script in scripts {
            if self.stored.lock().contains(script.sha256()) {
                continue;
            }
            let is_new = queries::insert(&mut self.store.write().await?, script).await?;
            self.stored.lock().insert(script.sha256().to_owned());
            is_news_to_others |= is_new && !Script::bundled().contains(&script);
        }
        if is_news_to_others && self.store.is_shared() {
            tokio::time::sleep(TIME_TO_SPREAD).await;
        }
        Ok(())
    }

    /// Checks a script and stores it, so that it can be chosen.
    pub(crate) async fn accept_upload(&self, source: String) -> Result<&'static Script> {
        let check = move || {
            let script = Script::load(&source)?;
            script.check().map(|_| script)
        };
        let Ok(checked) = timeout(LONGEST_CHECK, self.checking.run(check)).await else {
            refuse!(
                Invalid,
                "Checking took too long. Try the script with `parlor check-game` first."
            );
        };
        let script = match checked? {
            Ok(script) => script,
            Err(cause) => refuse!(Invalid, "This script cannot be offered: {cause}"),
        };
        if self.listing(script.name()).is_ok_and(|it| it.origin != ScriptOrigin::Upload) {
            refuse!(
                Conflict,
                "The name {:?} belongs to a script that comes with Parlor or is in the server's folder. Change its `name`.",
                script.name()
            );
        }
        self.store_versions(vec![script]).await?;
        Ok(script)
    }

    pub(crate) fn catalogue(&self) -> Vec<Listing> {
        self.catalogue.read().clone()
    }

    pub(crate) fn listing(&self, name: &str) -> Result<Listing> {
        let found = self.catalogue().into_iter().find(|listing| listing.script.name() == name);
        found.ok_or_else(|| Problem::not_found("script"))
    }

    pub(crate) fn offered(&self) -> Vec<&'static Script> {
        let catalogue = self.catalogue.read();
        catalogue
            .iter()
            .filter(|listing| !listing.is_retired)
            .map(|listing| listing.script)
            .collect()
    }

    /// For a new game: a built-in ruleset, or the version of a script that is on offer.
    pub(crate) fn on_offer(&self, ruleset: Ruleset, script: Option<&ScriptRef>) -> Result<Rules> {
        let Some(ScriptRef { name, .. }) = script else { return Ok(ruleset.into()) };
        let offered = self.offered();
        let Some(&found) = offered.iter().find(|script| script.name() == name) else {
            let built_in = Ruleset::ALL.iter().map(|ruleset| ruleset.name());
            let names: Vec<&str> =
                built_in.chain(offered.iter().map(|script| script.name())).collect();
            refuse!(
                Invalid,
                "ruleset: this server offers no {name:?}. Choose from {}.",
                names.join(", ")
            );
        };
        Ok(found.into())
    }

    /// For a replay, which may be of any stored version.
    pub(crate) fn ever_offered(
        &self,
        ruleset: Ruleset,
        script: Option<&ScriptRef>,
    ) -> Result<Rules> {
        match script.and_then(|script| script.sha256.as_deref()) {
            Some(sha256) => self.version(sha256).map(Rules::Script),
            None => self.on_offer(ruleset, script),
        }
    }

    /// Never one that was only read, and failed its check.
    pub(crate) fn version(&self, sha256: &str) -> Result<&'static Script> {
        let is_stored = self.stored.lock().contains(sha256);
        Script::find(sha256).filter(|_| is_stored).ok_or_else(|| Problem::not_found("script"))
    }

    /// The version of the same script that is on offer, if any is.
    pub(crate) fn latest(&self, rules: Rules) -> Rules {
        self.on_offer(rules.ruleset(), rules.script_ref().as_ref()).unwrap_or(rules)
    }
}

pub(crate) fn info(script: &Script) -> ScriptInfo {
    ScriptInfo {
        name: script.name().to_owned(),
        title: script.title().to_owned(),
        sha256: script.sha256().to_owned(),
        fewest_seats: *script.seats().start(),
        most_seats: *script.seats().end(),
        ratable: script.is_ratable(),
        hidden: script.is_hidden(),
        chance: script.has_chance(),
        rules: script.rules().map(str::to_owned),
        source: None,
    }
}

/// A worker hands its other tasks to a new thread before it enters an interpreter. The runtimes
/// with one thread are those of exports, which serve no move.
fn off_the_workers(work: &mut dyn FnMut()) {
    match Handle::try_current().map(|runtime| runtime.runtime_flavor()) {
        Ok(RuntimeFlavor::MultiThread) => block_in_place(work),
        _ => work(),
    }
}
