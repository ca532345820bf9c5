//! Results are earned, kept and explained, as `docs/results.md` and `docs/formats.md` promise.

/// Runs plain `async fn`s, which rustfmt can format, as tests on each database.
macro_rules! run_on_both_databases {
    ($($name:ident),* $(,)?) => {
        on_both_databases! {$(
            async fn $name(database) {
                super::$name(database).await;
            }
        )*}
    };
}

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
