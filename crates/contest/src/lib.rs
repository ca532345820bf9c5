//! Parlor's referee, clocks, pairings, standings and statistics.

mod clock;
mod fit;
mod ladder;
mod league_final;
mod opening;
mod rating;
mod referee;
mod series;
mod sprt;
pub mod stats;
mod strength;
mod tournament;

pub use clock::MoveClock;
pub use fit::{Encounter, FittedRating, fit_ratings};
pub use ladder::{Contender, Ladder};
pub use league_final::final_tables;
pub use opening::{open_at_random, quiet_move, random_opening};
pub use rating::Rating;
pub use referee::{Referee, Refusal};
pub use series::{Decision, Series};
pub use sprt::{EloModel, Hypothesis, Sprt, SprtError};
pub use strength::{Mean, Outcomes, Strength};
pub use tournament::{
    Bracket, Bye, Format, History, Pairing, Played, Standing, Table, Tournament, TournamentError,
};
