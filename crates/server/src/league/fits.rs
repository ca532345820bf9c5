//! This node's latest ratings of each league, and when they are worked out again.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use parlor_api::{LeagueStage, LeagueState};

use super::ratings::Ratings;
use super::{LeagueRow, Leagues, queries};
use crate::problem::{Problem, Result};

/// A fit that took longer than this is not waited for, where an older one will do.
const QUICK_FIT: Duration = Duration::from_millis(50);
/// Slow fits take no more than one part in this many of a core.
const SHARE_OF_A_CORE: u32 = 4;
const MOST_CACHED: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Freshness {
    /// With every result so far.
    Exact,
    /// In a large league, a few seconds old.
    Recent,
}

#[derive(Default)]
pub(super) struct RatingsCache(Mutex<HashMap<(String, bool), Arc<Slot>>>);

#[derive(Default)]
struct Slot {
    latest: Mutex<Option<Fit>>,
    fitting: tokio::sync::Mutex<()>,
}

#[derive(Clone)]
struct Fit {
    ratings: Arc<Ratings>,
    revision: i64,
    /// A league that shows as finished must show its last results too.
    state: LeagueState,
    cost: Duration,
    made_at: Instant,
}

impl RatingsCache {
    fn slot(&self, league: &LeagueRow, stage: LeagueStage) -> Arc<Slot> {
        let mut slots = self.0.lock();
        let key = (league.id.clone(), stage == LeagueStage::Final);
        if slots.len() >= MOST_CACHED && !slots.contains_key(&key) {
            slots.clear();
        }
        slots.entry(key).or_default().clone()
    }
}

impl Leagues {
    pub(super) async fn ratings(
        self: &Arc<Self>,
        league: &LeagueRow,
        stage: LeagueStage,
        freshness: Freshness,
    ) -> Result<Arc<Ratings>> {
        let slot = self.ratings.slot(league, stage);
        let latest = slot.latest.lock().clone();
        match latest {
            Some(fit) if fit.revision >= league.revision => Ok(fit.ratings),
            Some(fit)
                if freshness == Freshness::Recent
                    && fit.cost > QUICK_FIT
                    && fit.state == league.state =>
            {
                if fit.made_at.elapsed() > fit.cost * (SHARE_OF_A_CORE - 1)
                    && slot.fitting.try_lock().is_ok()
                {
                    let (leagues, league) = (self.clone(), league.clone());
                    // A failure has been logged, and the next request tries again.
                    self.services
                        .tasks
                        .spawn(async move { drop(leagues.fit(&slot, &league, stage).await) });
                }
                Ok(fit.ratings)
            }
            _ => self.fit(&slot, league, stage).await,
        }
    }

    /// Those who ask together share one fit.
    async fn fit(
        &self,
        slot: &Slot,
        league: &LeagueRow,
        stage: LeagueStage,
    ) -> Result<Arc<Ratings>> {
        let _alone = slot.fitting.lock().await;
        if let Some(fit) = slot.latest.lock().clone().filter(|fit| fit.revision >= league.revision)
        {
            return Ok(fit.ratings);
        }
        let began = Instant::now();
        let mut db = self.services.store.read_for_export().await?;
        // Read first, so that a change that comes meanwhile makes this fit an old one.
        let league = queries::league(&mut db, &league.id)
            .await?
            .ok_or_else(|| Problem::not_found("league"))?;
        let left_out =
            queries::disqualified_entries(&mut db, &league.id).await?.into_iter().collect();
        let scores = queries::scores(&mut db, &league.id, stage).await?;
        drop(db);
        let LeagueRow { revision, state, .. } = league;
        let ratings = Arc::new(
            tokio::task::spawn_blocking(move || Ratings::of(&league, scores, &left_out)).await?,
        );
        let fit = Fit {
            ratings: ratings.clone(),
            revision,
            state,
            cost: began.elapsed(),
            made_at: Instant::now(),
        };
        *slot.latest.lock() = Some(fit);
        Ok(ratings)
    }
}
