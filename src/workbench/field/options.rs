//! The options that bring entries in, and wall them off.

use std::path::PathBuf;

use anyhow::{Context, anyhow};
use bytesize::ByteSize;
use parlor_arena::{Builder, Limits, Sandbox, Toolchains, Walls};
use parlor_bots::{CancelToken, Protocol};

use crate::games::usage;

const LEAST_MEMORY: ByteSize = ByteSize::mib(16);
const LAST_RESORT: &str = "If you trust every entry, --no-sandbox runs them with your own rights.";

fn memory(text: &str) -> Result<u64, &'static str> {
    let size: ByteSize =
        text.parse().map_err(|_| "write a number and a unit, such as 512MiB or 2GiB")?;
    (size >= LEAST_MEMORY).then_some(size.as_u64()).ok_or("the least is 16MiB")
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Sandbox")]
pub(crate) struct Isolation {
    /// Build and run every program in the sandbox, with its CPU time as its clock
    #[arg(long, conflicts_with = "no_sandbox")]
    pub(super) sandbox: bool,
    /// Run entries with your own rights, even those of --entries
    #[arg(long)]
    no_sandbox: bool,
    /// The most memory for a sandboxed bot and all that it starts [default: 512MiB]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    memory: Option<u64>,
    /// A folder that entries may read, such as a Python environment; may be given again
    #[arg(long, value_name = "FOLDER")]
    read_only: Vec<PathBuf>,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "A class")]
pub(crate) struct Class {
    /// A folder or zip of many entries, such as Moodle's or Canvas's download; implies --sandbox for them
    #[arg(long, value_name = "PATH")]
    pub(crate) entries: Option<PathBuf>,
    /// The class as a CSV with names or ids, and perhaps teams
    #[arg(long, value_name = "CSV")]
    pub(crate) roster: Option<PathBuf>,
    /// What entries speak, unless their bot.toml says: parlor, codingame or socialgorithm
    #[arg(long)]
    pub(super) protocol: Option<Protocol>,
}

impl Isolation {
    pub(crate) fn is_declined(&self) -> bool {
        self.no_sandbox
    }

    /// The memory limit, if there is to be a sandbox.
    pub(super) fn memory_limit(&self, class: &Class) -> anyhow::Result<Option<u64>> {
        let is_sandboxed = self.sandbox || (class.entries.is_some() && !self.no_sandbox);
        if self.memory.is_some() && !is_sandboxed && !self.no_sandbox {
            return Err(usage("--memory holds only in the sandbox; add --sandbox"));
        }
        if self.memory.is_some() && self.no_sandbox {
            crate::games::tell("warning: with --no-sandbox, nothing holds a bot to --memory");
        }
        Ok(is_sandboxed.then_some(self.memory.unwrap_or(Limits::USUAL.memory)))
    }

    pub(super) fn builder(
        &self,
        memory: Option<u64>,
        mut hidden: Vec<PathBuf>,
        cancel: &CancelToken,
    ) -> anyhow::Result<Builder> {
        let cache =
            dirs::cache_dir().context("there is no cache folder for builds; set XDG_CACHE_HOME")?;
        let cache = cache.join("parlor").join("entries");
        let read_only = self.read_only.iter().map(|folder| {
            folder
                .canonicalize()
                .with_context(|| format!("cannot read {}", crate::games::file::display(folder)))
        });
        let read_only = read_only.collect::<anyhow::Result<Vec<_>>>()?;
        let toolchains = Toolchains::find(&read_only);
        let builder = Builder::new(&cache, &toolchains, cancel.clone())?;
        let Some(memory) = memory else { return Ok(builder) };
        hidden.push(cache);
        let walls = Walls { limits: Limits { memory, ..Limits::USUAL }, read_only, hidden };
        let sandbox = Sandbox::new(&walls, &toolchains)
            .map_err(|cause| anyhow!("{cause:#} {LAST_RESORT}"))?;
        Ok(builder.with_sandbox(sandbox))
    }
}
