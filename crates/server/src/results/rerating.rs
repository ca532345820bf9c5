//! Taking games out of the ratings, which leaves them as if those had never been played.
//!
//! A rating depends on every opponent's at the time. So the log is read from the first such game on,
//! and a game is rated again if any of its players' ratings has changed by then.

use std::collections::{HashMap, HashSet};

use parlor_api::{GameId, PlayerId};

use super::queries::{self, RatedGame};
use super::rating_log::{DatedRating, LoggedGame, LoggedSide, RatingChange};
use crate::game::queries as games;
use crate::store::{AdvisoryLock, Db, Result, RulesetName};
use crate::time::Timestamp;

const GAMES_AT_ONCE: u32 = 512;

/// None of the `struck` games ended before `since`.
pub(super) async fn without(
    db: &mut Db,
    ruleset: RulesetName,
    struck: &HashSet<GameId>,
    since: Timestamp,
) -> Result<()> {
    AdvisoryLock::Ratings.take(db).await?;
    let mut rerating = Rerating::default();
    let mut log = LogReader::new(ruleset, since);
    let mut page = log.next_page(db).await?;
    if page.iter().any(|logged| logged.sides.is_empty()) {
        complete_the_log(db, ruleset).await?;
        log = LogReader::new(ruleset, since);
        page = log.next_page(db).await?;
    }

    while !page.is_empty() {
        let mut writes = Writes::default();
        for logged in page {
            match struck.contains(&logged.game) {
                true => rerating.leave_out(logged, &mut writes),
                false => rerating.carry_through(logged, &mut writes),
            }
        }
        queries::delete_from_log(db, &writes.struck).await?;
        queries::save_log(db, &writes.rerated).await?;
        queries::correct_rated_games(db, &writes.history).await?;
        games::clear_remarks(db, &writes.promoted).await?;
        page = log.next_page(db).await?;
    }

    let row = |(player, change)| ((player, ruleset), change);
    let changes = rerating.changes.into_iter().map(row).collect();
    queries::change_ratings(db, &changes).await?;
    queries::delete_unearned_ratings(db, &changes).await
}

#[derive(Default)]
struct Rerating {
    /// The players whose rating, at this point of the log, is not what it was.
    changes: HashMap<PlayerId, RatingChange>,
    /// Of games that have been left out, and whose first repeat takes their place.
    freed_fingerprints: HashSet<String>,
}

#[derive(Default)]
struct Writes {
    struck: Vec<LoggedGame>,
    rerated: Vec<LoggedGame>,
    history: Vec<RatedGame>,
    /// Games that are repeats no longer.
    promoted: Vec<GameId>,
}

impl Rerating {
    fn leave_out(&mut self, logged: LoggedGame, writes: &mut Writes) {
        if !logged.is_repeat {
            for side in &logged.sides {
                let unplayed = RatingChange { rating: side.before, games: 0 };
                self.changes.entry(side.player.clone()).or_insert(unplayed).games -= 1;
            }
            self.freed_fingerprints.extend(logged.fingerprint.clone());
        }
        writes.struck.push(logged);
    }

    fn carry_through(&mut self, mut logged: LoggedGame, writes: &mut Writes) {
        let is_promoted = logged.is_repeat
            && logged.fingerprint.as_ref().is_some_and(|it| self.freed_fingerprints.remove(it));
        let is_affected = logged.sides.iter().any(|side| self.changes.contains_key(&side.player));
        if logged.is_repeat && !is_promoted || !is_affected {
            return;
        }

        for side in &mut logged.sides {
            if let Some(change) = self.changes.get(&side.player) {
                side.before = change.rating;
            }
        }
        for (player, after) in logged.ratings_after() {
            let change = self.changes.entry(player.clone()).or_default();
            change.rating = after;
            change.games += i64::from(is_promoted);
            writes.history.push(RatedGame::of(&logged, player, after));
        }
        if is_promoted {
            logged.is_repeat = false;
            writes.promoted.push(logged.game.clone());
        }
        writes.rerated.push(logged);
    }
}

/// Works out the ratings from before each game that is older than the log, by rating them all once
/// more as they were then: with no idle time.
async fn complete_the_log(db: &mut Db, ruleset: RulesetName) -> Result<()> {
    let mut ratings: HashMap<PlayerId, DatedRating> = HashMap::new();
    let mut log = LogReader::new(ruleset, Timestamp::EPOCH);
    loop {
        let mut page = log.next_page(db).await?;
        page.retain(|logged| logged.sides.is_empty());
        if page.is_empty() {
            return Ok(());
        }
        let mut ranks = queries::ranks_in(db, &page).await?;
        for logged in &mut page {
            for (player, rank) in ranks.remove(&logged.game).unwrap_or_default() {
                let before = ratings.get(&player).copied().unwrap_or_default();
                logged.sides.push(LoggedSide { player, rank, before });
            }
            for (player, after) in logged.ratings_after() {
                ratings.insert(player.clone(), DatedRating { at: None, ..after });
            }
        }
        queries::save_log(db, &page).await?;
    }
}

struct LogReader {
    ruleset: RulesetName,
    /// The last game read.
    at: Timestamp,
    game: GameId,
}

impl LogReader {
    fn new(ruleset: RulesetName, since: Timestamp) -> LogReader {
        LogReader { ruleset, at: since, game: "".into() }
    }

    /// Empty at the end.
    async fn next_page(&mut self, db: &mut Db) -> Result<Vec<LoggedGame>> {
        let page = queries::log_after(db, self.ruleset, self.at, &self.game, GAMES_AT_ONCE).await?;
        if let Some(last) = page.last() {
            self.at = last.at;
            self.game = last.game.clone();
        }
        Ok(page)
    }
}
