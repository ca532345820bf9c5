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
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use group::Group;
pub use group::stop_all;
pub(crate) use lines::Line;
use lines::Lines;
#[cfg(unix)]
use polled::Pipes;
use stderr::Stderr;
use tail::Tail;
#[cfg(not(unix))]
use threaded::Pipes;

use crate::spec::CommandLine;

/// The most input that may wait for a program to read it.
const MAX_BACKLOG: usize = 256 * 1024;
/// What one read can take: all of a default pipe, so that one late look sees a whole answer.
const READ_SIZE: usize = 64 * 1024;
/// How often a silent program is checked for life. Its children may keep its pipe open.
const LIFE_CHECK: Duration = Duration::from_millis(200);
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

/// How a question ended.
pub(crate) enum Heard {
    Answer(String),
    Nothing,
    NotReading,
    Closed,
}

/// What a killed process leaves for the report.
pub(crate) struct Remains {
    /// Its status, if it ended by itself.
    pub(crate) exit: Option<ExitStatus>,
    pub(crate) output: String,
    pub(crate) stderr: String,
}

/// Dropping it kills the process and its descendants.
pub(crate) struct Process {
    group: Group,
    pipes: Pipes,
    lines: Lines,
    output: Tail,
    stderr: Stderr,
    closed: bool,
}

impl Process {
    /// With a `label`, the program's logging is shown under that name.
    pub(crate) fn start(command: &CommandLine, label: Option<String>) -> io::Result<Self> {
        let mut builder = Command::new(&command.program);
        builder.args(&command.arguments);
        // A bot that logs its environment must not log the key that it plays for.
        builder.env_remove("PARLOR_PRIVATE_KEY").env_remove("PARLOR_KEYSTORE_PASSWORD");
        builder.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, stdin, stdout, stderr) = Group::start(builder)?;
        Ok(Self {
            group,
            pipes: Pipes::new(stdin, stdout)?,
            lines: Lines::default(),
            output: Tail::default(),
            stderr: Stderr::drain(stderr, label)?,
            closed: false,
        })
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
        limit: Duration,
        mut read: impl FnMut(Line) -> Option<String>,
    ) -> Heard {
        if self.pipes.backlog() > MAX_BACKLOG {
            return Heard::NotReading;
        }
        self.output.clear();
        self.pipes.send(question);
        let deadline = Instant::now() + limit;
        let mut left = limit;
        let mut ended = false;
        loop {
            // The verdict follows a look at the pipe that began after the deadline or the exit,
            // so that our own lateness never costs a program its move.
            let last_look = left.is_zero() || ended;
            match self.pipes.receive(if ended { Duration::ZERO } else { left.min(LIFE_CHECK) }) {
                Received::Bytes(bytes) => {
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
                return Heard::Answer(answer);
            }
            self.closed |= last_look && ended;
            if self.closed {
                return Heard::Closed;
            } else if last_look {
                return if self.pipes.backlog() > 0 { Heard::NotReading } else { Heard::Nothing };
            }
            left = deadline.saturating_duration_since(Instant::now());
        }
    }

    pub(crate) fn kill(mut self) -> Remains {
        // A process closes its pipes a moment before its status can be read.
        let ended = self.closed && self.wait_for_end(FAREWELL);
        let exit = self.group.kill().filter(|_| ended);
        Remains { exit, output: self.output.text(), stderr: self.stderr.finish() }
    }

    /// Lets the program read its last lines and leave, then kills whatever is left.
    pub(crate) fn dismiss(mut self, grace: Duration) {
        self.pipes.close_input();
        self.wait_for_end(FAREWELL.saturating_add(grace).min(LONGEST_FAREWELL));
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

#[cfg(all(test, unix))]
mod tests {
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
