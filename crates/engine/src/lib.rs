//! Parlor's house players, solvers and analysis.

mod analysis;
mod budget;
#[cfg(target_arch = "x86_64")]
mod cpu;
mod expert;
mod experts;
mod generic;
mod house;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod lab;
mod level;
mod outlook;
mod three;
mod tictactoe;
mod uttt;
mod yahtzee;

pub use analysis::{Analysis, Decision, Grade, Split, Unit};
pub use house::{House, prepare, solve};
pub use level::{Level, UnknownLevel};
pub use outlook::Outlook;
