//! Analysis on demand. Each request does a little more of the work, so none is long, no job
//! outlives its client, and any node can answer.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use parlor_api::AnalysisProgress;
use parlor_engine::{Analysis, Outlook};
use parlor_rules::{Position, Script};

use crate::limits::{Address, Limit, Limits};
use crate::problem::{Result, refuse};
use crate::search::SearchPool;

/// Short enough that a page can show its progress.
const WORK_A_REQUEST: Duration = Duration::from_millis(400);
/// Twice this many are kept, in about 8 MB.
const OUTLOOKS_A_GENERATION: usize = 20_000;

pub(crate) struct Analyser {
    search: Arc<SearchPool>,
    limits: Arc<Limits>,
    cache: OutlookCache,
}

impl Analyser {
    pub(crate) fn new(search: Arc<SearchPool>, limits: Arc<Limits>) -> Analyser {
        Analyser { search, limits, cache: OutlookCache::default() }
    }

    pub(crate) async fn outlook(&self, address: Address, position: &Position) -> Result<Outlook> {
        let key = self.cache.key(position);
        if let Some(outlook) = self.cache.get(key) {
            return Ok(outlook);
        }
        self.limits.spend(Limit::Analysis, address)?;
        let position = position.clone();
        let outlook = self.search.analyse(move || Outlook::of(&position)).await?;
        self.cache.insert(key, outlook.clone());
        Ok(outlook)
    }

    /// As much as is ready of the analysis of the game that led to `last`.
    pub(crate) async fn game(
        &self,
        address: Address,
        last: &Position,
        opening_plies: usize,
    ) -> Result<AnalysisProgress> {
        if let Err(cause) = Analysis::ensure_offered(last) {
            refuse!(Invalid, "{cause}.");
        }
        let mut position = last.back_to(0)?;
        let mut outlooks = vec![self.outlook(address, &position).await?];
        // Replaying is not counted, or a long game of a script would never get past what is ready.
        let mut worked = Duration::ZERO;
        for text in last.moves() {
            if worked > WORK_A_REQUEST {
                break;
            }
            position.play(text)?;
            let began = Instant::now();
            outlooks.push(self.outlook(address, &position).await?);
            worked += began.elapsed();
        }
        let positions = last.ply() + 1;
        Ok(AnalysisProgress {
            complete: outlooks.len() == positions,
            positions,
            analysis: Analysis::from_outlooks(last, outlooks).after_opening(opening_plies),
        })
    }
}

/// The outlooks used lately, by a keyed hash of their position.
#[derive(Default)]
struct OutlookCache {
    hasher: RandomState,
    generations: Mutex<[HashMap<u64, Outlook>; 2]>,
}

impl OutlookCache {
    fn key(&self, position: &Position) -> u64 {
        let rules = position.rules();
        let version = rules.script().map_or(rules.name(), Script::sha256);
        self.hasher.hash_one((version, position.seats(), position.moves()))
    }

    fn get(&self, key: u64) -> Option<Outlook> {
        self.generations.lock().iter().find_map(|generation| generation.get(&key).cloned())
    }

    fn insert(&self, key: u64, outlook: Outlook) {
        let [newer, older] = &mut *self.generations.lock();
        if newer.len() >= OUTLOOKS_A_GENERATION {
            *older = std::mem::take(newer);
        }
        newer.insert(key, outlook);
    }
}
