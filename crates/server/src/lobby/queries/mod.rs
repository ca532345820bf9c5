//! The SQL of lobbies, one file for each table.

mod contests;
mod lobbies;
mod matches;
mod members;

pub(super) use contests::*;
pub(crate) use lobbies::*;
pub(crate) use matches::*;
pub(super) use members::*;
