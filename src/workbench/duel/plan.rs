//! Everything that decides which games a match plays.

use std::sync::Arc;

use parlor_arena::{Contestant, Openings};
use parlor_rules::Rules;

use crate::workbench::journal::{Identity, Settings};

pub(super) struct Plan {
    pub(super) ruleset: Rules,
    /// By side.
    pub(super) contestants: Arc<[Contestant]>,
    pub(super) identities: Vec<Identity>,
    /// None while a test is to go on until it decides.
    pub(super) games: Option<u64>,
    pub(super) seed: u64,
    pub(super) openings: Openings,
    pub(super) settings: Settings,
}

impl Plan {
    pub(super) fn names(&self) -> Vec<&str> {
        self.contestants.iter().map(|contestant| contestant.name.as_str()).collect()
    }
}
