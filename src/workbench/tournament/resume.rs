//! The games of earlier runs that still count: those whose players have not changed.

use std::collections::HashMap;

use anyhow::{Context, bail};
use parlor_arena::Digest;
use parlor_rules::Rules;

use super::archive::Archive;
use super::contest::Summary;
use crate::workbench::journal::{Identity, Line, Settings, describe_rules};

/// One game of one tournament.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GameKey {
    pub(super) seed: u64,
    /// The [`version`] of each side.
    pub(super) sides: [u64; 2],
    pub(super) rematch: u64,
    /// From 0.
    pub(super) index: u64,
}

pub(super) struct Earlier {
    ruleset: Rules,
    settings: Settings,
    wanted_seed: Option<u64>,
    has_records: bool,
    /// The seed and terms of the last game of the tournament to resume.
    last: Option<(u64, Rules, Settings)>,
    games: HashMap<GameKey, Summary>,
    /// By version, for each player that has passed its trial.
    styles: HashMap<u64, Option<String>>,
}

/// The same for the same player with the same code and odds.
pub(super) fn version(identity: &Identity) -> u64 {
    Digest::of([&identity.key, &identity.hash, &identity.odds.unwrap_or(1.0).to_string()]).number()
}

impl Earlier {
    pub(super) fn new(ruleset: Rules, settings: Settings, wanted_seed: Option<u64>) -> Earlier {
        Earlier {
            ruleset,
            settings,
            wanted_seed,
            has_records: false,
            last: None,
            games: HashMap::new(),
            styles: HashMap::new(),
        }
    }

    pub(super) fn add(&mut self, line: Line, archive: &mut Archive) -> anyhow::Result<()> {
        self.has_records = true;
        let Some(tag) = &line.tags.tournament else { return Ok(()) };
        let seed = tag
            .seed
            .parse()
            .ok()
            .filter(|seed| self.wanted_seed.is_none_or(|wanted| wanted == *seed));
        let (Some(seed), [first, second], [_, _]) =
            (seed, &tag.players[..], &line.record.players[..])
        else {
            return Ok(());
        };
        let rules = line.record.rules()?;
        self.last = Some((seed, rules, tag.settings.clone()));
        let has_our_terms = rules == self.ruleset && tag.settings == self.settings;
        let Some(game) = tag.recall(line.record.clone()).filter(|_| has_our_terms) else {
            return Ok(());
        };

        let key = GameKey {
            seed,
            sides: [version(first), version(second)],
            rematch: tag.rematch,
            index: game.index,
        };
        self.styles.extend(key.sides.into_iter().zip([first.style.clone(), second.style.clone()]));
        self.games.insert(key, Summary::of(&game, archive.store(&line)?));
        Ok(())
    }

    /// The seed of the tournament to resume, if the file had any games.
    pub(super) fn settle(&self) -> anyhow::Result<Option<u64>> {
        if !self.has_records {
            return Ok(None);
        }
        let (seed, ruleset, settings) =
            self.last.as_ref().with_context(|| match self.wanted_seed {
                Some(seed) => {
                    format!("cannot resume: the file holds no tournament with seed {seed}")
                }
                None => "cannot resume: the file's records do not say which tournament they are of"
                    .to_owned(),
            })?;
        if *ruleset != self.ruleset || *settings != self.settings {
            let ruleset = describe_rules(*ruleset, self.ruleset);
            bail!(
                "cannot resume: the file's tournament is {ruleset}, with {settings}; give the same, or another file"
            );
        }
        Ok(Some(*seed))
    }

    pub(super) fn style_of(&self, identity: &Identity) -> Option<&Option<String>> {
        self.styles.get(&version(identity))
    }

    pub(super) fn game(&self, key: GameKey) -> Option<&Summary> {
        self.games.get(&key)
    }
}
