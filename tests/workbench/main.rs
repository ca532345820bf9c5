//! The offline commands, through the real binary and with real child processes.
//!
//! No test depends on speed. A bot that should answer has a minute, and one that should run out
//! of time never answers.

// The bots are Python scripts that use Unix's processes and locks.
#![cfg(unix)]
#![allow(clippy::unwrap_used)]

mod ask;
mod desk;
mod faults;
mod matches;
mod positions;
mod processes;
mod protocols;
mod records;
mod resuming;
mod starters;
mod tournaments;
