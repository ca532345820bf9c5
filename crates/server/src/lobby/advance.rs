//! Taking a contest's next steps. It is safe to do at any time, on any node, any number of times.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_api::{ContestState, GameId, LobbyId, PlayerId};

use super::contest::{self, ContestRow, MatchRow, Stage};
use crate::app::App;
use crate::game::{Play, actions, rows, table};
use crate::live::presence;
use crate::problem::Result;
use crate::store::{Db, Json, change_rows, row, sql};
use crate::time::{self, SECOND};

/// The lobbies that this node is advancing, and whether each has been asked for again since.
#[derive(Default)]
pub(crate) struct Advancing(Mutex<HashMap<LobbyId, bool>>);

/// What remains to be done once the transaction has committed.
#[derive(Default)]
pub(super) struct Steps {
    begun: Vec<Play>,
    /// Games to take a player out of, or with none to call off.
    interruptions: Vec<(GameId, Option<PlayerId>)>,
}

impl Steps {
    pub(super) async fn take(self, app: &Arc<App>, lobby: &LobbyId) -> Result<()> {
        for play in self.begun {
            table::admit(app, play).await;
        }
        for (game, player) in self.interruptions {
            actions::interrupt(app, game, player.as_ref()).await?;
        }
        presence::unseat_leavers(app, std::slice::from_ref(lobby)).await
    }
}

/// Advances in the background. Many matches that end together cost two passes, not many.
pub(crate) fn soon(app: &Arc<App>, lobby: &LobbyId) {
    if app.advancing.0.lock().insert(lobby.clone(), true).is_some() {
        return;
    }
    let (own, lobby) = (app.clone(), lobby.clone());
    let is_wanted = |app: &App, lobby: &LobbyId| {
        let mut advancing = app.advancing.0.lock();
        advancing.remove(lobby) == Some(true) && advancing.insert(lobby.clone(), false).is_none()
    };
    app.spawn(async move {
        while is_wanted(&own, &lobby) {
            // After a failure the contest is still marked for the sweep.
            let _ = now(&own, &lobby).await;
        }
    });
}

/// Boxed, since ending a game asks for this and this can end a game.
fn now<'a>(
    app: &'a Arc<App>,
    lobby: &'a LobbyId,
) -> futures_util::future::BoxFuture<'a, Result<()>> {
    Box::pin(async move {
        super::commit_and_advance(app, super::begin(app, lobby).await?.0, lobby).await
    })
}

pub(crate) async fn sweep(app: &Arc<App>) -> Result<()> {
    let due = sql!(
        "SELECT lobby FROM contests WHERE check_at <= $1 ORDER BY check_at LIMIT 200",
        time::now()
    );
    due.list(&app.store).await?.iter().for_each(|lobby| soon(app, lobby));
    Ok(())
}

/// The caller holds the lobby's lock.
pub(super) async fn steps(db: &mut Db, lobby: &LobbyId) -> Result<Steps> {
    let Some(mut contest) = contest::latest(db, lobby).await? else { return Ok(Steps::default()) };
    // Cleared before the matches are read: one that ends from here on marks it again.
    sql!(
        "UPDATE contests SET check_at = NULL WHERE lobby = $1 AND number IN ($2, $2 - 1)",
        lobby,
        contest.number
    )
    .run(db)
    .await?;
    let mut open = contest.open_matches(db).await?;
    let mut steps = Steps {
        interruptions: open.iter().flat_map(|row| interruptions(&contest, row)).collect(),
        ..Steps::default()
    };
    while contest.is_live() {
        award_walkovers(db, &contest, &mut open).await?;
        if !open.is_empty() {
            steps.begun = begin_matches(db, &contest, &open).await?;
            break;
        }
        open = pair_next_round(db, &mut contest).await?;
    }
    if !steps.interruptions.is_empty() {
        let statement = "UPDATE contests SET check_at = $3 WHERE lobby = $1 AND number = $2";
        sql!(statement, lobby, contest.number, time::now() + 2 * SECOND).run(db).await?;
    }
    Ok(steps)
}

