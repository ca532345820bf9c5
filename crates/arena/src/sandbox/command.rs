//! The command line that starts a sandbox, and the gate at which its program waits.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use command_fds::{CommandFdExt, FdMapping};
use rustix::process::Pid;

use super::mounts::Mount;
use super::{Sandbox, SandboxSupervisor};
use crate::Limits;
use crate::walls::{Job, Purpose};

/// In a range that neither Debian nor systemd gives out. The limit on processes does not hold for root.
const UNUSED_ID: &str = "60999";
const HOME_OF_THE_BOT: &str = "/bot";
const SHARED_MEMORY: u64 = 1 << 20;
const OPEN_FILES: u64 = 256;
/// Room beyond the memory limit for what is reserved and never touched, such as threads' stacks.
const UNTOUCHED: u64 = 2 << 30;
const TIME_TO_START: Duration = Duration::from_secs(120);

/// Says that the walls stand, and waits for the word to go on.
const AT_THE_GATE: &str = "echo >&5 && read -r _ <&5 || exit; exec 5>&-";
const PLAY: &str = r#"exec "$@""#;
const BUILD: &str =
    r#"cp -R /source/. . && "$@" >&2 && tar --dereference --hard-dereference -cf - ."#;

/// Where a started sandbox waits, so that nothing runs in it unwatched.
pub(crate) struct Gate {
    door: UnixStream,
    /// Bubblewrap's own reports, one JSON object a line.
    reports: PipeReader,
    limits: Limits,
}

impl Gate {
    /// Waits until the sandbox stands, and pauses it.
    pub(crate) fn open(mut self) -> io::Result<SandboxSupervisor> {
        let did_not_start = || io::Error::other("bubblewrap did not start");
        self.door.set_read_timeout(Some(TIME_TO_START))?;
        self.door.read_exact(&mut [0]).map_err(|_| did_not_start())?;
        let mut reports = BufReader::new(self.reports);
        let mut line = String::new();
        reports.read_line(&mut line)?;
        let id = serde_json::from_str::<serde_json::Value>(&line)?["child-pid"].as_i64();
        let first_process =
            id.and_then(|id| Pid::from_raw(id.try_into().ok()?)).ok_or_else(did_not_start)?;
        let supervisor = SandboxSupervisor::new(first_process, reports, self.limits)?;
        self.door.write_all(b"\n")?;
        Ok(supervisor)
    }
}

#[derive(Default)]
struct Words(Vec<OsString>);

impl Words {
    fn add(&mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) {
        self.0.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
    }

    fn bind(&mut self, from: &Path, to: &Path) {
        self.add([Path::new("--ro-bind"), from, to]);
    }

    fn scratch(&mut self, size: u64, at: impl AsRef<OsStr>) {
        self.add(["--size", &size.to_string(), "--tmpfs"]);
        self.add([at]);
    }
}

/// Our own files, by the paths at which bubblewrap is to find them.
struct Sources {
    /// Root steps down first, and must pass them along, since its folders are closed to others.
    is_root: bool,
    passed: Vec<(PathBuf, PathBuf)>,
}

impl Sources {
    fn reach(&mut self, real: &Path) -> PathBuf {
        if !self.is_root {
            return real.to_owned();
        }
        let passed = PathBuf::from(format!("/tmp/{}", self.passed.len()));
        self.passed.push((real.to_owned(), passed.clone()));
        passed
    }

    fn step_down(&self, bubblewrap: &Path, words: &mut Words) {
        if !self.is_root {
            return;
        }
        words.add([bubblewrap]);
        words.add(["--die-with-parent", "--dev-bind", "/", "/", "--tmpfs", "/tmp", "--chdir", "/"]);
        self.passed.iter().for_each(|(real, passed)| words.bind(real, passed));
        words.add([
            "--",
            "setpriv",
            "--reuid",
            UNUSED_ID,
            "--regid",
            UNUSED_ID,
            "--clear-groups",
            "--inh-caps=-all",
        ]);
    }
}

