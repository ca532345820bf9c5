//! What is written in the same transaction as a game's last event.

use std::collections::HashSet;

use parlor_api::{GameId, Remark};
use parlor_rules::RulesError;

use super::outcome::{self, Placed};
use super::ratings;
use super::tallies::TallyChanges;
use crate::game::queries::{self as games, FinishedGame};
use crate::game::{Ending, GameState};
use crate::store::{Db, Result, RulesetName};

/// The game that comes next in the match, if any does.
pub(crate) fn next_game(ending: &Ending) -> std::result::Result<Option<GameState>, RulesError> {
    if ending.is_called_off || ending.series.is_over() {
        return Ok(None);
    }
    GameState::begin(ending.config.clone(), ending.series.clone(), ending.at).map(Some)
}

/// Writes the games' results, their next games, and their players' tallies and ratings: a few
/// statements for all of them, however many there are. Returns those that are repeats.
pub(crate) async fn record(db: &mut Db, endings: &[&Ending]) -> Result<HashSet<GameId>> {
    let mut placed = Vec::new();
    for ending in endings {
        placed.push(outcome::place(db, ending).await?);
    }
    tally_changes(&placed).write(db).await?;
    let repeats = ratings::count(db, &placed).await?;

    let mut finished: Vec<_> = endings.iter().map(|ending| finished_game(ending)).collect();
    for game in finished.iter_mut().filter(|game| repeats.contains(game.id)) {
        game.remark = Some(Remark::Repeat);
    }
    games::finish_games(db, &finished).await?;
    let next_games: Vec<_> = endings.iter().filter_map(|ending| ending.next.as_ref()).collect();
    games::insert_games(db, &next_games).await?;
    Ok(repeats)
}

fn finished_game(ending: &Ending) -> FinishedGame<'_> {
    let scores = || ending.sides.iter().map(|side| side.score).collect();
    FinishedGame {
        id: &ending.game,
        result: &ending.result,
        outcomes: outcome::initials(ending),
        scores: ending.has_scores.then(scores),
        ended_at: ending.at,
        remark: ending.remark,
    }
}

fn tally_changes(games: &[Placed]) -> TallyChanges {
    let mut changes = TallyChanges::default();
    for Placed { ending, placings } in games {
        for placing in placings {
            changes.add(
                placing.player,
                RulesetName::of(ending.config.ruleset),
                placing.tallied,
                placing.score,
            );
        }
    }
    changes
}
