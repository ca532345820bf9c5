//! Leagues: uploaded entries, a ladder on which they play, and a final that gives marks.
//!
//! The server plays nothing itself. It keeps jobs, which runners lease. Every change to a league
//! begins by locking its row, so that uploads, results and the deadline come one at a time.

mod access;
mod challenges;
mod corrections;
mod downloads;
mod erasure;
mod exhibitions;
mod field;
mod final_stage;
mod fits;
mod games;
mod grades;
mod imports;
mod languages;
mod leases;
mod local_runner;
mod members;
mod planner;
pub(crate) mod queries;
mod ratings;
mod replay;
mod results;
mod roster_rows;
mod rows;
mod runners;
mod settings;
mod standings;
mod team_rows;
mod teams;
mod uploads;

use std::sync::Arc;

pub(crate) use access::{Insider, Staff};
use fits::RatingsCache;
pub(crate) use imports::LARGEST_DOWNLOAD;
pub(crate) use local_runner::LocalRunner;
use parking_lot::Mutex;
use planner::IdleLadders;
pub(crate) use rows::LeagueRow;
pub(crate) use runners::Runner;
use tokio::sync::Notify;
pub(crate) use uploads::{LARGEST_UPLOAD, Upload};

use crate::config::Site;
use crate::limits::Limits;
use crate::lobby::Lobbies;
use crate::problem::Result;
use crate::store::{Store, Tx};
use crate::tasks::{BlockingPool, Tasks};

/// For reading uploads and replaying records. Each may hold 64 MiB.
const THREADS: usize = 2;

/// What leagues need from the rest of the server.
pub(crate) struct LeagueServices {
    pub(crate) store: Store,
    pub(crate) lobbies: Arc<Lobbies>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) tasks: Tasks,
    pub(crate) site: Site,
}

pub(crate) struct Leagues {
    services: LeagueServices,
    ratings: RatingsCache,
    idle_ladders: IdleLadders,
    pool: BlockingPool,
    /// Wakes the runners that wait at this node.
    may_have_work: Notify,
    /// Why this node runs no games itself, if it does not.
    local_problem: Mutex<Option<String>>,
}

impl Leagues {
    pub(crate) fn new(services: LeagueServices) -> Leagues {
        Leagues {
            services,
            ratings: RatingsCache::default(),
            idle_ladders: IdleLadders::default(),
            pool: BlockingPool::new(THREADS),
            may_have_work: Notify::new(),
            local_problem: Mutex::default(),
        }
    }

    async fn begin(&self, league: &str) -> Result<(Tx, LeagueRow)> {
        let mut tx = self.services.store.begin().await?;
        let league = queries::lock_league(&mut tx, league).await?;
        Ok((tx, league))
    }

    async fn commit(&self, tx: Tx) -> Result<()> {
        tx.commit().await?;
        self.may_have_work.notify_waiters();
        Ok(())
    }

    /// Does what time alone brings about, whichever node was to do it.
    pub(crate) async fn sweep(&self) -> Result<()> {
        self.set_aside_the_exhausted().await?;
        self.begin_and_end_finals().await
    }
}
