//! Reads a program's standard error at all times, so that logging never blocks it.

use std::io::{self, Read, Write};
use std::process::ChildStderr;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::lines::Lines;
use super::tail::Tail;
use crate::printable;

/// How long to wait for a dead program's last words. A descendant that left the process group
/// could keep the pipe open for ever.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// How long to wait for logging that is still in the pipe. A program may never stop writing.
const CATCHING_UP: Duration = Duration::from_millis(50);
/// The most bytes of a log between two takings.
const LONGEST_LOG: usize = 2048;

pub(super) struct Stderr {
    heard: Arc<Mutex<Heard>>,
    pipe: system::Pipe,
    /// Disconnects at the end of the stream.
    open: mpsc::Receiver<()>,
    label: Option<String>,
    keeps_log: bool,
}

#[derive(Default)]
struct Heard {
    tail: Tail,
    /// One byte more than [`LONGEST_LOG`] shows that it was cut.
    log: Vec<u8>,
    count: u64,
}

impl Heard {
    fn add_to_log(&mut self, bytes: &[u8]) {
        let room = LONGEST_LOG + 1 - self.log.len();
        self.log.extend_from_slice(&bytes[..bytes.len().min(room)]);
    }
}

impl Stderr {
    /// With a `label`, each line is also shown under that name.
    pub(super) fn drain(
        pipe: ChildStderr,
        label: Option<String>,
        keeps_log: bool,
    ) -> io::Result<Self> {
        let (still_open, open) = mpsc::channel();
        let heard = Arc::<Mutex<Heard>>::default();
        let stderr = Self {
            heard: Arc::clone(&heard),
            pipe: system::Pipe::of(&pipe)?,
            open,
            label: label.clone(),
            keeps_log,
        };
        thread::Builder::new().name("bot stderr".into()).spawn(move || {
            let _still_open = still_open;
            read_to_end(pipe, &heard, label.as_deref());
        })?;
        Ok(stderr)
    }

    /// Takes logging that came another way.
    pub(super) fn show(&self, line: &str) {
        if self.keeps_log {
            self.heard.lock().add_to_log(format!("{line}\n").as_bytes());
        }
        if let Some(label) = &self.label {
            show(label, line);
        }
    }

    /// The bytes written since [`Stderr::take_count`].
    pub(super) fn count(&self) -> u64 {
        self.heard.lock().count
    }

    pub(super) fn take_count(&self) -> u64 {
        std::mem::take(&mut self.heard.lock().count)
    }

    /// The start of what was written since the last call.
    pub(super) fn take_log(&self) -> String {
        if !self.keeps_log {
            return String::new();
        }
        let began = Instant::now();
        while self.pipe.has_unread() && began.elapsed() < CATCHING_UP {
            thread::sleep(Duration::from_micros(50));
        }
        let log = std::mem::take(&mut self.heard.lock().log);
        let text = printable(&String::from_utf8_lossy(&log));
        if log.len() > LONGEST_LOG { text + " [cut]\n" } else { text }
    }

    /// The end of what a dead program wrote.
    pub(super) fn finish(&self) -> String {
        let _ = self.open.recv_timeout(LAST_WORDS);
        self.heard.lock().tail.text()
    }
}

fn read_to_end(mut pipe: ChildStderr, heard: &Mutex<Heard>, label: Option<&str>) {
    let mut buffer = [0; 16 * 1024];
    let mut lines = Lines::default();
    loop {
        // Bytes leave the pipe under the lock, so whoever finds the pipe empty finds them in the log.
        let early_lock = system::wait_for_bytes(&pipe).then(|| heard.lock());
        let count = match pipe.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            read => read.unwrap_or(0),
        };
        let mut heard = early_lock.unwrap_or_else(|| heard.lock());
        heard.tail.push(&buffer[..count]);
        heard.add_to_log(&buffer[..count]);
        heard.count += count as u64;
        drop(heard);
        if let Some(label) = label {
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
}

fn show(label: &str, line: &str) {
    let _ = io::stderr().write_all(format!("[{label}] {}\n", printable(line)).as_bytes());
}

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::fd::{AsFd, OwnedFd};
    use std::process::ChildStderr;

    use rustix::event::{PollFd, PollFlags, poll};

    pub(super) struct Pipe(OwnedFd);

    impl Pipe {
        pub(super) fn of(pipe: &ChildStderr) -> io::Result<Pipe> {
            pipe.as_fd().try_clone_to_owned().map(Pipe)
        }

        pub(super) fn has_unread(&self) -> bool {
            rustix::io::ioctl_fionread(&self.0).is_ok_and(|bytes| bytes > 0)
        }
    }

    /// Whether a read will now return at once.
    pub(super) fn wait_for_bytes(pipe: &ChildStderr) -> bool {
        poll(&mut [PollFd::new(pipe, PollFlags::IN)], None).is_ok()
    }
}

/// Here a pipe cannot be polled, so a line may be logged under the move after its own.
#[cfg(not(unix))]
mod system {
    use std::io;
    use std::process::ChildStderr;

    pub(super) struct Pipe;

    impl Pipe {
        pub(super) fn of(_: &ChildStderr) -> io::Result<Pipe> {
            Ok(Pipe)
        }

        pub(super) fn has_unread(&self) -> bool {
            false
        }
    }

    pub(super) fn wait_for_bytes(_: &ChildStderr) -> bool {
        false
    }
}
