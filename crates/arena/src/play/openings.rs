//! The moves that are made before the players take over.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use parlor_contest::open_at_random;
use parlor_rules::{Position, Rules, RulesError};

use super::deal::Deal;
use crate::{Digest, text};

const MOST_LISTED: usize = 100_000;

/// Where games begin.
#[derive(Clone)]
pub enum Openings {
    /// After this many random moves, none of which ends the game.
    Random(u8),
    /// After each of these lines of moves in turn.
    Listed(Arc<[String]>),
}

impl Openings {
    /// A file with one opening a line: moves with blanks between them. A `#` begins a comment.
    pub fn read(path: &Path, ruleset: Rules, seats: u8) -> anyhow::Result<Openings> {
        let mut openings = Vec::new();
        for (number, line) in (1..).zip(text::read(path)?.lines()) {
            let before_comment = line.split('#').next().unwrap_or_default();
            // A spreadsheet quotes a cell that holds commas, and may put separators between cells.
            let words = before_comment.split(|c: char| c.is_whitespace() || c == '"');
            let moves: Vec<&str> = words
                .map(|word| word.trim_matches([',', ';']))
                .filter(|word| !word.is_empty())
                .collect();
            if moves.is_empty() {
                continue;
            }
            let position =
                Position::after(ruleset, seats, moves).with_context(|| format!("line {number}"))?;
            ensure!(position.result().is_none(), "line {number}: these moves end the game");
            ensure!(openings.len() < MOST_LISTED, "it has over {MOST_LISTED} openings");
            openings.push(position.moves().join(" "));
        }
        ensure!(!openings.is_empty(), "it has no opening");
        Ok(Openings::Listed(openings.into()))
    }

    /// The length of random ones.
    pub fn random_plies(&self) -> u8 {
        match self {
            Openings::Random(plies) => *plies,
            Openings::Listed(_) => 0,
        }
    }

    /// Of listed ones.
    pub fn hash(&self) -> Option<String> {
        match self {
            Openings::Random(_) => None,
            Openings::Listed(lines) => Some(format!("{:016x}", Digest::of(lines.iter()).number())),
        }
    }

    /// Whether games start from the first position.
    pub fn are_empty(&self) -> bool {
        matches!(self, Openings::Random(0))
    }

    pub(super) fn position(
        &self,
        ruleset: Rules,
        seats: u8,
        deal: Deal,
    ) -> Result<Position, RulesError> {
        match self {
            Openings::Random(plies) => {
                open_at_random(Position::start(ruleset, seats)?, *plies, deal.seed)
            }
            Openings::Listed(lines) => {
                let line = deal
                    .number
                    .checked_rem(lines.len() as u64)
                    .and_then(|place| lines.get(place as usize));
                Position::after(ruleset, seats, line.map_or("", String::as_str).split_whitespace())
            }
        }
    }
}
