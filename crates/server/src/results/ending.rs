//! What is written in the same transaction as a game's last event.

use std::collections::BTreeMap;

use parlor_rules::RulesError;

use super::queries::{self, Tally};
use super::{outcome, ratings};
use crate::game::queries::{self as games, FinishedGame};
use crate::game::{Ending, GameState};
use crate::store::{Db, Result};

/// The game that comes next in the match, if any does.
pub(crate) fn next_game(ending: &Ending) -> std::result::Result<Option<GameState>, RulesError> {
    if ending.is_called_off || ending.series.is_over() {
        return Ok(None);
    }
    GameState::begin(ending.config.clone(), ending.series.clone(), ending.at).map(Some)
}

/// Writes the games' results, their next games, and their players' tallies and ratings: a few
/// statements for all of them, however many there are.
pub(crate) async fn record(db: &mut Db, endings: &[&Ending]) -> Result<()> {
    let finished: Vec<_> = endings.iter().map(|ending| finished_game(ending)).collect();
    games::finish_games(db, &finished).await?;
    let next_games: Vec<_> = endings.iter().filter_map(|ending| ending.next.as_ref()).collect();
    games::insert_games(db, &next_games).await?;
    queries::add_to_tallies(db, &tallies(endings)).await?;
    ratings::count(db, endings).await
}

fn finished_game(ending: &Ending) -> FinishedGame<'_> {
    let scores = || ending.sides.iter().map(|side| side.score).collect();
    FinishedGame {
        id: &ending.game,
        result: &ending.result,
        outcomes: outcome::initials(ending),
        scores: ending.has_scores.then(scores),
        ended_at: ending.at,
    }
}

/// One for each row, since a statement may not touch a row twice, and in a fixed order, which
/// keeps nodes from deadlock.
fn tallies(endings: &[&Ending]) -> Vec<Tally> {
    let mut tallies = BTreeMap::new();
    for ending in endings {
        let ruleset = ending.config.ruleset;
        for placing in outcome::placings(ending) {
            let outcome = placing.outcome;
            let key = (placing.player, ruleset.name(), outcome as u8);
            let tally = tallies.entry(key).or_insert_with(|| Tally {
                player: placing.player.clone(),
                ruleset,
                outcome,
                games: 0,
                best_score: None,
            });
            tally.games += 1;
            tally.best_score = tally.best_score.max(placing.score);
        }
    }
    tallies.into_values().collect()
}
