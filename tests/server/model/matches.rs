//! The oracle for matches: what their games add up to. See `docs/formats.md`.

use super::games::Verdict;
use super::world::{Contest, Format, Game, World, index};
use crate::support::*;

const MOST_TIE_BREAK_GAMES: u32 = 4;

/// Each pair is in the order of `sides`.
#[derive(Debug, Default)]
pub(super) struct Match {
    pub(super) id: String,
    pub(super) round: usize,
    pub(super) sides: [usize; 2],
    pub(super) wins: [u32; 2],
    pub(super) draws: u32,
    pub(super) no_shows: u32,
    /// Games lost other than by the rules or by resigning.
    pub(super) forfeits: [u32; 2],
    /// Games given up in any way before a move of the player's own.
    pub(super) missed: [u32; 2],
    pub(super) winner: Option<usize>,
    /// None until it is over.
    pub(super) decision: Option<&'static str>,
}

impl Match {
    pub(super) fn played(&self) -> u32 {
        self.wins[0] + self.wins[1] + self.draws + self.no_shows
    }

    /// Whether any game was won or drawn.
    pub(super) fn has_results(&self) -> bool {
        self.played() > self.no_shows
    }

    pub(super) fn counts(&self) -> bool {
        self.decision.is_some_and(|decision| decision != "stopped")
    }

    /// 0 or 1, if that side of the contest is in this match.
    pub(super) fn place_of(&self, side: usize) -> Option<usize> {
        self.sides.iter().position(|&it| it == side)
    }

    fn add(&mut self, game: &Game) {
        let places = game.sides.map(|side| self.place_of(side).unwrap());
        match game.verdict() {
            Verdict::CalledOff => return,
            Verdict::Won(seat) => self.wins[places[seat]] += 1,
            Verdict::Drawn => self.draws += 1,
            Verdict::NoShow => self.no_shows += 1,
        }
        for (seat, place) in places.into_iter().enumerate() {
            if let Some(reason) = game.forfeit(seat) {
                self.forfeits[place] += u32::from(reason != "resign");
                self.missed[place] += u32::from(!game.has_moved(seat));
            }
        }
    }

    /// The decision and the winner, if it is over.
    fn outcome(&self, contest: &Contest) -> Option<(&'static str, Option<usize>)> {
        if contest.stopped.contains(&self.id) {
            return Some(("stopped", None));
        }
        if let Some(gone) = contest.walked_out.get(&self.id) {
            let stayer = self.sides.into_iter().find(|side| !gone.contains(side));
            return Some((if stayer.is_some() { "walkover" } else { "no_show" }, stayer));
        }
        let extra = self.played().checked_sub(contest.games)?;
        let is_tied = self.wins[0] == self.wins[1];
        let leader = (!is_tied).then(|| self.sides[usize::from(self.wins[1] > self.wins[0])]);
        match extra {
            _ if self.no_shows == self.played() => Some(("no_show", None)),
            0 if !is_tied || contest.format != Format::Elimination => Some(("games", leader)),
            _ if extra % 2 == 0 && !is_tied => Some(("tie_break", leader)),
            MOST_TIE_BREAK_GAMES => Some(("seed", self.sides.into_iter().min())),
            _ => None,
        }
    }
}

impl World<'_> {
    /// One for each pairing that the server shows, in the same order.
    pub(super) fn matches(&self, contest: usize) -> Vec<Match> {
        let pairings = self.contests[contest].matches().iter();
        pairings.map(|pairing| self.recount(&self.contests[contest], pairing)).collect()
    }

    fn recount(&self, contest: &Contest, pairing: &Value) -> Match {
        let mut counted = Match {
            id: text(&pairing["id"]),
            round: index(&pairing["round"]),
            sides: [0, 1].map(|place| index(&pairing["players"][place])),
            ..Match::default()
        };
        for game in self.games.iter().filter(|game| game.view["match"]["id"] == pairing["id"]) {
            if game.is_over() {
                counted.add(game);
            }
        }
        if let Some((decision, winner)) = counted.outcome(contest) {
            (counted.decision, counted.winner) = (Some(decision), winner);
        }
        counted
    }
}