pub(super) fn prepare(sandbox: &Sandbox, job: &Job) -> io::Result<(Command, Gate)> {
    let limits = if job.purpose == Purpose::Build { Limits::BUILD } else { sandbox.limits };
    let mut sources = Sources { is_root: rustix::process::geteuid().is_root(), passed: Vec::new() };
    let mut inner = Words::default();
    inner.add([sources.reach(&sandbox.bubblewrap)]);
    inner.add([
        "--unshare-all",
        "--unshare-user",
        "--disable-userns",
        "--uid",
        "1000",
        "--gid",
        "1000",
    ]);
    inner.add(["--hostname", "sandbox", "--new-session", "--die-with-parent"]);
    inner.add(["--seccomp", "3", "--json-status-fd", "4"]);
    add_files(sandbox, job, limits, &mut sources, &mut inner);
    add_environment(sandbox, job, &mut inner);
    add_program(job, limits, &mut inner);

    let mut outer = Words::default();
    let core = sandbox.cores.get(job.slot % sandbox.cores.len().max(1)).copied().unwrap_or(0);
    outer.add(["--cpu-list", &core.to_string()]);
    sources.step_down(&sandbox.bubblewrap, &mut outer);
    let mut command = Command::new("taskset");
    // The sandbox's first process keeps this environment, where its others could read it.
    command.env_clear().env("PATH", "/usr/bin:/bin").args(outer.0).args(inner.0);

    let (filter, mut filter_writer) = io::pipe()?;
    filter_writer.write_all(&sandbox.filter)?;
    let (reports, reports_writer) = io::pipe()?;
    let (door, inner_door) = UnixStream::pair()?;
    let passed: [OwnedFd; 3] = [filter.into(), reports_writer.into(), inner_door.into()];
    let numbered =
        passed.into_iter().zip(3..).map(|(parent_fd, child_fd)| FdMapping { parent_fd, child_fd });
    command.fd_mappings(numbered.collect()).map_err(io::Error::other)?;
    Ok((command, Gate { door, reports, limits }))
}

fn add_files(
    sandbox: &Sandbox,
    job: &Job,
    limits: Limits,
    sources: &mut Sources,
    words: &mut Words,
) {
    words.add(["--proc", "/proc", "--dev", "/dev"]);
    words.scratch(SHARED_MEMORY, "/dev/shm");
    words.scratch(limits.disk, "/tmp");
    // Bubblewrap makes these writable and as large as it likes.
    let mut sealed = vec![Path::new("/dev"), Path::new("/")];
    for (place, mount) in &sandbox.mounts.0 {
        match mount {
            Mount::System => words.bind(place, place),
            Mount::Ours(real) => words.bind(&sources.reach(real), place),
            Mount::Link(target) => words.add([Path::new("--symlink"), target, place]),
            Mount::EmptyFile => words.bind(Path::new("/dev/null"), place),
            Mount::EmptyFolder => {
                words.scratch(SHARED_MEMORY, place);
                sealed.push(place);
            }
        }
    }
    if let Some((real, place)) = &job.extra_file {
        words.bind(&sources.reach(real), place);
    }
    let folder = sources.reach(job.folder);
    match job.purpose {
        Purpose::Play => words.bind(&folder, Path::new(HOME_OF_THE_BOT)),
        Purpose::Build => {
            words.bind(&folder, Path::new("/source"));
            words.scratch(limits.disk, HOME_OF_THE_BOT);
        }
    }
    sealed.into_iter().for_each(|place| words.add([Path::new("--remount-ro"), place]));
    words.add(["--chdir", HOME_OF_THE_BOT]);
}

fn add_environment(sandbox: &Sandbox, job: &Job, words: &mut Words) {
    words.add([
        "--clearenv",
        "--setenv",
        "HOME",
        "/tmp",
        "--setenv",
        "LANG",
        "C.UTF-8",
        "--setenv",
        "PATH",
    ]);
    words.add([&sandbox.path]);
    for (name, value) in &job.variables {
        words.add(["--setenv", name, value]);
    }
}

/// These limits are each process's own, so they only back up the supervisor, which names the limit
/// that was passed. They are set inside, where they count no other sandbox's processes.
fn add_program(job: &Job, limits: Limits, words: &mut Words) {
    words.add(["--", "prlimit", "--core=0"]);
    words.add([
        format!("--nproc={}", 2 * limits.processes),
        format!("--data={}", limits.memory.saturating_add(UNTOUCHED)),
        format!("--fsize={}", limits.disk),
        format!("--nofile={OPEN_FILES}"),
    ]);
    let task = if job.purpose == Purpose::Build { BUILD } else { PLAY };
    words.add(["--", "/bin/sh", "-c", &format!("{AT_THE_GATE}; {task}"), "sh"]);
    words.add(job.words);
}
