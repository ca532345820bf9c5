//! Changing what has been recorded: for a match that is struck or voided, or a seat that has changed hands.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use parlor_api::{MatchId, PlayerId, Remark};

use super::outcome::Tallied;
use super::tallies::TallyChanges;
use super::{queries, rerating};
use crate::game::{MatchConfig, queries as games};
use crate::store::{Db, Result, RulesetName};
use crate::time::Timestamp;

/// Takes the games of matches that have ended out of the tallies, ratings and high scores. The
/// matches are of one ruleset. Returns how many of the games had still counted.
pub(crate) async fn discount(
    db: &mut Db,
    matches: &[MatchConfig],
    remark: Remark,
) -> Result<usize> {
    let Some(ruleset) = matches.first().map(|config| RulesetName::of(config.ruleset)) else {
        return Ok(0);
    };
    let mut counted = 0;
    let mut correction = Correction::default();
    let mut rated_games = HashSet::new();
    let mut since = Timestamp::NEVER;
    for config in matches {
        let finished = queries::finished_in(db, &config.id).await?;
        counted += finished.iter().filter(|game| game.counts()).count();
        for (side, player) in config.visitors() {
            // An erased player has no tallies left.
            if !queries::lock_entry(db, &player.id, &config.id).await? {
                continue;
            }
            for (tallied, score) in finished.iter().filter_map(|game| game.of_side(side)) {
                correction.subtract(&player.id, ruleset, tallied, score);
                correction.tallies.add(&player.id, ruleset, Tallied::Void, None);
            }
            queries::delete_rated_games(db, &player.id, config).await?;
        }
        if config.is_rated() && config.players.len() > 1 {
            since = finished.iter().map(|game| game.ended_at).fold(since, Timestamp::min);
            rated_games.extend(finished.into_iter().map(|game| game.id));
        }
        let outcomes: String = config.players.iter().map(|_| Tallied::Void.initial()).collect();
        games::discount_games(db, &config.id, &outcomes, remark).await?;
    }

    correction.write(db).await?;
    if !rated_games.is_empty() {
        rerating::without(db, ruleset, &rated_games, since).await?;
    }
    Ok(counted)
}

/// Gives a player's part in these matches, none of them rated, to another id.
pub(crate) async fn hand_over(
    db: &mut Db,
    matches: &[MatchId],
    from: &PlayerId,
    to: &PlayerId,
) -> Result<()> {
    let mut correction = Correction::default();
    for id in matches {
        let Some((side, ruleset)) = queries::hand_over_entry(db, id, from, to).await? else {
            continue;
        };
        let finished = queries::finished_in(db, id).await?;
        for (tallied, score) in finished.iter().filter_map(|game| game.of_side(side as usize)) {
            correction.subtract(from, ruleset, tallied, score);
            correction.tallies.add(to, ruleset, tallied, score);
        }
    }
    correction.write(db).await
}

#[derive(Default)]
struct Correction {
    tallies: TallyChanges,
    /// Those who may have lost their best score.
    to_rescore: BTreeSet<(PlayerId, RulesetName)>,
}

impl Correction {
    fn subtract(
        &mut self,
        player: &PlayerId,
        ruleset: RulesetName,
        tallied: Tallied,
        score: Option<u32>,
    ) {
        self.tallies.subtract(player, ruleset, tallied);
        if score.is_some() {
            self.tallies.lock_all(player, ruleset);
            self.to_rescore.insert((player.clone(), ruleset));
        }
    }

    /// Comes after the games and entries have been changed.
    async fn write(self, db: &mut Db) -> Result<()> {
        self.tallies.write(db).await?;
        for (player, ruleset) in self.to_rescore {
            rescore(db, &player, ruleset).await?;
        }
        Ok(())
    }
}

async fn rescore(db: &mut Db, player: &PlayerId, ruleset: RulesetName) -> Result<()> {
    let mut best: BTreeMap<Tallied, Option<u32>> = BTreeMap::new();
    for (tallied, score) in queries::scores_of(db, player, ruleset).await? {
        let so_far = best.entry(tallied).or_default();
        *so_far = score.max(*so_far);
    }
    for tallied in Tallied::ALL.into_iter().filter(|&tallied| tallied != Tallied::Void) {
        let score = best.get(&tallied).copied().flatten();
        queries::set_best_score(db, player, ruleset, tallied, score).await?;
    }
    queries::find_high_score_again(db, player, ruleset).await
}
