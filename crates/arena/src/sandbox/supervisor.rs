//! Holds one sandbox to its limits, keeps its clock, and pauses it between its turns.

use std::io::{self, BufReader, PipeReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use parlor_bots::{Allowance, Fault, Limit, Supervisor};
use parlor_rules::Reason;
use rustix::process::{Pid, Signal, kill_process_group};

use super::usage::Meter;
use crate::Limits;

/// A look costs more than a quick move does, so moves between two looks are charged their wall time.
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);
/// By this much the kernel's coarser figures may run ahead of the wall clock.
const ROUNDING: Duration = Duration::from_millis(20);
/// A longer gap between two checks is the machine's stall, and does not count as waiting.
const LONGEST_GAP: Duration = Duration::from_millis(100);
/// The wall limit is this many times the time for a move, twice the start-up allowance, and a margin.
const WALL_FACTOR: u32 = 10;
const WALL_MARGIN: Duration = Duration::from_secs(2);
/// Bubblewrap, like a shell, reports a death by signal as this plus the signal's number.
const SIGNALLED: i32 = 128;

/// A runtime that is refused something dies of it, perhaps before we look. Its last words say of what.
const OUT_OF_MEMORY: [&str; 5] =
    ["MemoryError", "bad_alloc", "out of memory", "memory allocation of", "allocation failed"];
const OUT_OF_PROCESSES: [&str; 4] =
    ["can't start new thread", "unable to create native thread", "Cannot fork", "fork: "];

/// Dropping it kills all that is in the sandbox.
pub(crate) struct SandboxSupervisor {
    /// Every process in the sandbox is in this group, and cannot leave it.
    group: Pid,
    reports: BufReader<PipeReader>,
    meter: Meter,
    limits: Limits,
    looked_at: Instant,
    /// The CPU time that looks have found since it was last charged.
    uncharged: Duration,
    /// What quick moves were charged since then.
    prepaid: Duration,
    turn: Turn,
}

struct Turn {
    began: Instant,
    checked_at: Instant,
    waited: Duration,
    cpu_limit: Duration,
    wall_limit: Duration,
}

impl Turn {
    fn new(cpu_limit: Duration, wall_limit: Duration) -> Turn {
        let now = Instant::now();
        Turn { began: now, checked_at: now, waited: Duration::ZERO, cpu_limit, wall_limit }
    }
}

impl SandboxSupervisor {
    pub(super) fn new(
        group: Pid,
        reports: BufReader<PipeReader>,
        limits: Limits,
    ) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(reports.get_ref(), true)?;
        let meter = Meter::new(group)?;
        kill_process_group(group, Signal::STOP)?;
        Ok(Self {
            group,
            reports,
            meter,
            limits,
            looked_at: Instant::now(),
            uncharged: Duration::ZERO,
            prepaid: Duration::ZERO,
            turn: Turn::new(Duration::ZERO, Duration::ZERO),
        })
    }

    /// Lets it run, for at most this long by each clock.
    pub(crate) fn resume(&mut self, cpu_limit: Duration, wall_limit: Duration) {
        self.turn = Turn::new(cpu_limit, wall_limit);
        // If it has ended, that shows on its pipes.
        let _ = kill_process_group(self.group, Signal::CONT);
    }

    fn look(&mut self) -> Result<(), Fault> {
        let usage =
            self.meter.look().map_err(|cause| failure(&format!("cannot be watched: {cause}")))?;
        let watched = self.looked_at.max(self.turn.began).elapsed();
        // Otherwise a stream of brief children would think for nothing.
        let unseen = if usage.has_lost_one { watched.min(BETWEEN_LOOKS) } else { Duration::ZERO };
        self.uncharged += usage.cpu.max(unseen);
        self.looked_at = Instant::now();
        if usage.threads > self.limits.processes {
            Err(self.breach(Limit::Processes))
        } else if usage.resident > self.limits.memory
            && self.meter.private_memory() > self.limits.memory
        {
            Err(self.breach(Limit::Memory))
        } else if self.meter.is_disk_full() {
            Err(self.breach(Limit::Disk))
        } else {
            Ok(())
        }
    }

    /// The CPU time of this turn, unless that or the output is too much.
    fn charge(&self, output: u64) -> Result<Duration, Fault> {
        let cpu = self.uncharged.saturating_sub(self.prepaid);
        let wall = self.turn.began.elapsed();
        // On one core only a program that ran out of its turn can truly pass the wall clock.
        let charge = if cpu > wall + ROUNDING { cpu } else { cpu.min(wall) };
        if output > self.limits.output {
            Err(self.breach(Limit::Output))
        } else if charge > self.turn.cpu_limit {
            Err(self.breach(Limit::Time))
        } else {
            Ok(charge)
        }
    }

    fn breach(&self, limit: Limit) -> Fault {
        let Limits { memory, processes, disk, output } = self.limits;
        let Turn { cpu_limit, wall_limit, .. } = self.turn;
        let size = |bytes| ByteSize(bytes).to_string().replace(".0 ", " ");
        let passed = match limit {
            Limit::Time => format!("its time limit, {cpu_limit:?} of CPU time"),
            Limit::WallTime => format!("its time limit, {wall_limit:?} by the wall clock"),
            Limit::Memory => format!("the memory limit of {}", size(memory)),
            Limit::Processes => format!("the limit of {processes} processes and threads"),
            Limit::Disk => format!("the disk limit of {}", size(disk)),
            Limit::Output => format!("the output limit of {}", size(output)),
            other => format!("the {other} limit"),
        };
        let is_late = matches!(limit, Limit::Time | Limit::WallTime);
        let reason = if is_late { Reason::Time } else { Reason::Crash };
        let mut fault = Fault::new(reason, format!("passed {passed}"));
        fault.limit = Some(limit);
        fault
    }

    /// The program's exit code, which bubblewrap reports unless it has itself been killed.
    fn reported_exit(&mut self) -> Option<i32> {
        let mut reports = Vec::new();
        let _ = self.reports.read_to_end(&mut reports);
        let reports =
            serde_json::Deserializer::from_slice(&reports).into_iter::<serde_json::Value>();
        reports
            .map_while(Result::ok)
            .find_map(|report| report["exit-code"].as_i64()?.try_into().ok())
    }
}

