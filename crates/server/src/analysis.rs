//! Analysis on demand. Each request does a little more of the work, so none is long, no job
//! outlives its client, and any node can answer.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use parlor_api::AnalysisProgress;
use parlor_engine::{Analysis, Outlook};
use parlor_rules::Position;

use crate::app::App;
use crate::limits::{Address, Limit};
use crate::problem::Result;

const WORK_A_REQUEST: Duration = Duration::from_millis(400);
/// Twice this many are kept, in about 8 MB.
const OUTLOOKS_A_GENERATION: usize = 20_000;

/// The outlooks used lately, by a keyed hash of their position.
#[derive(Default)]
pub(crate) struct Outlooks {
    hasher: RandomState,
    generations: Mutex<[HashMap<u64, Outlook>; 2]>,
}

impl Outlooks {
    fn key(&self, position: &Position) -> u64 {
        self.hasher.hash_one((position.ruleset().name(), position.seats(), position.moves()))
    }

    fn get(&self, key: u64) -> Option<Outlook> {
        self.generations.lock().iter().find_map(|generation| generation.get(&key).cloned())
    }

    fn keep(&self, key: u64, outlook: Outlook) {
        let [newer, older] = &mut *self.generations.lock();
        if newer.len() >= OUTLOOKS_A_GENERATION {
            *older = std::mem::take(newer);
        }
        newer.insert(key, outlook);
    }
}

pub(crate) async fn outlook(app: &App, address: Address, position: &Position) -> Result<Outlook> {
    let key = app.outlooks.key(position);
    if let Some(outlook) = app.outlooks.get(key) {
        return Ok(outlook);
    }
    app.limits.spend(Limit::Analysis, address)?;
    let position = position.clone();
    let outlook = app.thinkers.analyse(move || Outlook::of(&position)).await?;
    app.outlooks.keep(key, outlook.clone());
    Ok(outlook)
}

pub(crate) async fn of_game(
    app: &App,
    address: Address,
    last: &Position,
) -> Result<AnalysisProgress> {
    let (began, mut position) = (Instant::now(), Position::new(last.ruleset(), last.seats())?);
    let mut outlooks = vec![outlook(app, address, &position).await?];
    for text in last.moves() {
        if began.elapsed() > WORK_A_REQUEST {
            break;
        }
        position.play(text)?;
        outlooks.push(outlook(app, address, &position).await?);
    }
    let positions = last.ply() + 1;
    Ok(AnalysisProgress {
        complete: outlooks.len() == positions,
        positions,
        analysis: Analysis::from_outlooks(last, outlooks),
    })
}
