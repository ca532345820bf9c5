//! Bubblewrap runs only on Linux, so elsewhere no sandbox can be made.

use std::convert::Infallible;
use std::ffi::OsStr;
use std::io;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use parlor_bots::{Allowance, Fault, Supervisor};

use crate::walls::Job;
use crate::{Limits, Toolchains, Walls};

/// A way to run programs that is known to work on this machine.
pub struct Sandbox {
    never: Infallible,
    pub(crate) limits: Limits,
}

pub(crate) struct Gate(Infallible);

pub(crate) struct SandboxSupervisor(Infallible);

impl Sandbox {
    /// Says why there is none.
    pub fn new(_: &Walls, _: &Toolchains) -> anyhow::Result<Sandbox> {
        anyhow::bail!(
            "the sandbox needs Linux. On Windows run Parlor in WSL 2, and on macOS in a Linux virtual machine."
        )
    }

    pub(crate) fn command(&self, _: &Job) -> io::Result<(Command, Gate)> {
        match self.never {}
    }

    pub(crate) fn path(&self) -> &OsStr {
        match self.never {}
    }
}

impl Gate {
    pub(crate) fn open(self) -> io::Result<SandboxSupervisor> {
        match self.0 {}
    }
}

impl SandboxSupervisor {
    pub(crate) fn resume(&mut self, _: Duration, _: Duration) {
        match self.0 {}
    }
}

impl Supervisor for SandboxSupervisor {
    fn begin_turn(&mut self, _: Allowance) {
        match self.0 {}
    }

    fn check(&mut self, _: u64) -> Result<(), Fault> {
        match self.0 {}
    }

    fn end_turn(&mut self, _: u64) -> Result<Duration, Fault> {
        match self.0 {}
    }

    fn explain_exit(&mut self, _: ExitStatus, _: &str) -> Fault {
        match self.0 {}
    }
}
