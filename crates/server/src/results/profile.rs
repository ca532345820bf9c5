//! A player's record, and the rankings.

use std::num::NonZeroU32;

use parlor_api::{PlayerId, Profile, RankingSize, Rankings, RulesetRecord};

use super::Results;
use super::outcome::Tallied;
use super::queries::{self, Tally};
use crate::accounts::queries as accounts;
use crate::problem::{Problem, Result};
use crate::store::{Db, RulesetName};

const LINES_A_PAGE: u32 = 100;

impl Results {
    pub(crate) async fn profile(&self, id: &PlayerId, scripts: bool) -> Result<Profile> {
        let mut db = self.store.read().await?;
        let row = accounts::living_player(&mut db, id).await?;
        let row = row.ok_or_else(|| Problem::not_found("player"))?;
        let mut tallies = queries::tallies(&mut db, id).await?;
        tallies.retain(|tally| tally.tallied != Tallied::Void);
        let mut records = Vec::new();
        let mut rulesets: Vec<RulesetName> = tallies.iter().map(|tally| tally.ruleset).collect();
        rulesets.retain(|name| scripts || !name.ruleset.is_script());
        rulesets.sort();
        rulesets.dedup();
        for ruleset in rulesets {
            let own: Vec<&Tally> =
                tallies.iter().filter(|tally| tally.ruleset == ruleset).collect();
            records.push(ruleset_record(&mut db, id, ruleset, &own).await?);
        }
        let owner = match &row.owner {
            Some(owner) => Some(accounts::player(&mut db, owner).await?),
            None => None,
        };
        Ok(Profile { player: row.player, owner, created_at: row.created_at.millis(), records })
    }

    /// Longest first.
    pub(crate) async fn ranking_sizes(&self) -> Result<Vec<RankingSize>> {
        let counts = queries::count_lines(&mut self.store.read().await?).await?;
        let size = |(name, lines): (RulesetName, u32)| RankingSize {
            ruleset: name.ruleset,
            script: name.script_ref(),
            lines,
        };
        Ok(counts.into_iter().map(size).collect())
    }

    pub(crate) async fn rankings(
        &self,
        ruleset: RulesetName,
        page: NonZeroU32,
    ) -> Result<Rankings> {
        let mut db = self.store.read().await?;
        let skipped = i64::from(page.get() - 1) * i64::from(LINES_A_PAGE);
        // One more than a page, to learn whether another follows.
        let most = LINES_A_PAGE + 1;
        let mut ratings = queries::best_ratings(&mut db, ruleset, skipped, most).await?;
        let mut high_scores = queries::best_scores(&mut db, ruleset, skipped, most).await?;
        let has_more = ratings.len().max(high_scores.len()) == most as usize;
        ratings.truncate(LINES_A_PAGE as usize);
        high_scores.truncate(LINES_A_PAGE as usize);
        Ok(Rankings { ratings, high_scores, next: page.get().checked_add(1).filter(|_| has_more) })
    }
}

async fn ruleset_record(
    db: &mut Db,
    player: &PlayerId,
    ruleset: RulesetName,
    tallies: &[&Tally],
) -> Result<RulesetRecord> {
    let count = |tallied| {
        let tally = tallies.iter().find(|tally| tally.tallied == tallied);
        tally.and_then(|tally| u32::try_from(tally.games).ok()).unwrap_or(0)
    };
    Ok(RulesetRecord {
        ruleset: ruleset.ruleset,
        script: ruleset.script_ref(),
        games: Tallied::ALL.into_iter().map(count).sum(),
        wins: count(Tallied::Win),
        draws: count(Tallied::Draw),
        losses: count(Tallied::Loss),
        best_score: tallies.iter().filter_map(|tally| tally.best_score).max(),
        rating: queries::rating(db, player, ruleset).await?,
        history: queries::rating_history(db, player, ruleset).await?,
    })
}
