//! Building entries, in a folder that lasts no longer than the runner.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use parking_lot::Mutex;
use parlor_api::{JobEntry, Language};
use parlor_arena::{Builder, Contestant, Entry, Limits, Problem, Sandbox, Toolchains, Walls};
use parlor_bots::{CancelToken, Protocol};
use parlor_rules::Rules;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::lease::HeldLease;
use crate::games::file::display;

/// Then it begins a new folder, and the old one goes with the last job that uses it.
const MOST_BUILDS: usize = 2_000;

pub(super) struct Workshop {
    pub(super) languages: Vec<Language>,
    pub(super) has_python_module: bool,
    toolchains: Toolchains,
    walls: Walls,
    closing: CancelToken,
    /// By the limit on memory, in MiB, which a sandbox is made with.
    shelves: Mutex<HashMap<u32, Arc<Shelf>>>,
}

/// One folder of builds.
pub(super) struct Shelf {
    builder: Builder,
    folder: TempDir,
    /// By the entry's id.
    built: Mutex<HashMap<String, Contestant>>,
}

impl Workshop {
    /// Fails unless the sandbox works.
    pub(super) fn new(read_only: &[PathBuf], hidden: Vec<PathBuf>) -> anyhow::Result<Workshop> {
        let real = |folder: &PathBuf| {
            folder.canonicalize().with_context(|| format!("cannot read {}", display(folder)))
        };
        let read_only = read_only.iter().map(real).collect::<anyhow::Result<Vec<_>>>()?;
        let mut workshop = Workshop {
            languages: Vec::new(),
            has_python_module: false,
            toolchains: Toolchains::find(&read_only),
            walls: Walls { limits: Limits::USUAL, read_only, hidden },
            closing: CancelToken::default(),
            shelves: Mutex::default(),
        };
        let usual = workshop.shelf((Limits::USUAL.memory >> 20) as u32)?;
        workshop.languages = usual.builder.languages();
        workshop.has_python_module = usual.builder.has_python_module();
        Ok(workshop)
    }

    pub(super) fn shelf(&self, memory_mib: u32) -> anyhow::Result<Arc<Shelf>> {
        let mut shelves = self.shelves.lock();
        if let Some(shelf) =
            shelves.get(&memory_mib).filter(|it| it.built.lock().len() < MOST_BUILDS)
        {
            return Ok(shelf.clone());
        }
        let folder = tempfile::Builder::new()
            .prefix("parlor-runner-")
            .tempdir()
            .context("cannot make a folder for builds")?;
        let mut walls = self.walls.clone();
        walls.limits.memory = u64::from(memory_mib) << 20;
        walls.hidden.push(folder.path().to_owned());
        let sandbox = Sandbox::new(&walls, &self.toolchains)?;
        let builder =
            Builder::new(&folder.path().join("builds"), &self.toolchains, self.closing.clone())?
                .with_sandbox(sandbox);
        let shelf = Arc::new(Shelf { builder, folder, built: Mutex::default() });
        shelves.insert(memory_mib, shelf.clone());
        Ok(shelf)
    }

    pub(super) fn is_closed(&self) -> bool {
        self.closing.is_cancelled()
    }

    /// Ends every program, and leaves no student's code behind.
    pub(super) fn close(&self) {
        self.closing.cancel();
        parlor_bots::stop_all();
        for shelf in self.shelves.lock().values() {
            let _ = std::fs::remove_dir_all(shelf.folder.path());
        }
    }
}

impl Shelf {
    /// The outer error is this machine's, and says nothing of the entry.
    pub(super) fn prepare(
        &self,
        wanted: &JobEntry,
        rules: Rules,
        lease: &HeldLease,
        slot: usize,
    ) -> anyhow::Result<Result<Contestant, Problem>> {
        let name = wanted.file_name.clone();
        let Some(sha256) = &wanted.sha256 else {
            // Any other player would run outside the sandbox.
            ensure!(name.starts_with("house:"), "{name} is neither an entry nor the house");
            return Ok(Ok(Contestant::fixed_opponent(name.clone(), name.parse()?)));
        };
        if let Some(known) = self.built.lock().get(&wanted.id) {
            return Ok(Ok(known.clone()));
        }
        let bytes = lease.file(&wanted.id)?;
        let found: String =
            Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        ensure!(found == *sha256, "the file of an entry did not arrive whole");
        let entry = match Entry::of_upload(&name, &bytes)? {
            Ok(entry) => entry,
            Err(problem) => return Ok(Err(problem)),
        };
        if let Some(lack) = self.builder.lack(&entry) {
            return Err(anyhow!("an entry {lack}"));
        }
        let protocol = entry.protocol.unwrap_or(Protocol::Parlor);
        if let Err(cause) = protocol.check(rules.ruleset()) {
            return Ok(Err(Problem::new(cause)));
        }
        let built = self
            .builder
            .build(&entry, slot)?
            .map(|build| Contestant::of_entry(name, entry.hash, build, protocol));
        if let Ok(contestant) = &built {
            self.built.lock().insert(wanted.id.clone(), contestant.clone());
        }
        Ok(built)
    }
}
