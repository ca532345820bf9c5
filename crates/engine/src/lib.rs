//! Parlor's house players and solvers.

mod house;
mod level;
mod mcts;

pub use house::{House, prepare};
pub use level::{Level, UnknownLevel};
