//! A contest as others see it.

use std::cmp::Reverse;

use parlor_api::{Contest, ContestState, Match};

use super::contest::{self, ContestRow, MatchRow, MatchStage};
use crate::time::Timestamp;

/// It lists only the latest `most_matches`.
pub(super) fn of(contest: &ContestRow, matches: &[MatchRow], most_matches: u32) -> Contest {
    let latest = &matches[matches.len().saturating_sub(most_matches as usize)..];
    let mut view = Contest {
        number: contest.number,
        state: state(contest, matches),
        settings: contest.config.settings.clone(),
        players: contest.config.players.clone(),
        round: contest.round,
        expected_rounds: 1,
        expected_matches: 1,
        finished_matches: count(matches, MatchStage::Finished),
        matches: latest.iter().map(of_match).collect(),
        standings: Vec::new(),
        tie_breaks: Vec::new(),
        started_at: contest.started_at.millis(),
        ended_at: contest.ended_at.map(Timestamp::millis),
    };
    if let Some(tournament) = contest.tournament() {
        view.expected_rounds = tournament.expected_rounds().max(contest.round);
        view.expected_matches = tournament.expected_matches().max(matches.len() as u32);
        view.standings = tournament.standings(&contest::history(matches), &contest.withdrawn);
        view.tie_breaks = tournament.tie_breaks().iter().map(|&name| name.to_owned()).collect();
    }
    view
}

fn count(matches: &[MatchRow], stage: MatchStage) -> u32 {
    matches.iter().filter(|row| row.stage == stage).count() as u32
}

pub(super) fn state(contest: &ContestRow, matches: &[MatchRow]) -> ContestState {
    // A single match is over the moment that its last game is.
    if contest.tournament().is_none() && count(matches, MatchStage::Finished) == 1 {
        return ContestState::Finished;
    }
    let awaits_the_host = contest.state == ContestState::Playing
        && contest.round > contest.released_round
        && count(matches, MatchStage::Playing) == 0;
    if awaits_the_host { ContestState::Waiting } else { contest.state }
}

fn of_match(row: &MatchRow) -> Match {
    Match {
        id: row.id.clone(),
        round: row.round,
        bracket: row.bracket,
        players: row.sides.clone(),
        state: row.state(),
        wins: row.series.wins().to_vec(),
        draws: row.series.draws(),
        winner: row.winner(),
        game: row.game.clone(),
    }
}

/// Indexes into the contest's players, best first.
pub(super) fn ranking(contest: &ContestRow, matches: &[MatchRow]) -> Vec<usize> {
    if let Some(tournament) = contest.tournament() {
        let standings = tournament.standings(&contest::history(matches), &contest.withdrawn);
        return standings.iter().map(|standing| standing.player).collect();
    }
    let mut sides: Vec<usize> = (0..contest.config.players.len()).collect();
    if let Some(MatchRow { series, .. }) = matches.first() {
        sides.sort_by_key(|&side| (series.has_withdrawn(side), Reverse(series.wins()[side])));
    }
    sides
}
