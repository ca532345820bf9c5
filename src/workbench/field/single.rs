//! The one PLAYER of a command such as `parlor connect`.

use std::str::FromStr;

use anyhow::Context;
use parlor_arena::Contestant;
use parlor_bots::{CancelToken, SpecError};
use parlor_rules::Rules;

use super::player::{Kind, Written};
use super::{Class, Isolation, Request, stem_of};
use parlor_text::table::one_line;

#[derive(Clone)]
pub(crate) struct SinglePlayer {
    text: String,
    /// What stood before `=`, or else `bot` for `bot.zip` and for `python3 bot.py`.
    pub(crate) nickname: String,
}

impl FromStr for SinglePlayer {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<SinglePlayer, SpecError> {
        let written = Written::parse(text, false)?;
        let nickname = match (&written.name, &written.kind) {
            (Some(name), _) => name.clone(),
            (None, Kind::Spec(spec)) => spec.short_name(),
            (None, Kind::Entry(..)) => stem_of(&written).unwrap_or_else(|| "bot".to_owned()),
        };
        Ok(SinglePlayer { text: text.to_owned(), nickname: one_line(&nickname) })
    }
}

impl SinglePlayer {
    /// Builds it, if it is an entry, to run with our own rights.
    pub(crate) fn prepare(&self, ruleset: Rules) -> anyhow::Result<Contestant> {
        if let Kind::Spec(spec) = Written::parse(&self.text, false)?.kind {
            // The ruleset was not on the command line, so a misfit is no wrong usage.
            spec.check(ruleset.ruleset())?;
        }
        self.prepare_in(ruleset, &Isolation::default())
    }

    pub(crate) fn prepare_in(
        &self,
        ruleset: Rules,
        isolation: &Isolation,
    ) -> anyhow::Result<Contestant> {
        let request = Request {
            ruleset,
            players: std::slice::from_ref(&self.text),
            against: &[],
            class: &Class::default(),
            isolation,
            outputs: Vec::new(),
        };
        let field = request.gather(1, &CancelToken::default())?;
        field.entrants.first().context("no player was given")?.required().cloned()
    }
}
