//! Parlor's referee, clocks, pairings, standings and statistics.

mod rating;
pub mod stats;
mod tournament;

pub use rating::Rating;
pub use tournament::{Bracket, Format, Pairing, Played, Standing, Tournament, TournamentError};
