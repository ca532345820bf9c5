//! Rating games as they end, and keeping high scores.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use parlor_api::{GameId, PlayerId};

use super::outcome::{Placed, Placing, Tallied};
use super::queries::{self, RatedGame};
use super::rating_log::{LoggedGame, LoggedSide, RatingChange};
use crate::store::{AdvisoryLock, Db, Result, RulesetName};

type Ratings = HashMap<(PlayerId, RulesetName), RatingChange>;

/// Counts those of the games that are rated, in the order given. Returns those that are repeats.
pub(super) async fn count(db: &mut Db, games: &[Placed<'_>]) -> Result<HashSet<GameId>> {
    let rated = || games.iter().filter(|game| game.ending.config.is_rated());
    let contested: Vec<_> = rated().filter(|game| counted(game).count() > 1).collect();
    let solo: Vec<_> = rated().filter(|game| game.ending.sides.len() == 1).collect();
    let repeats = rate(db, &contested).await?;
    keep_high_scores(db, &solo).await?;
    Ok(repeats)
}

fn counted<'a>(game: &'a Placed) -> impl Iterator<Item = &'a Placing<'a>> {
    game.placings.iter().filter(|placing| placing.tallied != Tallied::Void)
}

async fn rate(db: &mut Db, games: &[&Placed<'_>]) -> Result<HashSet<GameId>> {
    if games.is_empty() {
        return Ok(HashSet::new());
    }
    let mut ratings = lock(db, games).await?;
    // Read under those locks, since a game and its repeat have the same players.
    let fingerprints = games.iter().filter_map(|game| game.ending.fingerprint.as_deref());
    let mut seen = queries::known_fingerprints(db, fingerprints.collect()).await?;

    let mut log = Vec::new();
    let mut history = Vec::new();
    for game in games {
        let mut logged = log_entry(game, &ratings);
        logged.is_repeat = logged.fingerprint.as_ref().is_some_and(|it| !seen.insert(it.clone()));
        if !logged.is_repeat {
            for (player, after) in logged.ratings_after() {
                let change = ratings.entry((player.clone(), logged.ruleset)).or_default();
                change.rating = after;
                change.games += 1;
                history.push(RatedGame::of(&logged, player, after));
            }
        }
        log.push(logged);
    }

    ratings.retain(|_, change| change.games > 0);
    queries::change_ratings(db, &ratings).await?;
    queries::insert_rated_games(db, &history).await?;
    queries::save_log(db, &log).await?;
    Ok(log.into_iter().filter(|logged| logged.is_repeat).map(|logged| logged.game).collect())
}

/// The ratings from before these games. All the rows are locked here, in an order that is the same
/// on every node.
async fn lock(db: &mut Db, games: &[&Placed<'_>]) -> Result<Ratings> {
    let mut rows = BTreeSet::new();
    for game in games {
        rows.extend(
            counted(game)
                .map(|placing| (placing.player, RulesetName::of(game.ending.config.ruleset))),
        );
    }
    AdvisoryLock::Ratings.share(db).await?;
    let ratings = queries::lock_ratings(db, rows).await?;
    Ok(ratings.into_iter().map(|(row, rating)| (row, RatingChange { rating, games: 0 })).collect())
}

fn log_entry(game: &Placed, ratings: &Ratings) -> LoggedGame {
    let ruleset = RulesetName::of(game.ending.config.ruleset);
    let side = |placing: &Placing| {
        let player = placing.player.clone();
        let before = ratings.get(&(player.clone(), ruleset)).map(|change| change.rating);
        LoggedSide { player, rank: placing.rank, before: before.unwrap_or_default() }
    };
    let sides: Vec<LoggedSide> = counted(game).map(side).collect();
    // Games can reach the database in another order than they ended in.
    let latest = sides.iter().filter_map(|side| side.before.at).max().unwrap_or_default();
    LoggedGame {
        ruleset,
        at: game.ending.at.max(latest + Duration::from_millis(1)),
        game: game.ending.game.clone(),
        sides,
        fingerprint: game.ending.fingerprint.clone(),
        is_repeat: false,
    }
}

async fn keep_high_scores(db: &mut Db, solo: &[&Placed<'_>]) -> Result<()> {
    let mut games = Vec::new();
    for game in solo {
        games.extend(counted(game).map(|placing| (placing, game.ending)));
    }
    // The order in which every node locks these rows.
    games.sort_by_key(|(placing, ending)| (placing.player, RulesetName::of(ending.config.ruleset)));

    let mut history = Vec::new();
    for (placing, ending) in games {
        let game = RatedGame {
            player: placing.player.clone(),
            ruleset: RulesetName::of(ending.config.ruleset),
            game: ending.game.clone(),
            at: ending.at,
            rating: None,
        };
        if let Some(score) = placing.score {
            queries::keep_if_high_score(db, &game, score).await?;
        }
        history.push(game);
    }
    queries::insert_rated_games(db, &history).await
}
