//! The offline commands, through the real binary and with real child processes.
//!
//! No test depends on speed. A bot that should answer has a minute, and one that should run out
//! of time never answers.

// The bots are Python scripts that use Unix's processes and locks.
#![cfg(unix)]
#![allow(clippy::unwrap_used)]

mod ask;
mod clocks;
mod codingame;
mod desk;
mod downloads;
mod entries;
mod faults;
mod leagues;
mod marks;
mod matches;
mod positions;
mod processes;
mod protocols;
mod records;
mod resuming;
#[cfg(target_os = "linux")]
mod sandbox;
mod scripts;
mod starters;
mod tournaments;
