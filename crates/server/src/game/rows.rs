//! Games as they are stored.

use std::collections::HashMap;
use std::sync::Arc;

use parlor_api::GameId;
use parlor_contest::Series;
use parlor_rules::Position;

use super::{Event, Play, Terms};
use crate::problem::{Problem, Result};
use crate::store::{Db, Json, Value, change_rows, columns, for_rows, row, sql};
use crate::time::SECOND;

/// Most games between bots are over by then, and never need a sweep's attention.
const FIRST_CHECK: i64 = 10 * SECOND;

struct GameRow {
    id: GameId,
    terms: Arc<Terms>,
    series: Series,
    opening: Vec<String>,
    started_at: i64,
}
columns!(GameRow { id, terms as json, series as json, opening as json, started_at });

struct EventRow {
    game: GameId,
    at: i64,
    event: Event,
    next: Option<GameId>,
}
columns!(EventRow { game, at, event as json, next });

pub(crate) type NewGame = [Value; 8];

pub(crate) fn new_game(play: &Play) -> NewGame {
    let (terms, opening) = (&play.terms, Json(play.position().moves()));
    row![
        play.id,
        terms.lobby,
        terms.id,
        play.number(),
        Json(&play.series),
        opening,
        play.started_at,
        play.started_at + FIRST_CHECK
    ]
}

pub(crate) async fn insert(db: &mut Db, games: Vec<NewGame>) -> sqlx::Result<()> {
    let statement = "INSERT INTO games (id, lobby, match_id, number, series, opening, started_at, check_at) VALUES {rows}";
    change_rows(db, statement, games).await.map(drop)
}

/// Those of the games that exist, oldest first.
pub(crate) async fn load(db: &mut Db, ids: &[GameId]) -> Result<Vec<Play>> {
    let keys = || ids.iter().map(|id| row![id]).collect::<Vec<_>>();
    let statement = "SELECT g.id, m.terms, g.series, g.opening, g.started_at
        FROM games g JOIN matches m ON m.id = g.match_id WHERE g.id IN ({rows})";
    let mut plays = HashMap::new();
    for GameRow { id, terms, series, opening, started_at } in
        for_rows(db, statement, keys()).await?
    {
        let opening = Position::from_moves(terms.ruleset, terms.players.len() as u8, opening)
            .map_err(Problem::internal)?;
        plays.insert(id.clone(), Play::new(id, terms, series, opening, started_at));
    }
    let statement =
        "SELECT game, at, body, next FROM events WHERE game IN ({rows}) ORDER BY game, seq";
    for event in for_rows::<EventRow, _>(db, statement, keys()).await? {
        if let Some(play) = plays.get_mut(&event.game) {
            replay(play, event)?;
        }
    }
    let mut plays: Vec<Play> = plays.into_values().collect();
    plays.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(plays)
}

/// Applies what other nodes have added.
pub(super) async fn catch_up(db: &mut Db, play: &mut Play) -> Result<()> {
    let later = sql!(
        "SELECT game, at, body, next FROM events WHERE game = $1 AND seq >= $2 ORDER BY seq",
        play.id,
        play.version
    );
    later.all(db).await?.into_iter().try_for_each(|event| replay(play, event))
}

fn replay(play: &mut Play, EventRow { at, event, next, .. }: EventRow) -> Result<()> {
    play.next = next;
    play.apply(&event, at).map_err(Problem::internal)
}

/// The players of the game that follows `series`, in seat order.
pub(crate) fn seated(terms: &Terms, series: &Series) -> Vec<parlor_api::Player> {
    series.seating().into_iter().filter_map(|side| terms.players.get(side).cloned()).collect()
}
