//! Running one entry's build command.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{anyhow, bail, ensure};
use parlor_bots::{CancelToken, Fault, Supervisor};
use parlor_rules::Reason;

use crate::entry::open_to_all;
use crate::walls::{Job, Purpose};
use crate::{Limits, Problem, Sandbox};

const CPU_LIMIT: Duration = Duration::from_secs(60);
const WALL_LIMIT: Duration = Duration::from_secs(300);
const BETWEEN_CHECKS: Duration = Duration::from_millis(10);
const KEPT_OUTPUT: u64 = 16 * 1024;
const MOST_FILES_MADE: usize = 20_000;
const DEEPEST_MADE: usize = 40;
const FAILED: &str = "does not build";

/// The folder that holds what was built. The outer error is the machine's.
type Compiled = anyhow::Result<Result<PathBuf, Problem>>;

/// It builds in a folder of bounded size that we never mount, and hands back the files as a tar.
pub(super) fn in_sandbox(
    sandbox: &Sandbox,
    source: &Path,
    words: &[String],
    slot: usize,
    cancel: &CancelToken,
) -> Compiled {
    let job = Job {
        purpose: Purpose::Build,
        folder: source,
        words,
        variables: Vec::new(),
        extra_file: None,
        slot,
    };
    let (command, gate) = sandbox.command(&job)?;
    let mut tar = tempfile::tempfile()?;
    let log = tempfile::tempfile()?;
    let mut running = Running::start(command, &tar, &log)?;
    let mut supervisor = gate.open().map_err(|cause| anyhow!("{cause}: {}", start_of(&log)))?;
    supervisor.resume(CPU_LIMIT, WALL_LIMIT);
    let fault =
        match running.wait(cancel, || supervisor.check(log.metadata().map_or(0, |it| it.len())))? {
            Ok(status) if status.success() => {
                tar.rewind()?;
                return unpack(tar, &source.with_file_name("built"));
            }
            Ok(status) => supervisor.explain_exit(status, &start_of(&log)),
            Err(fault) => fault,
        };
    ensure!(fault.reason != Reason::Abandoned, "a build {}", fault.message);
    let how = if fault.limit.is_some() {
        format!("its build {}", fault.message)
    } else {
        FAILED.to_owned()
    };
    Ok(Err(Problem::of_build(&how, &start_of(&log))))
}

pub(super) fn in_the_open(
    path: &OsStr,
    source: &Path,
    words: &[String],
    cancel: &CancelToken,
) -> Compiled {
    let Some(command) = super::open::command(words, source, path) else {
        return Ok(Ok(source.to_owned()));
    };
    let log = tempfile::tempfile()?;
    let began = Instant::now();
    let in_time = || match began.elapsed() < WALL_LIMIT {
        true => Ok(()),
        false => Err(Fault::new(Reason::Time, format!("its build took over {WALL_LIMIT:?}"))),
    };
    Ok(match Running::start(command, &log, &log)?.wait(cancel, in_time)? {
        Ok(status) if status.success() => Ok(source.to_owned()),
        Ok(_) => Err(Problem::of_build(FAILED, &start_of(&log))),
        Err(fault) => Err(Problem::of_build(&fault.message, &start_of(&log))),
    })
}

/// Dropping it kills the build.
struct Running(Child);

impl Running {
    fn start(mut command: Command, stdout: &File, stderr: &File) -> io::Result<Running> {
        // A group of its own keeps the terminal's Ctrl-C from looking like a failed build.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        command.spawn().map(Running)
    }

    fn wait(
        &mut self,
        cancel: &CancelToken,
        mut check: impl FnMut() -> Result<(), Fault>,
    ) -> anyhow::Result<Result<ExitStatus, Fault>> {
        loop {
            if let Some(status) = self.0.try_wait()? {
                return Ok(Ok(status));
            } else if cancel.is_cancelled() {
                bail!("it was stopped");
            } else if let Err(fault) = check() {
                return Ok(Err(fault));
            }
            std::thread::sleep(BETWEEN_CHECKS);
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        if matches!(self.0.try_wait(), Ok(None)) {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn start_of(mut log: &File) -> String {
    let mut bytes = Vec::new();
    let _ = log.rewind().and_then(|()| log.take(KEPT_OUTPUT).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The build could have written any tar, so only plain files are taken, and only so many.
fn unpack(tar: File, folder: &Path) -> Compiled {
    let unsound = |cause: &dyn std::fmt::Display| {
        Ok(Err(Problem::new(format_args!("its build left {cause}"))))
    };
    fs::create_dir(folder)?;
    let mut archive = tar::Archive::new(BufReader::new(tar));
    let mut size = 0_u64;
    for (count, file) in archive.entries()?.enumerate() {
        let Ok(mut file) = file else { return unsound(&"files that cannot be read") };
        size = size.saturating_add(file.size());
        let is_too_deep = file.path().map_or(true, |path| path.components().count() > DEEPEST_MADE);
        if count >= MOST_FILES_MADE || size > Limits::BUILD.disk || is_too_deep {
            return unsound(&"more files than the disk limit allows");
        }
        if !file.header().entry_type().is_file() {
            continue;
        }
        match file.unpack_in(folder) {
            Err(error) if error.kind() == io::ErrorKind::StorageFull => return Err(error.into()),
            Err(error) => return unsound(&format_args!("a file that cannot be kept: {error}")),
            Ok(_) => {}
        }
    }
    open_to_all(folder)?;
    Ok(Ok(folder.to_owned()))
}
