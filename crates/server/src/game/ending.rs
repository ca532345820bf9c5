//! All that is written in the same transaction as a game's last event.

use std::collections::BTreeMap;
use std::sync::Arc;

use parlor_api::{GameId, Outcome, PlayerId};
use parlor_contest::Series;
use parlor_rules::GameResult;

use super::{Play, Terms, rows};
use crate::accounts::history;
use crate::accounts::ratings::{self, Placing, RatedGame};
use crate::lobby::contest::Stage;
use crate::store::{Db, Json, change_rows, row, sql};
use crate::time::SECOND;

pub(super) struct Ending {
    game: GameId,
    terms: Arc<Terms>,
    result: GameResult,
    at: i64,
    sequel: Sequel,
    /// As the columns of those names.
    outcomes: String,
    scores: Option<Vec<Option<u32>>>,
    /// Of the visitors only.
    placings: Vec<Placing>,
    is_rated: bool,
}

enum Sequel {
    NextGame(GameId, rows::NewGame),
    EndOfMatch(Stage, Series),
}

impl Ending {
    /// None unless the game is over.
    pub(super) fn of(play: &Play, next: Option<&Play>, at: i64) -> Option<Ending> {
        let (result, terms) = (play.referee.result()?, &play.terms);
        let is_contested =
            !play.is_called_off && terms.players.len() > 1 && !terms.is_shared_screen();
        let scores = play.position().scores().filter(|_| play.position().result().is_some());
        let placing = |player: &PlayerId| {
            let seat = play.seat_of(player)?;
            let rank = result.ranks[seat.index()];
            let outcome = match result.winner {
                _ if !is_contested => Outcome::Other,
                _ if rank > 1 => Outcome::Loss,
                Some(_) => Outcome::Win,
                None => Outcome::Draw,
            };
            let score = scores
                .as_ref()
                .filter(|_| !play.referee.has_left(seat))
                .map(|scores| scores[seat.index()]);
            Some(Placing { player: player.clone(), rank, score, outcome })
        };
        let sides = terms.players.iter().map(|player| placing(&player.id));
        let sides = sides.collect::<Option<Vec<_>>>()?;
        Some(Ending {
            game: play.id.clone(),
            terms: terms.clone(),
            result: result.clone(),
            at,
            sequel: match next {
                Some(next) => Sequel::NextGame(next.id.clone(), rows::new_game(next)),
                None if play.is_called_off => Sequel::EndOfMatch(Stage::Stopped, play.tally()),
                None => Sequel::EndOfMatch(Stage::Finished, play.tally()),
            },
            outcomes: sides.iter().map(|side| history::initial(side.outcome)).collect(),
            scores: scores.is_some().then(|| sides.iter().map(|side| side.score).collect()),
            placings: terms.visitors().map(|(side, _)| sides[side as usize].clone()).collect(),
            is_rated: terms.settings.rated && !play.is_called_off,
        })
    }

    pub(super) fn next_game(&self) -> Option<&GameId> {
        if let Sequel::NextGame(id, _) = &self.sequel { Some(id) } else { None }
    }
}

/// A few statements for all of them, however many there are.
pub(super) async fn write(db: &mut Db, endings: &[&Ending]) -> sqlx::Result<()> {
    let games = endings.iter().map(|Ending { game, result, at, outcomes, scores, .. }| {
        row![game, Json(result), outcomes, scores.as_ref().map(Json), at]
    });
    let statement = "UPDATE games SET result = v.column2, outcomes = v.column3, scores = v.column4, ended_at = v.column5,
        check_at = NULL FROM (VALUES {rows}) AS v WHERE games.id = v.column1";
    change_rows(db, statement, games.collect()).await?;
    let (mut next_games, mut last_games) = (Vec::new(), Vec::new());
    for ending in endings {
        match &ending.sequel {
            Sequel::NextGame(_, row) => next_games.push(row.clone()),
            Sequel::EndOfMatch(stage, series) => last_games.push((ending, *stage, series)),
        }
    }
    rows::insert(db, next_games).await?;
    add_to_tallies(db, endings).await?;
    // In one order on every node, since each locks its contest.
    last_games.sort_by_key(|(ending, ..)| &ending.terms.lobby);
    for (ending, stage, series) in last_games {
        end_match(db, ending, stage, series).await?;
    }
    let rated = endings.iter().filter(|ending| ending.is_rated);
    let rated = rated.map(|Ending { terms, game, at, placings, .. }| RatedGame {
        ruleset: terms.ruleset,
        game,
        at: *at,
        placings,
    });
    ratings::count(db, &rated.collect::<Vec<_>>()).await
}

async fn end_match(db: &mut Db, last: &Ending, stage: Stage, series: &Series) -> sqlx::Result<()> {
    let Ending { game, terms, at, .. } = last;
    let statement = "UPDATE contests SET check_at = $3 WHERE lobby = $1 AND number = $2";
    sql!(statement, terms.lobby, terms.contest, at + SECOND).run(db).await?;
    let statement = "UPDATE matches SET state = $2, series = $3, game = $4 WHERE id = $1";
    sql!(statement, terms.id, stage, Json(series), game).run(db).await?;
    for (_, player) in terms.visitors() {
        let statement = "DELETE FROM playing WHERE player = $1 AND match_id = $2";
        sql!(statement, player.id, terms.id).run(db).await?;
    }
    Ok(())
}

async fn add_to_tallies(db: &mut Db, endings: &[&Ending]) -> sqlx::Result<()> {
    // One statement may not touch a row twice, and a fixed order keeps nodes from deadlock.
    let mut tallies = BTreeMap::new();
    for Ending { terms, placings, .. } in endings {
        for Placing { player, score, outcome, .. } in placings {
            let key = (player, terms.ruleset.name(), *outcome as u8);
            let (_, games, best) = tallies.entry(key).or_insert((outcome, 0u32, None));
            (*games, *best) = (*games + 1, (*best).max(*score));
        }
    }
    let tallies = tallies.into_iter().map(|((player, ruleset, _), (outcome, games, best))| {
        row![player, ruleset, outcome, games, best]
    });
    let statement =
        "INSERT INTO tallies (player, ruleset, outcome, games, best_score) VALUES {rows}
        ON CONFLICT (player, ruleset, outcome) DO UPDATE SET games = tallies.games + excluded.games,
        best_score = CASE WHEN excluded.best_score > COALESCE(tallies.best_score, -1)
            THEN excluded.best_score ELSE tallies.best_score END";
    change_rows(db, statement, tallies.collect()).await.map(drop)
}
