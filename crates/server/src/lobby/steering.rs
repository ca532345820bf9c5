//! What a host can do to a contest under way.

use parlor_api::{ContestState, Leaving, LobbyId, MatchId, PlayerId};
use parlor_contest::Format;

use super::advance::contest_in_play;
use super::contest::{ContestRow, MatchRow, MatchStage};
use super::rows::{LobbyRow, Members};
use super::stake::ensure_impartial;
use super::{Lobbies, queries};
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;

#[derive(Clone, Copy)]
pub(crate) enum Steer {
    Pause,
    Resume,
    NextRound,
}

impl Lobbies {
    pub(crate) async fn steer(&self, id: &LobbyId, caller: &PlayerId, steer: Steer) -> Result<()> {
        let (mut tx, lobby) = self.begin_as_host(id, caller).await?;
        let Some(mut contest) = contest_in_play(&mut tx, id).await? else {
            refuse!(Conflict, "Nothing is in play in this lobby. Start it first.");
        };
        match steer {
            Steer::Pause => {
                ensure_impartial(&mut tx, &lobby, &contest).await?;
                contest.state = ContestState::Paused;
            }
            Steer::Resume => contest.state = ContestState::Playing,
            Steer::NextRound => contest.released_round = contest.released_round.max(contest.round),
        }
        queries::save_contest(&mut tx, &contest).await?;
        self.commit_and_advance(tx, id).await
    }

    pub(crate) async fn stop(&self, id: &LobbyId, caller: &PlayerId) -> Result<()> {
        let (mut tx, lobby) = self.begin_as_host(id, caller).await?;
        stop_contest(&mut tx, &lobby).await?;
        self.commit_and_advance(tx, id).await
    }

    /// Strikes a match and has it played again. In an elimination, later rounds hang on it and go
    /// too.
    pub(crate) async fn replay(
        &self,
        id: &LobbyId,
        caller: &PlayerId,
        wanted: &MatchId,
    ) -> Result<()> {
        let (mut tx, lobby) = self.begin_as_host(id, caller).await?;
        let missing = || Problem::not_found("match in this lobby's latest start");
        let mut contest = queries::latest_contest(&mut tx, id).await?.ok_or_else(missing)?;
        let matches = queries::matches(&mut tx, &contest).await?;
        let old = matches.iter().find(|row| row.id == *wanted).ok_or_else(missing)?;
        ensure_impartial(&mut tx, &lobby, &contest).await?;
        if old.stage == MatchStage::Upcoming || contest.state == ContestState::Stopped {
            refuse!(
                Conflict,
                "Only a match that has begun can be played again, and not after a stop."
            );
        }
        let members = queries::members(&mut tx, id).await?;
        ensure_all_are_here(&contest, &members, old)?;

        let strikes_later_rounds = contest.config.settings.format.is_some_and(Format::needs_winner);
        if strikes_later_rounds {
            rewind(&mut contest, &lobby, &members, &matches, old);
        }
        if !contest.is_live() {
            contest.state = ContestState::Playing;
            contest.ended_at = None;
        }
        contest.revision += 1;
        // A contest is locked before its matches, here as when a game ends.
        queries::save_contest(&mut tx, &contest).await?;
        for row in &matches {
            if row.id == old.id || strikes_later_rounds && row.round > old.round {
                match row.stage {
                    MatchStage::Upcoming => queries::delete_match(&mut tx, &row.id).await?,
                    _ => queries::strike_match(&mut tx, &row.id).await?,
                }
            }
        }
        let new = contest.new_match(old.round, old.bracket, old.sides.clone());
        queries::insert_matches(&mut tx, &contest, &[new]).await?;
        self.commit_and_advance(tx, id).await
    }
}

/// Without one of them, a real result would turn into a walkover.
fn ensure_all_are_here(contest: &ContestRow, members: &Members, row: &MatchRow) -> Result<()> {
    for &index in &row.sides {
        let player = &contest.config.players[index];
        if contest.withdrawn.contains(&index) || !members.has_player(&player.id) {
            refuse!(Conflict, "{} has gone, so this match cannot be played again.", player.name);
        }
    }
    Ok(())
}

/// Goes back to a round, for those after it to be paired afresh.
fn rewind(
    contest: &mut ContestRow,
    lobby: &LobbyRow,
    members: &Members,
    matches: &[MatchRow],
    replayed: &MatchRow,
) {
    let round = replayed.round;
    contest.round = round;
    if contest.config.settings.paced {
        contest.released_round = round;
    }

    // Some who are still in it at that point may have gone since it finished.
    let stands = |row: &&MatchRow| row.round <= round && row.id != replayed.id;
    let standing: Vec<MatchRow> = matches.iter().filter(stands).cloned().collect();
    let Some(tournament) = contest.tournament() else { return };
    let table = tournament.table(&contest.history(&standing));
    for index in table.standings.iter().filter(|line| !line.eliminated).map(|line| line.player) {
        let player = &contest.config.players[index].id;
        if !members.has_player(player) && !contest.withdrawn.contains(&index) {
            let departure = lobby.departures.iter().find(|(other, _)| other == player);
            contest.withdraw(index, departure.map_or(Leaving::Unknown, |&(_, leaving)| leaving));
        }
    }
}

/// The caller holds the lobby's lock, and advances it afterwards, which calls off the games.
pub(super) async fn stop_contest(db: &mut Db, lobby: &LobbyRow) -> Result<()> {
    let Some(contest) = contest_in_play(db, &lobby.id).await? else {
        return Ok(());
    };
    ensure_impartial(db, lobby, &contest).await?;
    stop(db, contest).await
}

/// The same, whoever asks.
pub(super) async fn stop(db: &mut Db, mut contest: ContestRow) -> Result<()> {
    contest.end(ContestState::Stopped);
    queries::save_contest(db, &contest).await?;
    Ok(queries::stop_upcoming_matches(db, &contest).await?)
}
