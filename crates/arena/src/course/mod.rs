//! A class's work: what a course site hands over, and who should have handed in.

mod download;
mod folding;
mod matching;

mod roster;

pub use download::{Download, Submission};
pub use matching::Work;
pub use roster::{Roster, Student};
