//! Changing players' tallies.

use std::collections::BTreeMap;

use parlor_api::PlayerId;

use super::outcome::Tallied;
use super::queries::{self, Tally};
use crate::store::{Db, Result, RulesetName};

/// One for each row, since a statement may not touch a row twice, and in a fixed order, which
/// keeps nodes from deadlock.
#[derive(Default)]
pub(super) struct TallyChanges(BTreeMap<(PlayerId, RulesetName, Tallied), Tally>);

impl TallyChanges {
    pub(super) fn add(
        &mut self,
        player: &PlayerId,
        ruleset: RulesetName,
        tallied: Tallied,
        score: Option<u32>,
    ) {
        let tally = self.row(player, ruleset, tallied);
        tally.games += 1;
        if tallied != Tallied::Void {
            tally.best_score = tally.best_score.max(score);
        }
    }

    /// It leaves the best score as it is.
    pub(super) fn subtract(&mut self, player: &PlayerId, ruleset: RulesetName, tallied: Tallied) {
        self.row(player, ruleset, tallied).games -= 1;
    }

    /// Has all of a player's rows locked in their turn, for a later change to any of them.
    pub(super) fn lock_all(&mut self, player: &PlayerId, ruleset: RulesetName) {
        for tallied in Tallied::ALL {
            self.row(player, ruleset, tallied);
        }
    }

    pub(super) async fn write(self, db: &mut Db) -> Result<()> {
        let mut tallies: Vec<Tally> = self.0.into_values().collect();
        queries::add_to_tallies(db, &tallies).await?;
        tallies.retain(|tally| tally.games <= 0);
        queries::delete_if_empty(db, &tallies).await
    }

    fn row(&mut self, player: &PlayerId, ruleset: RulesetName, tallied: Tallied) -> &mut Tally {
        let empty =
            || Tally { player: player.clone(), ruleset, tallied, games: 0, best_score: None };
        self.0.entry((player.clone(), ruleset, tallied)).or_insert_with(empty)
    }
}
