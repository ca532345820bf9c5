//! Whole tournaments, played out with made-up results.

mod absences;
mod examples;
mod properties;
mod run;
mod stats;
