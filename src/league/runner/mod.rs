//! `parlor runner`: leasing a league's jobs, and doing them in the sandbox.

mod jobs;
mod lanes;
mod lease;
mod shared;
mod visit;
mod workshop;

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread;

use anyhow::Context;
use lanes::Lane;
use shared::Shared;
use workshop::Workshop;

use super::http::Api;
use crate::games::tell;
use crate::online::DEFAULT_SERVER;

const TOKEN_VARIABLE: &str = "PARLOR_RUNNER_TOKEN";

/// Lend this machine to a league, to build and play its entries in the sandbox
#[derive(clap::Args)]
#[command(
    after_help = "It needs PARLOR_RUNNER_TOKEN, which the league's staff make on its page. It keeps nothing, so it can be
stopped at any time, and any number can share a token.

Example:
  parlor runner --server https://games.example.org"
)]
pub(crate) struct Runner {
    /// The server's address
    #[arg(long, env = "PARLOR_SERVER", default_value = DEFAULT_SERVER, value_name = "URL")]
    server: String,
    /// How many games run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    concurrency: Option<NonZeroU16>,
    /// A folder that entries may read, such as a Python environment; may be given again
    #[arg(long, value_name = "FOLDER")]
    read_only: Vec<PathBuf>,
    /// Run at low priority, hide this database from entries, and end when standard input closes
    #[arg(long, hide = true, value_name = "DATABASE")]
    beside_server: Option<PathBuf>,
}

impl Runner {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let token = std::env::var(TOKEN_VARIABLE).ok().filter(|token| !token.trim().is_empty());
        let token = token
            .with_context(|| format!("set {TOKEN_VARIABLE} to a token from the league's page"))?;
        // Before any thread is started, since each has a priority of its own.
        if self.beside_server.is_some() {
            lower_priority();
        }
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let slots = self.concurrency.map_or_else(cores, |slots| slots.get().into());
        #[cfg(unix)]
        let _ = rlimit::increase_nofile_limit(u64::MAX);
        let shared = Arc::new(Shared {
            api: Api::new(&self.server, &token)?,
            workshop: Workshop::new(&self.read_only, self.database_files())?,
            runtime: crate::online::runtime()?,
            visits: Default::default(),
        });
        let pace = if slots == 1 {
            "one game at a time".into()
        } else {
            format!("up to {slots} games at once")
        };
        tell(format!("Running {pace} for {}.", shared.api.url));

        let (ending, ended) = mpsc::channel();
        // One lane more, so that no check waits behind a long match.
        for (slot, lane) in
            std::iter::repeat_n(Lane::Games, slots).chain([Lane::Urgent]).enumerate()
        {
            let (shared, ending) = (shared.clone(), ending.clone());
            thread::Builder::new().spawn(move || ending.send(shared.keep_lane(lane, slot)))?;
        }
        if self.beside_server.is_some() {
            let ending = ending.clone();
            thread::spawn(move || {
                ending.send(
                    std::io::copy(&mut std::io::stdin(), &mut std::io::sink())
                        .map(drop)
                        .map_err(Into::into),
                )
            });
        }
        let stop = shared.runtime.block_on(async { crate::signals::stop_requested() })?;
        shared.runtime.spawn(async move {
            stop.await;
            ending.send(Ok(()))
        });
        let outcome = ended.recv()?;
        shared.workshop.close();
        outcome
    }

    fn database_files(&self) -> Vec<PathBuf> {
        let with_ending = |ending| {
            let mut name = self.beside_server.clone()?.into_os_string();
            name.push(ending);
            Some(name.into())
        };
        ["", "-wal", "-shm"].into_iter().filter_map(with_ending).collect()
    }
}

/// Live games then go first. At the very lowest, bots on a busy machine would run out of wall time.
fn lower_priority() {
    #[cfg(unix)]
    let _ = rustix::process::nice(10);
}
