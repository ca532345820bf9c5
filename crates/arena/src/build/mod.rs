//! Building each entry once, in a cache.

mod compile;
mod launch;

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
use crate::{Digest, Entry, Problem, Sandbox, Toolchains};

/// Makes entries ready to run. Several threads may use it at once, and several programs one cache.
pub struct Builder {
    cache: PathBuf,
    sandbox: Option<Arc<Sandbox>>,
    path: OsString,
    toolchains_version: String,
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
        let recipe = match entry
            .recipe
            .as_ref()
            .map_err(Clone::clone)
            .and_then(|it| self.with_tools_at_hand(it))
        {
            Ok(recipe) => recipe,
            Err(problem) => return Ok(Err(problem)),
        };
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
            sandbox: self.sandbox.clone(),
        }))
    }

    /// Those that it can build and run.
    pub fn languages(&self) -> Vec<parlor_api::Language> {
        let has = |tool: &&str| which::which_in(tool, Some(&self.path), ".").is_ok();
        let possible = Language::TOOLS.into_iter().filter(|(_, tools)| tools.iter().all(has));
        possible.map(|(language, _)| language.into()).collect()
    }

    /// What this machine lacks for an entry that another machine may be able to build.
    pub fn lack(&self, entry: &Entry) -> Option<Problem> {
        self.with_tools_at_hand(entry.recipe.as_ref().ok()?).err()
    }

    fn with_tools_at_hand<'a>(&self, recipe: &'a Recipe) -> Result<&'a Recipe, Problem> {
        let programs = recipe.build.iter().chain([&recipe.run]).filter_map(|words| words.first());
        let mut tools = programs.filter(|program| !program.contains('/'));
        match tools.find(|tool| which::which_in(tool, Some(&self.path), ".").is_err()) {
            Some(tool) => Err(Problem::new(format_args!(
                "needs {tool}, which is not installed where entries can use it"
            ))),
            None => Ok(recipe),
        }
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
