//! A child process that is spoken to in lines, under a deadline and in bounded memory.

mod group;
mod lines;
#[cfg(unix)]
mod polled;
mod stderr;
mod tail;
#[cfg(any(not(unix), test))]
mod threaded;
#[cfg(unix)]
mod watchdog;

use std::io;
use std::process::Stdio;
use std::time::{Duration, Instant};

use group::Group;
pub use group::stop_all;
pub(crate) use lines::Line;
use lines::Lines;
use parlor_rules::Reason;
#[cfg(unix)]
use polled::Pipes;
use stderr::Stderr;
use tail::Tail;
#[cfg(not(unix))]
use threaded::Pipes;

use crate::{Allowance, CancelToken, Fault, Launcher, Options, Supervisor};

/// The most input that may wait for a program to read it.
const MAX_BACKLOG: usize = 256 * 1024;
/// What one read can take: all of a default pipe, so that one late look sees a whole answer.
const READ_SIZE: usize = 64 * 1024;
/// How often a silent program is checked for life. Its children may keep its pipe open.
const LIFE_CHECK: Duration = Duration::from_millis(200);
const SUPERVISION: Duration = Duration::from_millis(10);
/// How long a program has to finish by itself once its input is closed.
const FAREWELL: Duration = Duration::from_millis(500);
const LONGEST_FAREWELL: Duration = Duration::from_secs(10);

/// What a pipe gave within a wait.
#[derive(Debug, PartialEq)]
enum Received<'a> {
    Bytes(&'a [u8]),
    Nothing,
    Closed,
}

pub(crate) struct Answer {
    pub(crate) line: String,
    /// The time that the process is charged for it.
    pub(crate) elapsed: Duration,
}

/// What a killed process leaves for the report.
pub(crate) struct Remains {
    /// If it ended by itself.
    pub(crate) exit: Option<Exit>,
    pub(crate) output: String,
    pub(crate) stderr: String,
    pub(crate) log: String,
}

pub(crate) struct Exit {
    pub(crate) is_success: bool,
    /// What it comes to in the middle of a game.
    pub(crate) fault: Fault,
}

/// Dropping it kills the process and its descendants.
pub(crate) struct Process {
    group: Group,
    pipes: Pipes,
    lines: Lines,
    output: Tail,
    /// The bytes of standard output in this turn.
    printed: u64,
    stderr: Stderr,
    closed: bool,
    supervisor: Option<Box<dyn Supervisor>>,
    cancel: CancelToken,
}

