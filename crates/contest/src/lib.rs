//! Parlor's referee, clocks, pairings, standings and statistics.

mod clock;
mod rating;
mod referee;
mod series;
mod sprt;
pub mod stats;
mod strength;
mod tournament;

pub use clock::MoveClock;
pub use rating::Rating;
pub use referee::{Referee, Refusal};
pub use series::Series;
pub use sprt::{EloModel, Hypothesis, Sprt, SprtError};
pub use strength::{Mean, Outcomes, Strength};
pub use tournament::{Bracket, Format, Pairing, Played, Standing, Tournament, TournamentError};
