//! Which scripts are on offer, and every version that ever was.
//!
//! A version is stored before it is offered, and every node loads all that are stored. So whatever
//! a lobby or a game names is at hand.

mod folder;
mod queries;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use folder::Folder;
use parking_lot::{Mutex, RwLock};
use parlor_api::ScriptInfo;
use parlor_rules::{Rules, Ruleset, Script, ScriptRef};
use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::task::{block_in_place, spawn_blocking};

use crate::problem::{Problem, Result, refuse};
use crate::store::Store;

pub(crate) const BETWEEN_LOOKS: Duration = Duration::from_millis(500);
/// How long other nodes are given to load a new version.
const TIME_TO_SPREAD: Duration = Duration::from_millis(1500);

pub(crate) struct Scripts {
    store: Store,
    folder: Option<Arc<Mutex<Folder>>>,
    offered: RwLock<Vec<&'static Script>>,
    /// The hashes that are known to be in the database.
    stored: Mutex<HashSet<String>>,
}

impl Scripts {
    pub(crate) fn new(store: Store, folder: Option<PathBuf>) -> Scripts {
        Script::isolate_all(off_the_workers);
        let folder = folder.map(|path| Arc::new(Mutex::new(Folder::new(path))));
        Scripts { store, folder, offered: RwLock::default(), stored: Mutex::default() }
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

    /// Offers the bundled scripts, and those in the folder that pass their check.
    pub(crate) async fn update_offer(&self) -> Result<()> {
        let folder = self.folder.clone();
        let look = move || {
            let own = folder.map(|folder| folder.lock().look()).transpose()?.unwrap_or_default();
            let bundled = Script::bundled();
            let own = own.into_iter().filter(|script| !bundled.contains(script));
            std::io::Result::Ok(bundled.iter().copied().chain(own).collect::<Vec<_>>())
        };
        let wanted = match spawn_blocking(look).await? {
            Ok(wanted) => wanted,
            Err(cause) => refuse!(Invalid, "cannot read the folder of --games: {cause}"),
        };
        let mut is_news_to_others = false;
        for &script in &wanted {
            if self.offered.read().contains(&script) {
                continue;
            }
            let is_new = queries::insert(&mut self.store.write().await?, script).await?;
            self.stored.lock().insert(script.sha256().to_owned());
            if !Script::bundled().contains(&script) {
                is_news_to_others |= is_new && self.store.is_shared();
                tracing::info!(name = script.name(), sha256 = script.sha256(), "offering a script");
            }
        }
        if is_news_to_others {
            tokio::time::sleep(TIME_TO_SPREAD).await;
        }
        for gone in
            self.offered().iter().filter(|old| wanted.iter().all(|it| it.name() != old.name()))
        {
            tracing::info!(name = gone.name(), "no longer offering a script");
        }
        *self.offered.write() = wanted;
        Ok(())
    }

    pub(crate) fn offered(&self) -> Vec<&'static Script> {
        self.offered.read().clone()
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
