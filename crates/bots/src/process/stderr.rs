//! Reads a program's standard error at all times, so that logging never blocks it.

use std::io::{self, Read, Write};
use std::process::ChildStderr;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use super::lines::Lines;
use super::tail::Tail;
use crate::printable;

/// How long to wait for a dead program's last words. A descendant that left the process group
/// could keep the pipe open for ever.
const LAST_WORDS: Duration = Duration::from_secs(1);

pub(super) struct Stderr {
    tail: Arc<Mutex<Tail>>,
    /// Disconnects at the end of the stream.
    open: mpsc::Receiver<()>,
    label: Option<String>,
}

impl Stderr {
    /// With a `label`, each line is also shown under that name.
    pub(super) fn drain(mut pipe: ChildStderr, label: Option<String>) -> io::Result<Self> {
        let (still_open, open) = mpsc::channel();
        let stderr = Self { tail: Arc::default(), open, label: label.clone() };
        let tail = Arc::clone(&stderr.tail);
        thread::Builder::new().name("bot stderr".into()).spawn(move || {
            let _still_open = still_open;
            let mut buffer = [0; 16 * 1024];
            let mut lines = Lines::default();
            loop {
                let count = match pipe.read(&mut buffer) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.unwrap_or(0),
                };
                tail.lock().push(&buffer[..count]);
                if let Some(label) = &label {
                    if count == 0 {
                        lines.finish()
                    } else {
                        lines.push(&buffer[..count])
                    }
                    lines.find(|_| None, |line| show(label, line));
                }
                if count == 0 {
                    break;
                }
            }
        })?;
        Ok(stderr)
    }

    /// Shows logging that came another way, if logging is shown at all.
    pub(super) fn show(&self, line: &str) {
        if let Some(label) = &self.label {
            show(label, line);
        }
    }

    /// The end of what a dead program wrote.
    pub(super) fn finish(&self) -> String {
        let _ = self.open.recv_timeout(LAST_WORDS);
        self.tail.lock().text()
    }
}

fn show(label: &str, line: &str) {
    let _ = io::stderr().write_all(format!("[{label}] {}\n", printable(line)).as_bytes());
}
