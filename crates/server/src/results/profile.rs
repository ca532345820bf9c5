//! A player's record, and the rankings.

use parlor_api::{Outcome, PlayerId, Profile, Rankings, RulesetRecord};
use parlor_rules::Ruleset;

use super::Results;
use super::queries::{self, Tally};
use crate::accounts::queries as accounts;
use crate::problem::{Problem, Result};
use crate::store::Db;

impl Results {
    pub(crate) async fn profile(&self, id: &PlayerId) -> Result<Profile> {
        let mut db = self.store.read().await?;
        let row = accounts::living_player(&mut db, id).await?;
        let row = row.ok_or_else(|| Problem::not_found("player"))?;
        let tallies = queries::tallies(&mut db, id).await?;
        let mut records = Vec::new();
        for &ruleset in Ruleset::ALL {
            let own: Vec<&Tally> =
                tallies.iter().filter(|tally| tally.ruleset == ruleset).collect();
            if !own.is_empty() {
                records.push(ruleset_record(&mut db, id, ruleset, &own).await?);
            }
        }
        let owner = match &row.owner {
            Some(owner) => Some(accounts::player(&mut db, owner).await?),
            None => None,
        };
        Ok(Profile { player: row.player, owner, created_at: row.created_at.millis(), records })
    }

    pub(crate) async fn rankings(&self, ruleset: Ruleset) -> Result<Rankings> {
        let mut db = self.store.read().await?;
        Ok(Rankings {
            ratings: queries::best_ratings(&mut db, ruleset).await?,
            high_scores: queries::best_scores(&mut db, ruleset).await?,
        })
    }
}

async fn ruleset_record(
    db: &mut Db,
    player: &PlayerId,
    ruleset: Ruleset,
    tallies: &[&Tally],
) -> Result<RulesetRecord> {
    let count = |outcome| {
        tallies.iter().find(|tally| tally.outcome == outcome).map_or(0, |tally| tally.games)
    };
    Ok(RulesetRecord {
        ruleset,
        games: tallies.iter().map(|tally| tally.games).sum(),
        wins: count(Outcome::Win),
        draws: count(Outcome::Draw),
        losses: count(Outcome::Loss),
        best_score: tallies.iter().filter_map(|tally| tally.best_score).max(),
        rating: queries::rating(db, player, ruleset).await?,
        history: queries::rating_history(db, player, ruleset).await?,
    })
}
