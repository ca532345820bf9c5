//! Whole tournaments, played out with made-up results.

mod absences;
mod examples;
mod league;
mod properties;
mod run;
mod stats;
