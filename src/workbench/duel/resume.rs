//! Picking a match up from its records.

use anyhow::{Context, ensure};

use super::{Plan, Tally};
use crate::games::tell;
use crate::table::one_line;
use crate::workbench::arena::{Entry, Finished, Tag};

/// Counts the games of the file's last match, or of the one with `seed`, and adopts its seed.
pub(super) fn recall(
    entries: Vec<Entry>,
    seed: Option<u64>,
    plan: &mut Plan,
    tally: &mut Tally,
) -> anyhow::Result<()> {
    if entries.is_empty() {
        return Ok(());
    }
    let wanted = seed.map(|seed| seed.to_string());
    let is_wanted = |tag: &&Tag| wanted.as_ref().is_none_or(|seed| *seed == tag.seed);
    let last = entries.iter().rev().find_map(|it| Some((it, it.tag.as_ref().filter(is_wanted)?)));
    let (last, tag) = last.with_context(|| match &wanted {
        Some(seed) => format!("cannot resume: the file holds no match with seed {seed}"),
        None => "cannot resume: the file's records were not written by `parlor match`".to_owned(),
    })?;
    ensure!(
        plan.fits(last, tag),
        "cannot resume: the file's match is {}, {}, with --move-time {}ms and --opening-plies {}; \
         give the same, or another file",
        last.record.ruleset,
        one_line(&sides(last, tag).join(" v ")),
        tag.move_time_ms,
        tag.opening_plies,
    );
    let seed = tag.seed.clone();
    plan.seed = seed.parse().context("cannot resume: the seed in the file is not a number")?;

    for entry in entries {
        let Some(tag) = entry.tag.clone().filter(|tag| tag.seed == seed && plan.fits(&entry, tag))
        else {
            continue;
        };
        let index = tag.game.checked_sub(1).filter(|&index| !tally.has(index));
        let game =
            |index| Finished::recall(index, entry.record, tag.opening_plies.into(), tag.startups);
        if let Some(game) = index.and_then(game) {
            tally.add(&game);
        }
    }
    tell(format!("note: resuming after {} games", tally.games()));
    Ok(())
}

/// The players' names in the order of the command line.
fn sides<'a>(entry: &'a Entry, tag: &Tag) -> Vec<&'a str> {
    let mut names: Vec<&str> = entry.record.players.iter().map(|it| it.name.as_str()).collect();
    if tag.game.is_multiple_of(2) {
        names.reverse();
    }
    names
}

impl Plan {
    fn fits(&self, entry: &Entry, tag: &Tag) -> bool {
        entry.record.ruleset == self.ruleset
            && sides(entry, tag) == self.names
            && tag.opening_plies == self.opening_plies
            && u128::from(tag.move_time_ms) == self.move_time.as_millis()
    }

    pub(super) fn tag(&self, game: &Finished) -> Tag {
        Tag {
            game: game.index + 1,
            seed: self.seed.to_string(),
            opening_plies: self.opening_plies,
            move_time_ms: self.move_time.as_millis() as u64,
            startups: game.startups.clone(),
        }
    }
}
