//! A program and everything that it starts, killed as one.

use std::collections::BTreeSet;
use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};

use parking_lot::{Mutex, RwLock};

/// The ids of the groups that are alive.
static LIVE: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());
/// Read-locked while a group starts, so that [`stop_all`] misses none.
static STOPPED: RwLock<bool> = RwLock::new(false);

/// Kills every program at once, and lets no other start. Call it before exiting on a signal.
pub fn stop_all() {
    *STOPPED.write() = true;
    LIVE.lock().iter().for_each(|&id| system::kill(id));
}

/// Dropping it kills the group.
pub(super) struct Group(Option<Child>);

impl Group {
    pub(super) fn start(
        command: Command,
    ) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        let stopped = STOPPED.read();
        if *stopped {
            return Err(io::Error::other("Parlor is stopping"));
        }
        let mut child = system::start(command)?;
        LIVE.lock().insert(child.id());
        match (child.stdin.take(), child.stdout.take(), child.stderr.take(), Self(Some(child))) {
            (Some(stdin), Some(stdout), Some(stderr), group) => Ok((group, stdin, stdout, stderr)),
            _ => Err(io::Error::other("its standard streams are not pipes")),
        }
    }

    /// Whether the program itself has ended. Its descendants may live on.
    pub(super) fn has_ended(&mut self) -> bool {
        self.0.as_mut().is_none_or(system::has_ended)
    }

    pub(super) fn kill(&mut self) -> Option<ExitStatus> {
        let mut child = self.0.take()?;
        system::kill(child.id());
        // In case it has moved to another group.
        let _ = child.kill();
        // Until the wait, no other process can be given this id.
        LIVE.lock().remove(&child.id());
        #[cfg(unix)]
        super::watchdog::forget(child.id());
        child.wait().ok()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

    use crate::process::watchdog;

    /// A group of its own also keeps the terminal's Ctrl-C from looking like the program's crash.
    pub(super) fn start(mut command: Command) -> io::Result<Child> {
        watchdog::prepare();
        command.process_group(0).spawn().inspect(|child| watchdog::watch(child.id()))
    }

    pub(super) fn kill(id: u32) {
        if let Some(group) = i32::try_from(id).ok().and_then(Pid::from_raw) {
            let _ = kill_process_group(group, Signal::KILL);
        }
    }

    /// Leaves the child unreaped, so that its id still names its group.
    pub(super) fn has_ended(child: &mut Child) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(Pid::from_child(child)), options), Ok(None))
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    /// As on Unix, it keeps the console's Ctrl-C from looking like the program's crash.
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    pub(super) fn start(mut command: Command) -> io::Result<Child> {
        // The protocols are in UTF-8, and Python would read and write pipes in the system's code page.
        command.env("PYTHONIOENCODING", "utf-8");
        command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()
    }

    pub(super) fn kill(id: u32) {
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
    }

    pub(super) fn has_ended(child: &mut Child) -> bool {
        !matches!(child.try_wait(), Ok(None))
    }
}
