//! Running a program in some other way than as a plain command, such as in a sandbox.

use std::io;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use crate::Fault;

/// Starts one program, as often as it needs a new process.
pub trait Launcher: Send {
    /// The command for the next process. The caller connects its standard streams.
    fn command(&mut self) -> io::Result<Command>;

    /// Called once that command runs. An error is no fault of the program's.
    fn supervise(&mut self) -> io::Result<Option<Box<dyn Supervisor>>> {
        Ok(None)
    }
}

/// A program's time for one turn.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Allowance {
    /// For the move, with its grace.
    pub thinking: Duration,
    /// More, in a process's first turn.
    pub startup: Duration,
}

impl Allowance {
    /// Both together.
    pub fn total(self) -> Duration {
        self.thinking.saturating_add(self.startup)
    }
}

/// Keeps one process's clock in place of the wall clock, and holds it to its limits.
///
/// `output` is the number of bytes that the process has printed for this turn. A fault whose reason is
/// `Abandoned` is the supervisor's own.
pub trait Supervisor: Send {
    /// The program has been sent its turn.
    fn begin_turn(&mut self, allowance: Allowance);

    /// Called about every 10 ms until it answers. A fault ends the turn.
    fn check(&mut self, output: u64) -> Result<(), Fault>;

    /// It has answered. Returns the time to charge for the turn.
    fn end_turn(&mut self, output: u64) -> Result<Duration, Fault>;

    /// It has ended in its turn, with these last words on standard error.
    fn explain_exit(&mut self, status: ExitStatus, stderr: &str) -> Fault;
}
