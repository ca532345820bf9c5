//! Entries, the sandbox, and playing programs against each other.
//!
//! A [`Source`] is unpacked to an [`Entry`], which a [`Builder`] makes ready to run, in a [`Sandbox`] or
//! not. A [`Contestant`] is such a program, a plain command or a house player. [`play`] runs the games
//! that a [`Schedule`] hands out, several at once.

mod build;
mod contestant;
mod course;
mod digest;
mod entry;
mod play;
mod problem;
mod python;
#[cfg_attr(not(target_os = "linux"), path = "sandbox/unsupported.rs")]
mod sandbox;
mod starters;
mod text;
mod toolchains;
mod walls;

pub use build::{Build, Builder};
pub use contestant::Contestant;
pub use course::{Download, Grades, Roster, Student, Submission, Work};
pub use digest::Digest;
pub use entry::{Entry, Source, is_source_file};
pub use play::{
    Conditions, Ending, Fixture, Forfeit, Log, Openings, PlayedGame, Schedule, Step, TimeControl,
    Trial, TrialLength, mix, play, play_match,
};
pub use problem::Problem;
pub use sandbox::Sandbox;
pub use starters::Starter;
pub use toolchains::Toolchains;
pub use walls::{Limits, Walls};
