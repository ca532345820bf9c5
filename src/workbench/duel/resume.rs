//! Picking a match up from its records.

use anyhow::{Context, bail, ensure};
use parlor_rules::Record;

use super::plan::Plan;
use super::tally::Tally;
use crate::games::tell;
use crate::workbench::journal::{Line, Tag, describe_rules};
use parlor_text::table::one_line;

/// What the file of `--out` held.
#[derive(Default)]
pub(super) struct Earlier {
    pub(super) lines: Vec<Line>,
}

impl Earlier {
    /// Counts the games of the file's last match, or of the one with `seed`, and adopts its seed.
    pub(super) fn recall(
        self,
        seed: Option<u64>,
        plan: &mut Plan,
        tally: &mut Tally,
    ) -> anyhow::Result<()> {
        if self.lines.is_empty() {
            return Ok(());
        }
        let tagged = |line: Line| Some((line.record, line.tags.r#match?));
        let games: Vec<(Record, Tag)> = self.lines.into_iter().filter_map(tagged).collect();
        let wanted = seed.map(|seed| seed.to_string());
        let last =
            games.iter().rfind(|(_, tag)| wanted.as_ref().is_none_or(|seed| *seed == tag.seed));
        let (record, tag) = last.with_context(|| match &wanted {
            Some(seed) => format!("cannot resume: the file holds no match with seed {seed}"),
            None => {
                "cannot resume: the file's records were not written by `parlor match`".to_owned()
            }
        })?;
        ensure!(
            has_the_terms(plan, record, tag),
            "cannot resume: the file's match is {}, {}, with {}; give the same, or another file",
            describe_rules(record.rules()?, plan.ruleset),
            one_line(&sides(record, tag).join(" v ")),
            tag.settings,
        );
        if let Some(name) = changed_player(plan, tag) {
            bail!(
                "cannot resume: {name}, or its --odds, has changed since those games; leave out --resume to begin anew"
            );
        }

        let seed = tag.seed.clone();
        plan.seed = seed.parse().context("cannot resume: the seed in the file is not a number")?;
        for (record, tag) in games {
            let fits = tag.seed == seed
                && has_the_terms(plan, &record, &tag)
                && changed_player(plan, &tag).is_none();
            if let Some(game) = tag.recall(record).filter(|game| fits && !tally.has(game.index)) {
                tally.add(&game);
            }
        }
        tell(format!("note: resuming after {} games", tally.games()));
        Ok(())
    }
}

/// The players' names in the order of the command line.
fn sides<'a>(record: &'a Record, tag: &Tag) -> Vec<&'a str> {
    let mut names: Vec<&str> = record.players.iter().map(|player| player.name.as_str()).collect();
    let turns = tag.game.saturating_sub(1).checked_rem(names.len() as u64).unwrap_or(0);
    names.rotate_right(turns as usize);
    names
}

fn has_the_terms(plan: &Plan, record: &Record, tag: &Tag) -> bool {
    record.rules() == Ok(plan.ruleset)
        && sides(record, tag) == plan.names()
        && tag.settings == plan.settings
}

/// The first release kept no hashes, and its games are taken on trust.
fn changed_player<'a>(plan: &'a Plan, tag: &Tag) -> Option<&'a str> {
    let mut pairs = plan.identities.iter().zip(&tag.players);
    let side = pairs.position(|(now, then)| now.hash != then.hash || now.odds != then.odds)?;
    Some(&plan.contestants[side].name)
}
