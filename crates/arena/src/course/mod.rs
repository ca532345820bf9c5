//! A class's work: what a course site hands over, and who should have handed in.

mod download;
mod folding;
mod grades;
mod matching;
mod roster;

pub use download::{Download, Submission};
pub use grades::Grades;
pub use matching::Work;
pub use roster::{Roster, Student};
