//! The oracle for games: who won each, and what it counts for. See `docs/results.md`.

use std::collections::{HashMap, HashSet};

use super::glicko::Ladder;
use super::world::{Format, Game, World};
use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    /// By this seat.
    Won(usize),
    Drawn,
    NoShow,
    CalledOff,
}

/// What all the games that have ended add up to.
#[derive(Default)]
pub(super) struct Totals {
    pub(super) remarks: HashMap<usize, &'static str>,
    /// Each actor's games, wins, draws and losses.
    pub(super) tallies: HashMap<usize, [u64; 4]>,
    pub(super) ladder: Ladder,
}

const LINES: [[&str; 3]; 8] = [
    ["0,0", "0,1", "0,2"],
    ["1,0", "1,1", "1,2"],
    ["2,0", "2,1", "2,2"],
    ["0,0", "1,0", "2,0"],
    ["0,1", "1,1", "2,1"],
    ["0,2", "1,2", "2,2"],
    ["0,0", "1,1", "2,2"],
    ["0,2", "1,1", "2,0"],
];

impl Game {
    pub(super) fn is_over(&self) -> bool {
        self.view["result"].is_object()
    }

    pub(super) fn match_id(&self) -> String {
        text(&self.view["match"]["id"])
    }

    /// The reason, if the seat has forfeited.
    pub(super) fn forfeit(&self, seat: usize) -> Option<&str> {
        list(&self.view["forfeits"]).iter().find(|it| it["seat"] == seat)?["reason"].as_str()
    }

    /// Neither the opening nor the house moves for a player.
    pub(super) fn has_moved(&self, seat: usize) -> bool {
        let is_own = |ply: usize| !list(&self.view["automatic"]).contains(&json!(ply));
        (self.opening..list(&self.view["moves"]).len()).any(|ply| ply % 2 == seat && is_own(ply))
    }

    pub(super) fn verdict(&self) -> Verdict {
        match (self.forfeit(0), self.forfeit(1)) {
            _ if self.is_called_off => Verdict::CalledOff,
            (Some(_), Some(_)) => Verdict::NoShow,
            (Some(_), None) => Verdict::Won(1),
            (None, Some(_)) => Verdict::Won(0),
            (None, None) => self.verdict_of_the_board(),
        }
    }

    fn verdict_of_the_board(&self) -> Verdict {
        let moves = list(&self.view["moves"]);
        let holds = |seat, cell: &str| moves.iter().skip(seat).step_by(2).any(|it| it == cell);
        let has_line = |seat| LINES.iter().any(|line| line.iter().all(|cell| holds(seat, cell)));
        if let Some(seat) = (0..2).find(|&seat| has_line(seat)) {
            return Verdict::Won(seat);
        }
        assert_eq!(moves.len(), 9, "a game has ended for no reason: {}", self.view);
        Verdict::Drawn
    }
}

impl World<'_> {
    pub(super) fn totals(&self) -> Totals {
        let mut totals = Totals::default();
        let mut rated_before = HashSet::new();
        for &ending in &self.endings {
            let game = &self.games[ending];
            if let Some(remark) = self.why_unrecorded(game) {
                totals.remarks.insert(ending, remark);
                continue;
            }
            let players = self.players(game);
            let (columns, score) = match game.verdict() {
                Verdict::Won(0) => ([1, 3], 1.0),
                Verdict::Won(_) => ([3, 1], 0.0),
                _ => ([2, 2], 0.5),
            };
            for (player, column) in players.into_iter().zip(columns) {
                let tally = totals.tallies.entry(player).or_default();
                tally[0] += 1;
                tally[column] += 1;
            }
            if !self.contests[game.contest].is_rated {
                continue;
            }
            let are_bots = players.iter().all(|&player| self.actors[player].is_bot);
            let likeness = (players, &game.view["moves"], &game.view["result"]);
            if self.share_an_account(players[0], players[1]) {
                totals.remarks.insert(ending, "same_owner");
            } else if are_bots && !rated_before.insert(likeness) {
                totals.remarks.insert(ending, "repeat");
            } else {
                totals.ladder.rate(&self.user(players[0]).id, &self.user(players[1]).id, score);
            }
        }
        totals
    }

    /// The remark of a game that is in nobody's record.
    pub(super) fn why_unrecorded(&self, game: &Game) -> Option<&'static str> {
        let contest = &self.contests[game.contest];
        let has_had_a_move =
            |seat| game.has_moved(seat) || matches!(game.forfeit(seat), Some("crash" | "illegal"));
        let is_played = has_had_a_move(0) && has_had_a_move(1);
        let is_casual = contest.format == Format::Match && !contest.is_rated;
        let has_a_removal =
            list(&game.view["forfeits"]).iter().any(|it| it["leaving"] == "removed");
        match game.verdict() {
            _ if contest.struck.contains(&game.match_id()) => Some("struck"),
            Verdict::CalledOff => Some("called_off"),
            Verdict::NoShow => Some("no_show"),
            _ if is_casual && has_a_removal => Some("removed"),
            _ if contest.format == Format::Match && !is_played => Some("unplayed"),
            _ if contest.is_practice => Some("practice"),
            _ => None,
        }
    }
}
