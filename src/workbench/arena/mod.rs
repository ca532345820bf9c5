//! What local matches and tournaments share: their options, one game, the output file and Ctrl-C.

mod deal;
mod game;
mod journal;
mod options;
mod stop;

use indicatif::{ProgressBar, ProgressStyle};

pub(super) use deal::{Deal, mix};
pub(super) use game::{Finished, Table};
pub(super) use journal::{Entry, Journal, Tag};
pub(super) use options::{Clock, PLAYER_HELP, Shared};
pub(super) use stop::{halt, on_stop};

use crate::games::tell;

/// A bar on standard error, if that is a terminal.
pub(super) fn progress_bar(games: Option<u64>) -> anyhow::Result<ProgressBar> {
    let (bar, template) = match games {
        Some(games) => (ProgressBar::new(games), "{bar:24} {pos}/{len}, {eta} left  {wide_msg}"),
        None => (ProgressBar::no_length(), "{spinner} {pos} games  {wide_msg}"),
    };
    let bar = bar.with_style(ProgressStyle::with_template(template)?);
    bar.tick();
    Ok(bar)
}

/// Writes a game to the output file, and reports its forfeit if it has one.
pub(super) fn publish(
    game: &Finished,
    title: &str,
    tag: Option<Tag>,
    journal: &mut Option<Journal>,
    progress: &ProgressBar,
) -> anyhow::Result<()> {
    let written = journal.as_mut().map_or(Ok(()), |journal| journal.append(&game.record, tag));
    for (seat, fault) in &game.faults {
        let name = &game.record.players[seat.index()].name;
        let again = journal.as_ref().filter(|_| written.is_ok()).map(Journal::how_to_ask);
        let report = format!("{title} forfeited ({}): {name} {fault}", fault.reason);
        progress.suspend(|| tell(report + &again.unwrap_or_default()));
    }
    written
}
