//! A contest as others see it.

use std::cmp::Reverse;

use parlor_api::{Contest, ContestState, Departure, Leaving, Match};
use parlor_contest::{Decision, Series};

use super::contest::{ContestRow, MatchRow, MatchStage};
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
        winners: Vec::new(),
        byes: Vec::new(),
        departures: departures(contest),
        rematch: contest.rematch.clone(),
        host_has_stake: false,
        started_at: contest.started_at.millis(),
        ended_at: contest.ended_at.map(Timestamp::millis),
    };
    if let Some(tournament) = contest.tournament() {
        view.expected_rounds = tournament.expected_rounds().max(contest.round);
        view.expected_matches = tournament.expected_matches().max(matches.len() as u32);
        let table = tournament.table(&contest.history(matches));
        if view.state == ContestState::Finished {
            view.winners = table.winners();
        }
        view.standings = table.standings;
        view.byes = table.byes;
        view.tie_breaks = tournament.tie_breaks().iter().map(|&name| name.to_owned()).collect();
    } else if let Some(row) = matches.first() {
        view.winners = winners_of(row);
    }
    view
}

/// Those who tie share the win.
fn winners_of(row: &MatchRow) -> Vec<usize> {
    // A solo game that was given up has nobody to lose to, and is no win either.
    if row.series.wins() == [0] {
        return Vec::new();
    }
    if row.winner().is_some() || row.decision() != Some(Decision::Games) {
        return row.winner().into_iter().collect();
    }
    let ranked = ranked_sides(&row.series).into_iter();
    ranked.filter(|&(_, rank)| rank == 1).map(|(side, _)| row.sides[side]).collect()
}

fn departures(contest: &ContestRow) -> Vec<Departure> {
    let departure = |&index: &usize| Departure {
        player: contest.config.players[index].id.clone(),
        leaving: contest.leaving_of(index).unwrap_or(Leaving::Unknown),
    };
    contest.withdrawn.iter().map(departure).collect()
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
        no_shows: row.series.no_shows(),
        winner: row.winner(),
        decision: row.decision(),
        game: row.game.clone(),
    }
}

/// Indexes into the contest's players, best first.
pub(super) fn ranking(contest: &ContestRow, matches: &[MatchRow]) -> Vec<usize> {
    if let Some(tournament) = contest.tournament() {
        let standings = tournament.table(&contest.history(matches)).standings;
        return standings.iter().map(|standing| standing.player).collect();
    }
    match matches.first() {
        Some(row) => ranked_sides(&row.series).into_iter().map(|(side, _)| side).collect(),
        None => (0..contest.config.players.len()).collect(),
    }
}

/// Each side of a single match with its rank, best first. Whoever left is below all who stayed.
pub(super) fn ranked_sides(series: &Series) -> Vec<(usize, usize)> {
    let sides = 0..series.wins().len();
    let order = |side: usize| (series.has_withdrawn(side), Reverse(series.wins()[side]));
    let rank = |side| 1 + sides.clone().filter(|&other| order(other) < order(side)).count();
    let mut ranked: Vec<_> = sides.clone().map(|side| (side, rank(side))).collect();
    ranked.sort_by_key(|&(_, rank)| rank);
    ranked
}