impl Process {
    /// Its logging is shown under `name`, if it is shown.
    pub(crate) fn start(
        launcher: &mut dyn Launcher,
        name: &str,
        options: &Options,
    ) -> io::Result<Self> {
        let mut command = launcher.command()?;
        // A bot that logs its environment must not log the key that it plays for.
        command.env_remove("PARLOR_PRIVATE_KEY").env_remove("PARLOR_KEYSTORE_PASSWORD");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, stdin, stdout, stderr) = Group::start(command)?;
        let label = options.show_stderr.then(|| name.to_owned());
        let mut process = Self {
            group,
            pipes: Pipes::new(stdin, stdout)?,
            lines: Lines::default(),
            output: Tail::default(),
            printed: 0,
            stderr: Stderr::drain(stderr, label, options.keep_log)?,
            closed: false,
            supervisor: None,
            cancel: options.cancel.clone(),
        };
        match launcher.supervise() {
            Ok(supervisor) => process.supervisor = supervisor,
            Err(cause) => {
                return Err(io::Error::other(format!("{cause}: {}", process.kill().stderr)));
            }
        }
        Ok(process)
    }

    /// Sends lines that need no answer. It never blocks.
    pub(crate) fn send(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() && self.pipes.backlog() <= MAX_BACKLOG {
            self.pipes.send(bytes);
        }
    }

    /// An answer that came with the last one, and so before its question.
    pub(crate) fn unasked(&mut self, read: impl FnMut(Line) -> Option<String>) -> Option<String> {
        self.lines.find(read, |line| self.stderr.show(line))
    }

    /// Sends a question, then offers each line of output to `read` until it finds the answer.
    pub(crate) fn ask(
        &mut self,
        question: &[u8],
        allowance: Allowance,
        read: impl FnMut(Line) -> Option<String>,
    ) -> Result<Answer, Fault> {
        if self.pipes.backlog() > MAX_BACKLOG {
            return Err(not_reading());
        }
        self.output.clear();
        self.printed = 0;
        let asked = Instant::now();
        self.pipes.send(question);
        if let Some(supervisor) = &mut self.supervisor {
            supervisor.begin_turn(allowance);
        }
        let line = self.listen(allowance.total(), read)?;
        let elapsed = match &mut self.supervisor {
            Some(supervisor) => supervisor.end_turn(self.printed + self.stderr.take_count())?,
            None => asked.elapsed(),
        };
        Ok(Answer { line, elapsed })
    }

    fn listen(
        &mut self,
        limit: Duration,
        mut read: impl FnMut(Line) -> Option<String>,
    ) -> Result<String, Fault> {
        let deadline = Instant::now() + limit;
        let mut left = if self.supervisor.is_some() { SUPERVISION } else { limit };
        let mut ended = false;
        loop {
            // The verdict follows a look at the pipe that began after the deadline or the exit,
            // so that our own lateness never costs a program its move.
            let last_look = left.is_zero() || ended;
            match self.pipes.receive(if ended { Duration::ZERO } else { left.min(LIFE_CHECK) }) {
                Received::Bytes(bytes) => {
                    self.printed += bytes.len() as u64;
                    self.output.push(bytes);
                    self.lines.push(bytes);
                }
                Received::Nothing => ended = self.group.has_ended(),
                Received::Closed => {
                    self.lines.finish();
                    self.closed = true;
                }
            }
            if let Some(answer) = self.lines.find(&mut read, |line| self.stderr.show(line)) {
                return Ok(answer);
            }
            self.closed |= last_look && ended;
            if self.cancel.is_cancelled() {
                return Err(Fault::new(Reason::Abandoned, "was stopped"));
            } else if self.closed {
                return Err(Fault::new(Reason::Crash, "closed its standard output"));
            } else if last_look && self.pipes.backlog() > 0 {
                return Err(not_reading());
            } else if last_look {
                return Err(Fault::new(Reason::Time, format!("made no move within {limit:?}")));
            }
            match &mut self.supervisor {
                Some(supervisor) => supervisor.check(self.printed + self.stderr.count())?,
                None => left = deadline.saturating_duration_since(Instant::now()),
            }
        }
    }

    pub(crate) fn take_log(&mut self) -> String {
        self.stderr.take_log()
    }

    pub(crate) fn kill(mut self) -> Remains {
        // A process closes its pipes a moment before its status can be read.
        let ended = self.closed && self.wait_for_end(FAREWELL);
        let status = self.group.kill().filter(|_| ended);
        let stderr = self.stderr.finish();
        let exit = status.map(|status| {
            let fault = match &mut self.supervisor {
                Some(supervisor) => supervisor.explain_exit(status, &stderr),
                None => Fault::new(Reason::Crash, format!("ended before it moved ({status})")),
            };
            Exit { is_success: status.success(), fault }
        });
        Remains { exit, output: self.output.text(), stderr, log: self.stderr.take_log() }
    }

    /// Lets the program read its last lines and leave, then kills whatever is left.
    pub(crate) fn dismiss(mut self, grace: Duration) {
        // Under a supervisor it runs only in its turns.
        if self.supervisor.is_none() && !self.cancel.is_cancelled() {
            self.pipes.close_input();
            self.wait_for_end(FAREWELL.saturating_add(grace).min(LONGEST_FAREWELL));
        }
        self.kill();
    }

    fn wait_for_end(&mut self, limit: Duration) -> bool {
        let began = Instant::now();
        while !self.group.has_ended() {
            if began.elapsed() > limit {
                return false;
            }
            std::thread::sleep(Duration::from_micros(200).max(began.elapsed() / 8));
        }
        true
    }
}

fn not_reading() -> Fault {
    Fault::new(Reason::Time, "does not read its standard input")
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::*;

    /// Both kinds of pipes must behave alike.
    macro_rules! pipes_test {
        ($name:ident, $pipes:ty) => {
            #[test]
            fn $name() {
                let mut cat = Command::new("cat");
                cat.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
                let (_group, stdin, stdout, _) = Group::start(cat).unwrap();
                let mut pipes = <$pipes>::new(stdin, stdout).unwrap();
                assert_eq!(pipes.receive(Duration::ZERO), Received::Nothing);

                // Far more than the pipes hold: a blocking write would never return.
                let sent: Vec<u8> = (0..2_000_000_u32).map(|n| n.to_le_bytes()[0]).collect();
                pipes.send(&sent);
                assert!(pipes.backlog() > 0);
                let mut echoed = Vec::new();
                loop {
                    match pipes.receive(Duration::from_secs(60)) {
                        Received::Bytes(bytes) => echoed.extend_from_slice(bytes),
                        Received::Nothing => {}
                        Received::Closed => break,
                    }
                    if echoed.len() == sent.len() {
                        pipes.close_input();
                    }
                }
                assert!(echoed == sent);
            }
        };
    }

    pipes_test!(polled_pipes_never_block, polled::Pipes);
    pipes_test!(threaded_pipes_never_block, threaded::Pipes);
}
