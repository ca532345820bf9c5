//! What a host can do to a contest under way.

use std::sync::Arc;

use parlor_api::{ContestState, LobbyId, MatchId, PlayerId};

use super::contest::{self, ContestRow, Stage};
use super::{LobbyRow, begin_as_host, commit_and_advance};
use crate::app::App;
use crate::problem::{Problem, Result, refuse};
use crate::store::{Db, sql};
use crate::time;

#[derive(Clone, Copy)]
pub(crate) enum Order {
    Pause,
    Resume,
    NextRound,
}

pub(crate) async fn steer(
    app: &Arc<App>,
    id: &LobbyId,
    caller: &PlayerId,
    order: Order,
) -> Result<()> {
    let (mut tx, _) = begin_as_host(app, id, caller).await?;
    let Some(mut contest) = contest::latest(&mut tx, id).await?.filter(ContestRow::is_live) else {
        refuse!(Conflict, "Nothing is in play in this lobby. Start it first.");
    };
    match order {
        Order::Pause => contest.state = ContestState::Paused,
        Order::Resume => contest.state = ContestState::Playing,
        Order::NextRound => contest.released_round = contest.released_round.max(contest.round),
    }
    contest.save(&mut tx).await?;
    commit_and_advance(app, tx, id).await
}

pub(crate) async fn stop(app: &Arc<App>, id: &LobbyId, caller: &PlayerId) -> Result<()> {
    let (mut tx, lobby) = begin_as_host(app, id, caller).await?;
    stop_in(&mut tx, &lobby).await?;
    commit_and_advance(app, tx, id).await
}

pub(super) async fn stop_in(db: &mut Db, lobby: &LobbyRow) -> Result<()> {
    let Some(mut contest) = contest::latest(db, &lobby.id).await?.filter(ContestRow::is_live)
    else {
        return Ok(());
    };
    if contest.open_matches(db).await?.is_empty() && contest.tournament().is_none() {
        return Ok(());
    }
    contest.ensure_impartial(&lobby.host)?;
    (contest.state, contest.ended_at) = (ContestState::Stopped, Some(time::now()));
    sql!(
        "DELETE FROM matches WHERE lobby = $1 AND contest = $2 AND state = 'upcoming'",
        lobby.id,
        contest.number
    )
    .run(db)
    .await?;
    Ok(contest.save(db).await?)
}

/// Strikes a match and has it played again. In an elimination, later rounds hang on it and go too.
pub(crate) async fn replay(
    app: &Arc<App>,
    id: &LobbyId,
    caller: &PlayerId,
    wanted: &MatchId,
) -> Result<()> {
    let (mut tx, _) = begin_as_host(app, id, caller).await?;
    let missing = || Problem::not_found("match in this lobby's latest start");
    let mut contest = contest::latest(&mut tx, id).await?.ok_or_else(missing)?;
    let matches = contest.matches(&mut tx).await?;
    let old = matches.iter().find(|row| row.id == *wanted).ok_or_else(missing)?;
    contest.ensure_impartial(caller)?;
    if old.stage == Stage::Upcoming || contest.state == ContestState::Stopped {
        refuse!(Conflict, "Only a match that has begun can be played again, and not after a stop.");
    }
    let has_sequels = contest.plan.settings.format.is_some_and(|format| format.needs_winner());
    if has_sequels {
        contest.round = old.round;
    }
    if !contest.is_live() {
        (contest.state, contest.ended_at) = (ContestState::Playing, None);
    }
    // A contest is locked before its matches, here as when a game ends.
    contest.save(&mut tx).await?;
    for row in matches.iter().filter(|row| row.id == old.id || has_sequels && row.round > old.round)
    {
        let statement = match row.stage {
            Stage::Upcoming => "DELETE FROM matches WHERE id = $1",
            _ => "UPDATE matches SET struck = 1 WHERE id = $1",
        };
        sql!(statement, row.id).run(&mut tx).await?;
    }
    contest
        .insert_matches(&mut tx, &[contest.new_match(old.round, old.bracket, old.sides.clone())])
        .await?;
    commit_and_advance(app, tx, id).await
}
