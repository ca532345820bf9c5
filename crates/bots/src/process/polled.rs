//! A child's pipes on Unix: a move costs one write, one poll and one read, on the calling thread.

use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{READ_SIZE, Received};

pub(super) struct Pipes {
    /// `None` once either side has closed it.
    stdin: Option<ChildStdin>,
    stdout: ChildStdout,
    unsent: Vec<u8>,
    buffer: Box<[u8]>,
}

impl Pipes {
    pub(super) fn new(stdin: ChildStdin, stdout: ChildStdout) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&stdin, true)?;
        rustix::io::ioctl_fionbio(&stdout, true)?;
        let buffer = vec![0; READ_SIZE].into();
        Ok(Self { stdin: Some(stdin), stdout, unsent: Vec::new(), buffer })
    }

    pub(super) fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
        self.flush();
    }

    fn flush(&mut self) {
        match self.stdin.as_mut().map(|stdin| stdin.write(&self.unsent)) {
            Some(Ok(written)) => drop(self.unsent.drain(..written)),
            Some(Err(error)) if is_passing(&error) => {}
            // What became of the reader shows on its output.
            _ => self.close_input(),
        }
    }

    pub(super) fn backlog(&self) -> usize {
        self.unsent.len()
    }

    pub(super) fn close_input(&mut self) {
        self.stdin = None;
        self.unsent.clear();
    }

    /// Waits for output, and feeds the backlog meanwhile. It may return early with nothing.
    pub(super) fn receive(&mut self, wait: Duration) -> Received<'_> {
        let wait = Timespec::try_from(wait).ok();
        let output = PollFd::new(&self.stdout, PollFlags::IN);
        // The reads and writes below do not block, so a failed poll only makes them early.
        match &self.stdin {
            Some(stdin) if !self.unsent.is_empty() => {
                let _ = poll(&mut [output, PollFd::new(stdin, PollFlags::OUT)], wait.as_ref());
                self.flush();
            }
            _ => drop(poll(&mut [output], wait.as_ref())),
        }
        match self.stdout.read(&mut self.buffer) {
            Ok(count @ 1..) => Received::Bytes(&self.buffer[..count]),
            Err(error) if is_passing(&error) => Received::Nothing,
            _ => Received::Closed,
        }
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}
