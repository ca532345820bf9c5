//! The matches of large contests, so that a view of one reads only its latest round.

use std::collections::VecDeque;
use std::ops::Deref;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_api::LobbyId;
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};

use super::contest::{ContestRow, MatchRow, MatchStage};
use super::queries;
use crate::store::{Db, Result};

/// A contest with no more matches than this is cheap to read whole.
const FEWEST_MATCHES: u32 = 256;
/// The largest takes about 10 MB.
const MOST_CONTESTS: usize = 16;

type Slot = Arc<AsyncMutex<CachedMatches>>;

/// The contests that were read last come first.
#[derive(Default)]
pub(super) struct MatchCache(Mutex<VecDeque<(Key, Slot)>>);

#[derive(PartialEq)]
struct Key {
    lobby: LobbyId,
    number: u32,
    revision: u32,
}

#[derive(Default)]
struct CachedMatches {
    /// In order of round.
    rows: Vec<MatchRow>,
    /// Only a new revision changes the rounds before this.
    first_open_round: u32,
}

/// The matches that count, in order of round.
pub(super) struct Matches(OwnedMutexGuard<CachedMatches>);

impl Deref for Matches {
    type Target = [MatchRow];

    fn deref(&self) -> &[MatchRow] {
        &self.0.rows
    }
}

impl MatchCache {
    pub(super) async fn matches(&self, db: &mut Db, contest: &ContestRow) -> Result<Matches> {
        let mut cached = self.slot(contest).lock_owned().await;
        let from_round = cached.first_open_round;
        let latest = queries::matches_from_round(db, contest, from_round).await?;
        let is_open =
            |row: &&MatchRow| matches!(row.stage, MatchStage::Upcoming | MatchStage::Playing);
        let first_open_round = latest.iter().find(is_open).or(latest.last()).map(|row| row.round);
        let settled = cached.rows.partition_point(|row| row.round < from_round);
        cached.rows.truncate(settled);
        cached.rows.extend(latest);
        cached.first_open_round = first_open_round.unwrap_or(from_round);
        Ok(Matches(cached))
    }

    /// For a small contest, an empty one that is not kept.
    fn slot(&self, contest: &ContestRow) -> Slot {
        if contest.expected_matches() <= FEWEST_MATCHES {
            return Slot::default();
        }
        let key = Key {
            lobby: contest.lobby.clone(),
            number: contest.number,
            revision: contest.revision,
        };
        let mut slots = self.0.lock();
        let found = slots.iter().find(|(other, _)| *other == key);
        let slot = found.map(|(_, slot)| slot.clone()).unwrap_or_default();
        slots.retain(|(other, _)| other.lobby != key.lobby || other.number != key.number);
        slots.push_front((key, slot.clone()));
        slots.truncate(MOST_CONTESTS);
        slot
    }
}
