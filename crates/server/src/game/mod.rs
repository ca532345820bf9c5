//! Games in play.
//!
//! A [`Play`] is a pure fold over a game's [`Event`]s. The [`table`] keeps live ones in memory,
//! the [`writer`] commits their events, and [`duty`] does what falls due when nobody moves.

pub(crate) mod actions;
pub(crate) mod duty;
mod ending;
mod event;
pub(crate) mod house;
mod play;
pub(crate) mod rows;
pub(crate) mod table;
mod terms;
mod view;
pub(crate) mod writer;

pub(crate) use event::Event;
pub(crate) use play::Play;
pub(crate) use terms::Terms;
