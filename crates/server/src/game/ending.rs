//! All that is written in the same transaction as a game's last event.

use std::collections::BTreeMap;
use std::sync::Arc;

use parlor_api::{GameId, Outcome, PlayerId};
use parlor_contest::Series;
use parlor_rules::GameResult;

use super::{Play, Terms, rows};
use crate::accounts::ratings::{self, Placing, RatedGame};
use crate::lobby::contest::Stage;
use crate::store::{Db, Json, change_rows, row, sql};

pub(super) struct Ending {
    game: GameId,
    terms: Arc<Terms>,
    result: GameResult,
    at: i64,
    /// The match as this game leaves it.
    series: Series,
    stage: Stage,
    next: Option<(GameId, rows::NewGame)>,
    placings: Vec<Placing>,
    is_rated: bool,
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
        Some(Ending {
            game: play.id.clone(),
            terms: terms.clone(),
            result: result.clone(),
            at,
            series: play.tally(),
            stage: match next {
                Some(_) => Stage::Playing,
                None if play.is_called_off => Stage::Stopped,
                None => Stage::Finished,
            },
            next: next.map(|next| (next.id.clone(), rows::new_game(next))),
            placings: terms.visitors().filter_map(|player| placing(&player.id)).collect(),
            is_rated: terms.settings.rated && !play.is_called_off,
        })
    }

    pub(super) fn next_game(&self) -> Option<&GameId> {
        self.next.as_ref().map(|(id, _)| id)
    }
}

/// A few statements for all of them, however many there are.
pub(super) async fn write(db: &mut Db, endings: &[&Ending]) -> sqlx::Result<()> {
    let games = endings.iter().map(|ending| row![ending.game, Json(&ending.result), ending.at]);
    let statement = "UPDATE games SET result = v.column2, ended_at = v.column3, check_at = NULL
        FROM (VALUES {rows}) AS v WHERE games.id = v.column1";
    change_rows(db, statement, games.collect()).await?;
    rows::insert(
        db,
        endings.iter().filter_map(|ending| Some(ending.next.as_ref()?.1.clone())).collect(),
    )
    .await?;

    let latest = |ending: &Ending| ending.next_game().unwrap_or(&ending.game).clone();
    let matches =
        endings.iter().map(|ending| row![ending.terms.id, Json(&ending.series), latest(ending)]);
    let statement = "UPDATE matches SET series = v.column2, game = v.column3
        FROM (VALUES {rows}) AS v WHERE matches.id = v.column1";
    change_rows(db, statement, matches.collect()).await?;
    write_results(db, endings).await?;

    // In one order on every node, since each locks its contest.
    let mut last_games: Vec<_> = endings.iter().filter(|ending| ending.next.is_none()).collect();
    last_games.sort_by_key(|ending| &ending.terms.lobby);
    for Ending { terms, stage, at, .. } in last_games {
        sql!("UPDATE matches SET state = $1 WHERE id = $2", stage, terms.id).run(db).await?;
        for player in terms.visitors() {
            sql!("DELETE FROM playing WHERE player = $1 AND match_id = $2", player.id, terms.id)
                .run(db)
                .await?;
        }
        sql!(
            "UPDATE contests SET check_at = $1 WHERE lobby = $2 AND number = $3",
            at + 1000,
            terms.lobby,
            terms.contest
        )
        .run(db)
        .await?;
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

async fn write_results(db: &mut Db, endings: &[&Ending]) -> sqlx::Result<()> {
    // One statement may not touch a row twice, and a fixed order keeps nodes from deadlock.
    let (mut results, mut tallies) = (Vec::new(), BTreeMap::new());
    for Ending { game, terms, placings, .. } in endings {
        for Placing { player, score, outcome, .. } in placings {
            results.push(row![player, game, terms.ruleset, outcome, score]);
            let key = (player, terms.ruleset.name(), *outcome as u8);
            let (_, games, best) = tallies.entry(key).or_insert((outcome, 0u32, None));
            (*games, *best) = (*games + 1, (*best).max(*score));
        }
    }
    change_rows(
        db,
        "INSERT INTO results (player, game, ruleset, outcome, score) VALUES {rows}",
        results,
    )
    .await?;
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