fn interruptions(contest: &ContestRow, row: &MatchRow) -> Vec<(GameId, Option<PlayerId>)> {
    let Some(game) = row.game.as_ref().filter(|_| row.stage == Stage::Playing) else {
        return Vec::new();
    };
    if row.is_struck || !contest.is_live() {
        return vec![(game.clone(), None)];
    }
    let leavers = row.sides.iter().enumerate().filter(|&(side, index)| {
        contest.withdrawn.contains(index) && !row.series.has_withdrawn(side)
    });
    leavers
        .map(|(_, &index)| (game.clone(), Some(contest.plan.players[index].id.clone())))
        .collect()
}

async fn award_walkovers(
    db: &mut Db,
    contest: &ContestRow,
    open: &mut Vec<MatchRow>,
) -> Result<()> {
    for row in open.iter_mut().filter(|row| row.stage == Stage::Upcoming) {
        for side in
            (0..row.sides.len()).filter(|&side| contest.withdrawn.contains(&row.sides[side]))
        {
            row.series.withdraw(side);
        }
        if row.series.is_over() {
            row.stage = Stage::Finished;
            sql!(
                "UPDATE matches SET state = $2, series = $3 WHERE id = $1",
                row.id,
                row.stage,
                Json(&row.series)
            )
            .run(db)
            .await?;
        }
    }
    open.retain(|row| row.stage != Stage::Finished);
    Ok(())
}

/// With no round left to pair, finishes the contest.
async fn pair_next_round(db: &mut Db, contest: &mut ContestRow) -> Result<Vec<MatchRow>> {
    let matches: Vec<MatchRow> = match contest.tournament() {
        Some(tournament) => {
            let round = tournament
                .next_round(&contest::history(&contest.matches(db).await?), &contest.withdrawn);
            round
                .into_iter()
                .map(|pairing| {
                    contest.new_match(pairing.round, pairing.bracket, pairing.players.into())
                })
                .collect()
        }
        None if contest.round == 0 => {
            vec![contest.new_match(1, None, (0..contest.plan.players.len()).collect())]
        }
        None => Vec::new(),
    };
    match matches.first() {
        Some(first) => contest.round = first.round,
        None => (contest.state, contest.ended_at) = (ContestState::Finished, Some(time::now())),
    }
    contest.insert_matches(db, &matches).await?;
    contest.save(db).await?;
    Ok(matches)
}

async fn begin_matches(db: &mut Db, contest: &ContestRow, open: &[MatchRow]) -> Result<Vec<Play>> {
    let playing = || open.iter().filter(|row| row.stage == Stage::Playing);
    let mut busy: HashSet<usize> = playing().flat_map(|row| row.sides.iter().copied()).collect();
    let room = contest
        .plan
        .settings
        .concurrency
        .map_or(usize::MAX, |most| (most as usize).saturating_sub(playing().count()));
    let may_begin = |row: &&MatchRow| {
        row.stage == Stage::Upcoming
            && contest.state == ContestState::Playing
            && row.round <= contest.released_round
    };
    let mut begun = Vec::new();
    for row in open.iter().filter(may_begin) {
        if begun.len() < room && row.sides.iter().all(|index| !busy.contains(index)) {
            busy.extend(&row.sides);
            begun.push(Play::begin(Arc::new(contest.terms(row)), row.series.clone(), time::now())?);
        }
    }
    rows::insert(db, begun.iter().map(rows::new_game).collect()).await?;
    let statement = "UPDATE matches SET state = 'playing' WHERE id IN ({rows})";
    change_rows(db, statement, begun.iter().map(|play| row![play.terms.id]).collect()).await?;
    let (mut playing, mut entries) = (Vec::new(), Vec::new());
    for Play { terms, .. } in &begun {
        for (side, player) in terms.visitors() {
            playing.push(row![player.id, terms.id]);
            entries.push(row![player.id, terms.id, side, terms.ruleset, terms.settings.rated]);
        }
    }
    change_rows(db, "INSERT INTO playing (player, match_id) VALUES {rows}", playing).await?;
    let statement = "INSERT INTO entries (player, match_id, side, ruleset, rated) VALUES {rows}";
    change_rows(db, statement, entries).await?;
    Ok(begun)
}
