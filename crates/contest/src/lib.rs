//! Parlor's referee, clocks, pairings, standings and statistics.

mod clock;
mod rating;
mod referee;
mod series;
pub mod stats;
mod tournament;

pub use clock::MoveClock;
pub use rating::Rating;
pub use referee::{Referee, Refusal};
pub use series::Series;
pub use tournament::{Bracket, Format, Pairing, Played, Standing, Tournament, TournamentError};
