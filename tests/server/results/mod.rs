//! Results are earned, kept and explained, as `docs/results.md` and `docs/formats.md` promise.

mod carrying_over;
mod decisions;
mod kept;
mod leaving;
mod no_shows;
mod openings;
mod rankings;
mod rating_rules;
mod removals;
mod replays;
mod spare_copies;
mod steering;
mod strangers;

pub(crate) mod people;
pub(crate) mod room;
pub(crate) mod sheet;
