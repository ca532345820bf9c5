//! A child's pipes where they cannot be polled: a thread blocks on each.

use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::{READ_SIZE, Received};

pub(super) struct Pipes {
    input: Option<Sender<Vec<u8>>>,
    backlog: Arc<AtomicUsize>,
    output: Receiver<Vec<u8>>,
    buffer: Vec<u8>,
}

impl Pipes {
    pub(super) fn new(mut stdin: ChildStdin, mut stdout: ChildStdout) -> io::Result<Self> {
        let (input, unsent) = mpsc::channel::<Vec<u8>>();
        let backlog = Arc::new(AtomicUsize::new(0));
        let unwritten = Arc::clone(&backlog);
        thread::Builder::new().spawn(move || {
            for bytes in unsent {
                // What became of the reader shows on its output.
                let _ = stdin.write_all(&bytes);
                unwritten.fetch_sub(bytes.len(), Ordering::Relaxed);
            }
        })?;
        let (read, output) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; READ_SIZE];
            while let Ok(count @ 1..) = stdout.read(&mut buffer)
                && read.send(buffer[..count].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { input: Some(input), backlog, output, buffer: Vec::new() })
    }

    pub(super) fn send(&mut self, bytes: &[u8]) {
        if let Some(input) = &self.input {
            self.backlog.fetch_add(bytes.len(), Ordering::Relaxed);
            let _ = input.send(bytes.to_vec());
        }
    }

    pub(super) fn backlog(&self) -> usize {
        self.backlog.load(Ordering::Relaxed)
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    pub(super) fn receive(&mut self, wait: Duration) -> Received<'_> {
        match self.output.recv_timeout(wait) {
            Ok(bytes) => {
                self.buffer = bytes;
                Received::Bytes(&self.buffer)
            }
            Err(RecvTimeoutError::Timeout) => Received::Nothing,
            Err(RecvTimeoutError::Disconnected) => Received::Closed,
        }
    }
}