impl Supervisor for SandboxSupervisor {
    fn begin_turn(&mut self, allowance: Allowance) {
        let wall_limit = WALL_FACTOR * allowance.thinking + 2 * allowance.startup + WALL_MARGIN;
        self.resume(allowance.total(), wall_limit);
    }

    fn check(&mut self, output: u64) -> Result<(), Fault> {
        self.turn.waited += self.turn.checked_at.elapsed().min(LONGEST_GAP);
        self.turn.checked_at = Instant::now();
        if self.looked_at.elapsed() >= BETWEEN_LOOKS {
            self.look()?;
        }
        self.charge(output)?;
        if self.turn.waited > self.turn.wall_limit {
            return Err(self.breach(Limit::WallTime));
        }
        Ok(())
    }

    fn end_turn(&mut self, output: u64) -> Result<Duration, Fault> {
        // It has just answered, so its group's number cannot have gone to another.
        let _ = kill_process_group(self.group, Signal::STOP);
        if self.looked_at < self.turn.began
            && self.looked_at.elapsed() < BETWEEN_LOOKS
            && output <= self.limits.output
        {
            let wall = self.turn.began.elapsed();
            self.prepaid += wall;
            return Ok(wall);
        }
        self.look()?;
        let charge = self.charge(output);
        self.uncharged = Duration::ZERO;
        self.prepaid = Duration::ZERO;
        charge
    }

    fn explain_exit(&mut self, status: ExitStatus, stderr: &str) -> Fault {
        let Some(code) = self.reported_exit() else {
            return failure(&format!("ended by itself ({status})"));
        };
        let signal = Some(code - SIGNALLED).filter(|signal| (1..=libc::SIGSYS).contains(signal));
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| stderr.contains(phrase));
        if self.meter.is_disk_full() || signal == Some(libc::SIGXFSZ) || says(&["File too large"]) {
            self.breach(Limit::Disk)
        } else if says(&OUT_OF_PROCESSES) || (says(&["fork"]) && says(&["temporarily unavailable"]))
        {
            self.breach(Limit::Processes)
        } else if says(&OUT_OF_MEMORY) {
            self.breach(Limit::Memory)
        } else {
            let status = signal.map_or(status, ExitStatus::from_raw);
            Fault::new(Reason::Crash, format!("ended before it moved ({status})"))
        }
    }
}

impl Drop for SandboxSupervisor {
    fn drop(&mut self) {
        // While bubblewrap lives and has reported no end, the group's number is still its child's.
        let is_running = self
            .reports
            .read(&mut [0])
            .is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock);
        if is_running {
            let _ = kill_process_group(self.group, Signal::KILL);
        }
    }
}

fn failure(how: &str) -> Fault {
    Fault::new(Reason::Abandoned, format!("was in a sandbox that {how}"))
}
