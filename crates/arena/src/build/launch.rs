//! Starting a built entry.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use parlor_bots::{CodingameRuntime, Launcher, Protocol, Supervisor};

use crate::Sandbox;
use crate::sandbox::Gate;
use crate::walls::{Job, Purpose};

const PRELUDE_IN_THE_SANDBOX: &str = "/codingame.cjs";

/// An entry that is ready to run.
#[derive(Clone)]
pub struct Build {
    pub(super) folder: PathBuf,
    pub(super) words: Vec<String>,
    pub(super) path: OsString,
    pub(super) python_path: Option<PathBuf>,
    pub(super) sandbox: Option<Arc<Sandbox>>,
}

struct EntryLauncher {
    build: Build,
    runtime: Option<CodingameRuntime>,
    slot: usize,
    gate: Option<Gate>,
}

impl Build {
    pub(crate) fn launcher(
        &self,
        protocol: Protocol,
        slot: usize,
    ) -> io::Result<Box<dyn Launcher>> {
        let runtime = (protocol == Protocol::Codingame).then(CodingameRuntime::new).transpose()?;
        Ok(Box::new(EntryLauncher { build: self.clone(), runtime, slot, gate: None }))
    }

    pub(crate) fn is_sandboxed(&self) -> bool {
        self.sandbox.is_some()
    }
}

impl Launcher for EntryLauncher {
    fn command(&mut self) -> io::Result<Command> {
        let Some(sandbox) = &self.build.sandbox else { return self.in_the_open() };
        let prelude = Path::new(PRELUDE_IN_THE_SANDBOX);
        let mut variables = heap_sizes(sandbox.limits.memory);
        if let Some(folder) = &self.build.python_path {
            variables.insert("PYTHONPATH".into(), folder.to_string_lossy().into());
        }
        for (name, value) in self.runtime.iter().flat_map(|runtime| runtime.variables(prelude)) {
            variables.entry(name).and_modify(|list| *list += &format!(" {value}")).or_insert(value);
        }
        let (command, gate) = sandbox.command(&Job {
            purpose: Purpose::Play,
            folder: &self.build.folder,
            words: &self.build.words,
            variables: variables.into_iter().collect(),
            extra_file: self
                .runtime
                .as_ref()
                .map(|runtime| (runtime.file().to_owned(), prelude.to_owned())),
            slot: self.slot,
        })?;
        self.gate = Some(gate);
        Ok(command)
    }

    fn supervise(&mut self) -> io::Result<Option<Box<dyn Supervisor>>> {
        let Some(gate) = self.gate.take() else { return Ok(None) };
        Ok(Some(Box::new(gate.open()?)))
    }
}

impl EntryLauncher {
    fn in_the_open(&self) -> io::Result<Command> {
        let Build { folder, words, path, python_path, .. } = &self.build;
        let mut command =
            super::open::command(words, folder, path).ok_or(io::ErrorKind::NotFound)?;
        command.envs(python_path.iter().map(|folder| ("PYTHONPATH", folder)));
        command.envs(self.runtime.iter().flat_map(|runtime| runtime.variables(runtime.file())));
        Ok(command)
    }
}

/// These runtimes size their heaps by the whole machine, and would pass the limit with garbage alone.
fn heap_sizes(memory: u64) -> BTreeMap<String, String> {
    let mib = ((memory >> 20) * 2 / 3).max(16);
    BTreeMap::from([
        ("JAVA_TOOL_OPTIONS".into(), format!("-Xmx{mib}m -XX:+UseSerialGC -XX:-UsePerfData")),
        ("NODE_OPTIONS".into(), format!("--max-old-space-size={mib}")),
    ])
}
