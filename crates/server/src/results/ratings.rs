//! Ratings and high scores.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};

use parlor_api::PlayerId;
use parlor_contest::Rating;
use parlor_rules::Ruleset;

use super::outcome::{self, Placing};
use super::queries::{self, RatedGame};
use crate::game::Ending;
use crate::store::{Db, Result};

type Ratings = HashMap<(PlayerId, Ruleset), Rating>;

/// Counts those of the games that are rated, in the order given.
pub(super) async fn count(db: &mut Db, endings: &[&Ending]) -> Result<()> {
    let is_rated = |ending: &&Ending| ending.config.settings.rated && !ending.is_called_off;
    let rated = endings.iter().copied().filter(is_rated);
    let (solo, contested): (Vec<_>, Vec<_>) = rated.partition(|ending| ending.sides.len() == 1);
    let mut ratings = lock(db, &contested).await?;
    let mut history = Vec::new();
    for ending in contested {
        history.extend(rate(ending, &mut ratings));
    }
    queries::set_ratings(db, &ratings).await?;
    history.extend(keep_high_scores(db, &solo).await?);
    queries::insert_rated_games(db, &history).await
}

/// Adds the games to their players' counts, and returns the ratings from before them. All the rows
/// are locked here, in an order that is the same on every node.
async fn lock(db: &mut Db, endings: &[&Ending]) -> Result<Ratings> {
    let mut counts = BTreeMap::new();
    for ending in endings {
        let ruleset = ending.config.ruleset;
        for Placing { player, .. } in outcome::placings(ending) {
            let (_, _, games) =
                counts.entry((player, ruleset.name())).or_insert((player, ruleset, 0));
            *games += 1;
        }
    }
    let counts: Vec<_> = counts.into_values().collect();
    queries::count_rated_games(db, &counts).await
}

/// At a table, a game is one against each of the others.
fn rate<'a>(ending: &'a Ending, ratings: &mut Ratings) -> Vec<RatedGame<'a>> {
    let ruleset = ending.config.ruleset;
    let with_rating = |placing: Placing<'a>| {
        let rating = ratings.get(&(placing.player.clone(), ruleset)).copied().unwrap_or_default();
        (placing, rating)
    };
    let before: Vec<(Placing, Rating)> = outcome::placings(ending).map(with_rating).collect();
    let mut history = Vec::new();
    for (own, own_rating) in &before {
        let opponents = before.iter().filter(|(other, _)| other.player != own.player);
        let games: Vec<_> =
            opponents.map(|(other, rating)| (*rating, points(own, other))).collect();
        let after = own_rating.after_period(&games);
        ratings.insert((own.player.clone(), ruleset), after);
        history.push(RatedGame { player: own.player, ending, rating: Some(after.rating) });
    }
    history
}

fn points(own: &Placing, other: &Placing) -> f64 {
    match own.rank.cmp(&other.rank) {
        Ordering::Less => 1.0,
        Ordering::Equal => 0.5,
        Ordering::Greater => 0.0,
    }
}

async fn keep_high_scores<'a>(db: &mut Db, solo: &[&'a Ending]) -> Result<Vec<RatedGame<'a>>> {
    let with_placing = |&ending: &&'a Ending| Some((outcome::placings(ending).next()?, ending));
    let mut games: Vec<_> = solo.iter().filter_map(with_placing).collect();
    // The order in which every node locks these rows.
    games.sort_by_key(|(placing, ending)| (placing.player, ending.config.ruleset.name()));
    let mut history = Vec::new();
    for (Placing { player, score, .. }, ending) in games {
        if let Some(score) = score {
            queries::keep_if_high_score(db, player, score, ending).await?;
        }
        history.push(RatedGame { player, ending, rating: None });
    }
    Ok(history)
}
