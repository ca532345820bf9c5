//! Other people's programs, inside bubblewrap.

mod command;
mod filter;
mod mounts;
mod supervisor;
mod usage;

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{fs, io};

use anyhow::{Context, anyhow};
pub(crate) use command::Gate;
use mounts::Mounts;
pub(crate) use supervisor::SandboxSupervisor;

use crate::walls::{Job, Purpose};
use crate::{Limits, Toolchains, Walls};

/// A way to run programs that is known to work on this machine.
pub struct Sandbox {
    bubblewrap: PathBuf,
    mounts: Mounts,
    filter: Vec<u8>,
    path: std::ffi::OsString,
    cores: Vec<usize>,
    pub(crate) limits: Limits,
}

impl Sandbox {
    /// Runs a program in it to make sure. An error says why that failed, and how to mend it.
    pub fn new(walls: &Walls, toolchains: &Toolchains) -> anyhow::Result<Sandbox> {
        let bubblewrap = which::which("bwrap").map_err(|_| {
            anyhow!(
                "the sandbox needs bubblewrap 0.8 or later, and there is no `bwrap` on the PATH. Install it, \
                 as with `sudo apt install bubblewrap` or `sudo dnf install bubblewrap`."
            )
        })?;
        let sandbox = Sandbox {
            bubblewrap,
            mounts: Mounts::new(walls, toolchains)?,
            filter: filter::compile().context("the sandbox does not know this processor")?,
            path: toolchains.sandbox_path(),
            cores: own_cores()?,
            limits: walls.limits,
        };
        sandbox.try_out().map_err(|cause| {
            let cause = format!("{cause:#}");
            anyhow!("the sandbox does not work here: {}\n{}", cause.trim(), remedy(&cause))
        })?;
        Ok(sandbox)
    }

    /// The command for a job. Once it runs, the job waits at the gate.
    pub(crate) fn command(&self, job: &Job) -> io::Result<(Command, Gate)> {
        command::prepare(self, job)
    }

    pub(crate) fn path(&self) -> &std::ffi::OsStr {
        &self.path
    }

    fn try_out(&self) -> anyhow::Result<()> {
        let folder = tempfile::tempdir()?;
        crate::entry::open_to_all(folder.path())?;
        let words = ["true".to_owned()];
        let job = Job {
            purpose: Purpose::Play,
            folder: folder.path(),
            words: &words,
            variables: Vec::new(),
            extra_file: None,
            slot: 0,
        };
        let (mut command, gate) = self.command(&job)?;
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let program = command.get_program().display().to_string();
        let child = command.spawn().with_context(|| format!("cannot run {program}"))?;
        drop(command);
        // Dropping the supervisor ends the job, which has shown enough by reaching the gate.
        let reached = gate.open().map(drop);
        let output = child.wait_with_output()?;
        reached.map_err(|cause| anyhow!("{cause}: {}", String::from_utf8_lossy(&output.stderr)))
    }
}

/// The cores that we may use, from one that differs between runs, so that two at once seldom share.
fn own_cores() -> io::Result<Vec<usize>> {
    let allowed = rustix::thread::sched_getaffinity(None)?;
    let mut cores: Vec<usize> =
        (0..rustix::thread::CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect();
    let first = rand::random_range(0..cores.len().max(1));
    cores.rotate_left(first);
    Ok(cores)
}

/// The system says little more than "Permission denied" in each of these cases.
fn remedy(cause: &str) -> &'static str {
    let setting = |name: &str| {
        fs::read_to_string(format!("/proc/sys/{name}")).unwrap_or_default().trim().to_owned()
    };
    let is_in_a_container =
        ["/.dockerenv", "/run/.containerenv"].iter().any(|mark| fs::exists(mark).unwrap_or(false));
    if cause.contains("Unknown option") {
        "This bubblewrap is too old: install 0.8 or later."
    } else if ["taskset", "prlimit", "setpriv"].iter().any(|tool| cause.contains(tool)) {
        "It needs taskset, prlimit and setpriv: install util-linux."
    } else if setting("kernel/apparmor_restrict_unprivileged_userns") == "1" {
        "Ubuntu's AppArmor rule forbids user namespaces. Allow them for bubblewrap: install apparmor-profiles, and \
         load /usr/share/apparmor/extra-profiles/bwrap-userns-restrict with apparmor_parser."
    } else if is_in_a_container {
        "Docker's defaults forbid user namespaces. Run Parlor outside it, or start the container with --security-opt \
         seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined, not as root."
    } else {
        "It needs unprivileged user namespaces, which Docker's defaults and Ubuntu's AppArmor rule forbid. Elsewhere, \
         see that the sysctl user.max_user_namespaces is above 0, and kernel.unprivileged_userns_clone is 1 if it exists."
    }
}
