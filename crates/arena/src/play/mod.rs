//! Games between contestants: one at a table, and many by a schedule.

mod conditions;
mod deal;
mod game;
mod openings;
mod scheduler;
mod table;
mod trial;

pub use conditions::{Conditions, TimeControl};
pub use deal::mix;
pub use game::{Fixture, Forfeit, Log, PlayedGame};
pub use openings::Openings;
pub use scheduler::{Ending, Schedule, Step, play};
pub use table::play_match;
pub use trial::{Trial, TrialLength};
