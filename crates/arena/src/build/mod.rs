//! Building each entry once, in a cache.

mod compile;
mod launch;
mod open;

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
pub use launch::Build;
use parking_lot::Mutex;
use parlor_bots::CancelToken;

use crate::entry::{Language, Recipe};
use crate::toolchains::PythonModule;
use crate::{Digest, Entry, Problem, Sandbox, Toolchains};

/// Makes entries ready to run. Several threads may use it at once, and several programs one cache.
pub struct Builder {
    cache: PathBuf,
    sandbox: Option<Arc<Sandbox>>,
    path: OsString,
    toolchains_version: String,
    python_module: PythonModule,
    cancel: CancelToken,
    /// A lock for each build, so that identical entries wait for one.
    turns: Mutex<HashMap<String, Arc<Mutex<()>>>>,
}

impl Builder {
    /// Until it is given a sandbox, builds and bots run with our own rights.
    pub fn new(
        cache: &Path,
        toolchains: &Toolchains,
        cancel: CancelToken,
    ) -> anyhow::Result<Builder> {
        let mut folders = fs::DirBuilder::new();
        // Students' code is for nobody else on this machine.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        let made = folders.recursive(true).create(cache).and_then(|()| std::path::absolute(cache));
        Ok(Builder {
            cache: made.with_context(|| format!("cannot make the cache {}", cache.display()))?,
            path: toolchains.open_path(),
            sandbox: None,
            toolchains_version: toolchains.version(),
            python_module: toolchains.python_module.clone(),
            cancel,
            turns: Mutex::default(),
        })
    }

    /// Builds in this sandbox, and makes builds that run in it.
    #[must_use]
    pub fn with_sandbox(self, sandbox: Sandbox) -> Builder {
        Builder { path: sandbox.path().to_owned(), sandbox: Some(Arc::new(sandbox)), ..self }
    }

    /// The outer error is the machine's, and says nothing of the entry. Builds in different `slot`s
    /// get different cores.
    pub fn build(&self, entry: &Entry, slot: usize) -> anyhow::Result<Result<Build, Problem>> {
        let recipe = match &entry.recipe {
            Ok(recipe) => recipe,
            Err(problem) => return Ok(Err(problem.clone())),
        };
        if let Some(problem) = self.lack(entry) {
            return Ok(Err(problem));
        }
        let key = self.key(entry, recipe);
        let folder = self.cache.join(&key);
        let turn = Arc::clone(self.turns.lock().entry(key).or_default());
        let _turn = turn.lock();
        if !folder.is_dir()
            && let Err(problem) = self.build_into(&folder, entry, recipe, slot)?
        {
            return Ok(Err(problem));
        }
        Ok(Ok(Build {
            folder,
            words: recipe.run.clone(),
            path: self.path.clone(),
            python_path: self.python_path(entry),
            sandbox: self.sandbox.clone(),
        }))
    }

    /// Those that it can build and run.
    pub fn languages(&self) -> Vec<parlor_api::Language> {
        let has = |tool: &&str| which::which_in(tool, Some(&self.path), ".").is_ok();
        let possible = Language::TOOLS.into_iter().filter(|(_, tools)| tools.iter().all(has));
        possible.map(|(language, _)| language.into()).collect()
    }

    /// Whether entries can import Parlor's Python module.
    pub fn has_python_module(&self) -> bool {
        self.python_module != PythonModule::Missing
    }

    /// What this machine lacks for an entry that another machine may be able to build.
    pub fn lack(&self, entry: &Entry) -> Option<Problem> {
        let recipe = entry.recipe.as_ref().ok()?;
        let programs = recipe.build.iter().chain([&recipe.run]).filter_map(|words| words.first());
        let mut tools = programs.filter(|program| !program.contains('/'));
        if let Some(tool) = tools.find(|tool| which::which_in(tool, Some(&self.path), ".").is_err())
        {
            return Some(Problem::new(format_args!(
                "needs {tool}, which is not installed where entries can use it"
            )));
        }
        (!self.has_python_module() && entry.needs_python_module()).then(|| {
            Problem::new("needs the Python module parlor_games; install Parlor's wheel on the machine that runs it")
        })
    }

    /// Outside the sandbox the folder's other packages would go before Python's own, so there it is
    /// named only for an entry that would fail without it.
    fn python_path(&self, entry: &Entry) -> Option<PathBuf> {
        let PythonModule::In(folder) = &self.python_module else { return None };
        (self.sandbox.is_some() || entry.needs_python_module()).then(|| folder.clone())
    }

    /// What ran outside the sandbox may have changed its folder, so the two kinds are kept apart.
    fn key(&self, entry: &Entry, recipe: &Recipe) -> String {
        let mut key = Digest::of([&entry.hash]);
        key.add(if self.sandbox.is_some() { "sandbox" } else { "open" });
        if let Some(words) = &recipe.build {
            key.add(&self.toolchains_version);
            words.iter().for_each(|word| key.add(word));
        }
        key.hex()
    }

    /// The folder appears whole or not at all.
    fn build_into(
        &self,
        folder: &Path,
        entry: &Entry,
        recipe: &Recipe,
        slot: usize,
    ) -> anyhow::Result<Result<(), Problem>> {
        let cannot_write = || format!("cannot write to the cache {}", self.cache.display());
        let scratch = tempfile::Builder::new()
            .prefix("building-")
            .tempdir_in(&self.cache)
            .with_context(cannot_write)?;
        let mut built = scratch.path().join("source");
        fs::create_dir(&built).and_then(|()| entry.write_to(&built)).with_context(cannot_write)?;
        if let Some(words) = &recipe.build {
            let compiled = match &self.sandbox {
                Some(sandbox) => compile::in_sandbox(sandbox, &built, words, slot, &self.cancel)?,
                None => compile::in_the_open(&self.path, &built, words, &self.cancel)?,
            };
            match compiled {
                Ok(output) => built = output,
                Err(problem) => return Ok(Err(problem)),
            }
        }
        match fs::rename(built, folder) {
            // Another program has built the same meanwhile.
            Err(_) if folder.is_dir() => Ok(Ok(())),
            renamed => renamed.map(Ok).with_context(cannot_write),
        }
    }
}
