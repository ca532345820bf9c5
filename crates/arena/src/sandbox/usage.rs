//! What the processes of one sandbox use, read from the sandbox's own `/proc`, which none can leave.

use std::collections::HashMap;
use std::ffi::CStr;
use std::io;
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::fs::{self, Dir, Mode, OFlags};
use rustix::process::Pid;

/// Empty files take no room in `/tmp`, and the kernel's memory all the same.
const MOST_FILES: u64 = 10_000;
/// The number of bubblewrap's own process, which waits for the others.
const INIT: u32 = 1;

/// One look at the whole sandbox.
#[derive(Default)]
pub(super) struct Usage {
    /// Since the look before.
    pub(super) cpu: Duration,
    /// Whether a process has ended since then. If nobody waited for it, its last moments are in no figure.
    pub(super) has_lost_one: bool,
    /// Pages that processes share count for each.
    pub(super) resident: u64,
    pub(super) threads: u64,
}

#[derive(Clone, Copy, Default)]
struct CpuTime {
    own: Duration,
    /// Of the children that it has waited for.
    reaped: Duration,
}

/// The fields of `/proc/N/stat` that we use.
struct Stat {
    time: CpuTime,
    is_zombie: bool,
    threads: u64,
    resident: u64,
}

pub(super) struct Meter {
    processes: OwnedFd,
    /// The folders that it can write to. They can still be measured when it has ended.
    scratch: Vec<OwnedFd>,
    known: HashMap<u32, CpuTime>,
    /// The time of ended processes that has been counted, and that will show again in their parents'.
    counted: Duration,
}

impl Meter {
    pub(super) fn new(first_process: Pid) -> io::Result<Meter> {
        let open = |folder: &str| {
            let path = format!("/proc/{}/root{folder}", first_process.as_raw_nonzero());
            fs::open(path, OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())
        };
        let mut scratch = vec![open("/tmp")?, open("/dev/shm")?, open("/bot")?];
        scratch.retain(|folder| {
            fs::fstatvfs(folder).is_ok_and(|it| !it.f_flag.contains(fs::StatVfsMountFlags::RDONLY))
        });
        let mut meter = Meter {
            processes: open("/proc")?,
            scratch,
            known: HashMap::new(),
            counted: Duration::ZERO,
        };
        meter.look()?;
        Ok(meter)
    }

    pub(super) fn look(&mut self) -> io::Result<Usage> {
        let mut usage = Usage::default();
        let mut reaped = Duration::ZERO;
        let mut earlier = std::mem::take(&mut self.known);
        for id in self.numbers_in(".")? {
            let Some(stat) = self.stat_of_process(id) else { continue };
            let before = earlier.remove(&id).unwrap_or_default();
            usage.cpu += stat.time.own.saturating_sub(before.own);
            reaped += stat.time.reaped.saturating_sub(before.reaped);
            self.known.insert(id, stat.time);
            if id != INIT {
                usage.resident += stat.resident;
                usage.threads += stat.threads;
            }
        }
        usage.has_lost_one = !earlier.is_empty();
        self.counted += earlier.values().map(|time| time.own + time.reaped).sum::<Duration>();
        usage.cpu += reaped.saturating_sub(self.counted);
        self.counted = self.counted.saturating_sub(reaped);
        Ok(usage)
    }

    /// As [`Usage::resident`], with shared pages counted once and files' pages not at all. It is slower.
    pub(super) fn private_memory(&self) -> u64 {
        let of_process = |id: u32| {
            let rollup = self.read(&format!("{id}/smaps_rollup")).unwrap_or_default();
            let kib = |name: &str| {
                let line = rollup.lines().find_map(|line| line.strip_prefix(name))?;
                line.split_whitespace().next()?.parse::<u64>().ok()
            };
            let exact = kib("Pss_Anon:")
                .zip(kib("Pss_Shmem:"))
                .map(|(private, shared)| 1024 * (private + shared));
            exact.or_else(|| Some(self.stat_of_process(id)?.resident))
        };
        self.known.keys().copied().filter_map(of_process).sum()
    }

    pub(super) fn is_disk_full(&self) -> bool {
        let is_full = |it: fs::StatVfs| {
            it.f_bavail == 0 || it.f_files.saturating_sub(it.f_ffree) > MOST_FILES
        };
        self.scratch.iter().any(|folder| fs::fstatvfs(folder).is_ok_and(is_full))
    }

    fn stat_of_process(&self, id: u32) -> Option<Stat> {
        let mut stat = self.stat(&format!("{id}/stat"))?;
        // `stat` counts in steps of 10 ms. This is exact, but only for the first thread.
        let exact = self
            .read(&format!("{id}/schedstat"))
            .and_then(|text| text.split(' ').next()?.parse().ok());
        stat.time.own = stat.time.own.max(Duration::from_nanos(exact.unwrap_or(0)));
        // A process whose first thread has ended shows its memory only in the others.
        if stat.is_zombie && stat.threads > 1 {
            let threads = self.numbers_in(&format!("{id}/task")).unwrap_or_default();
            let resident = |thread| Some(self.stat(&format!("{id}/task/{thread}/stat"))?.resident);
            stat.resident = threads.into_iter().filter_map(resident).max().unwrap_or(0);
        }
        Some(stat)
    }

    fn stat(&self, path: &str) -> Option<Stat> {
        let text = self.read(path)?;
        // The program's name comes before these, and may hold anything. proc(5) numbers them from 3.
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let time = |ticks: u64| {
            Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second())
        };
        Some(Stat {
            time: CpuTime {
                own: time(field(14)? + field(15)?),
                reaped: time(field(16)? + field(17)?),
            },
            is_zombie: fields.first() == Some(&"Z"),
            threads: field(20)?,
            resident: field(24)? * rustix::param::page_size() as u64,
        })
    }

    /// None if the process has just ended.
    fn read(&self, path: &str) -> Option<String> {
        let file = fs::openat(&self.processes, path, OFlags::CLOEXEC, Mode::empty()).ok()?;
        let mut bytes = [0; 2048];
        let length = rustix::io::read(file, &mut bytes).ok()?;
        Some(String::from_utf8_lossy(&bytes[..length]).into_owned())
    }

    fn numbers_in(&self, folder: &str) -> io::Result<Vec<u32>> {
        let folder = fs::openat(
            &self.processes,
            folder,
            OFlags::DIRECTORY | OFlags::CLOEXEC,
            Mode::empty(),
        )?;
        let number = |name: &CStr| name.to_str().ok()?.parse().ok();
        Ok(Dir::new(folder)?
            .map_while(Result::ok)
            .filter_map(|child| number(child.file_name()))
            .collect())
    }
}
