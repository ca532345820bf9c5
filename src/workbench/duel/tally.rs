//! The counts of a match, from the first player's side. Games may come in any order.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::bail;
use parlor_arena::PlayedGame;
use parlor_bots::{Fault, Limit};
use parlor_contest::{Hypothesis, Mean, Outcomes, Sprt, Strength};
use parlor_rules::{Reason, Seat};
use serde::Serialize;

use super::times::Times;

/// A bot that forfeits every game of a long match would otherwise fill the memory with evidence.
const DETAILED_FORFEITS: usize = 1000;

#[derive(Default)]
pub(super) struct Tally {
    played: HashSet<u64>,
    /// The first player's losses, draws and wins in each seat.
    pub(super) by_seat: Vec<[u64; 3]>,
    /// By side.
    pub(super) wins: Vec<u64>,
    pub(super) draws: u64,
    /// Pairs by their half points, in a match of two.
    pub(super) pairs: [u64; 5],
    /// The half points of each game whose twin has yet to end, by pair. One that was not played has none.
    unpaired: HashMap<u64, Option<usize>>,
    /// Games that every player forfeited.
    pub(super) no_shows: u64,
    /// Games that someone forfeited without a move, the no-shows among them, and the broken ones.
    pub(super) unplayed: u64,
    /// Games that a script ended by failing, and how it first did.
    pub(super) broken: u64,
    pub(super) failure: Option<String>,
    /// By side, the games forfeited without a move.
    pub(super) absences: Vec<u64>,
    /// Games that nobody forfeited.
    pub(super) played_out: u64,
    pub(super) times: Vec<Times>,
    pub(super) points: Vec<Mean>,
    pub(super) ranks: Vec<Mean>,
    pub(super) forfeits: Vec<Forfeit>,
    /// A hash of each different game that was played out.
    pub(super) different: HashSet<u64>,
    pub(super) test: Option<Test>,
}

#[derive(Serialize)]
pub(super) struct Forfeit {
    /// From 1.
    pub(super) game: u64,
    pub(super) player: usize,
    pub(super) reason: Reason,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) limit: Option<Limit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<Box<Fault>>,
}

/// A sequential test. It stands still once it has decided, whatever games were still in play.
#[derive(Serialize)]
pub(super) struct Test {
    #[serde(flatten)]
    pub(super) sprt: Sprt,
    pub(super) llr: f64,
    pub(super) bound: f64,
    pub(super) pairs: u64,
    pub(super) accepted: Option<Hypothesis>,
}

impl Tally {
    pub(super) fn new(sides: usize, sprt: Option<Sprt>) -> Tally {
        let test = |sprt| Test { sprt, llr: 0.0, bound: Sprt::bound(), pairs: 0, accepted: None };
        Tally {
            by_seat: vec![[0; 3]; sides],
            wins: vec![0; sides],
            absences: vec![0; sides],
            times: (0..sides).map(|_| Times::default()).collect(),
            points: vec![Mean::default(); sides],
            ranks: vec![Mean::default(); sides],
            test: sprt.map(test),
            ..Tally::default()
        }
    }

    pub(super) fn add(&mut self, game: &PlayedGame) {
        self.played.insert(game.index);
        let half_points = self.add_result(game);
        if self.wins.len() == 2 {
            self.pair_up(game.index, half_points.filter(|_| game.was_played()));
        }
        for &(seat, time) in &game.times {
            self.times[game.side(seat)].add(time);
        }
        for (seat, &points) in (0..).map(Seat).zip(game.scores.iter().flatten()) {
            if game.forfeits.iter().all(|forfeit| forfeit.seat != seat) {
                self.points[game.side(seat)].add(points.into());
            }
        }
        if game.forfeits.is_empty() && game.was_played() {
            let hasher = BuildHasherDefault::<DefaultHasher>::new();
            self.different.insert(hasher.hash_one((game.side(Seat(0)), &game.record.moves)));
            self.played_out += 1;
        }
        self.add_forfeits(game);
    }

    /// Returns the first player's half points, if the game has a verdict.
    fn add_result(&mut self, game: &PlayedGame) -> Option<usize> {
        if let Some(failure) = &game.record.failure {
            self.broken += 1;
            self.failure.get_or_insert_with(|| failure.clone());
            return None;
        }
        if !game.result.has_verdict() {
            self.no_shows += 1;
            return None;
        }
        match game.result.winner {
            Some(seat) => self.wins[game.side(seat)] += 1,
            None => self.draws += 1,
        }
        let mut half_points = 0;
        for (seat, &rank) in (0..).map(Seat).zip(&game.result.ranks) {
            self.ranks[game.side(seat)].add(rank.into());
            if game.side(seat) == 0 {
                half_points =
                    usize::from(rank == 1) + usize::from(game.result.winner == Some(seat));
                self.by_seat[seat.index()][half_points] += 1;
            }
        }
        Some(half_points)
    }

    fn add_forfeits(&mut self, game: &PlayedGame) {
        self.unplayed += u64::from(!game.was_played());
        let mut forfeits: Vec<_> = game.forfeits.iter().collect();
        forfeits.sort_by_key(|forfeit| forfeit.seat.index());
        for forfeit in forfeits {
            let player = game.side(forfeit.seat);
            self.absences[player] += u64::from(forfeit.absent);
            let detail = forfeit.fault.clone().filter(|_| self.forfeits.len() < DETAILED_FORFEITS);
            self.forfeits.push(Forfeit {
                game: game.index + 1,
                player,
                reason: forfeit.reason,
                limit: forfeit.limit,
                detail,
            });
        }
    }

    fn pair_up(&mut self, index: u64, half_points: Option<usize>) {
        let Some(twin) = self.unpaired.remove(&(index / 2)) else {
            self.unpaired.insert(index / 2, half_points);
            return;
        };
        if let Some((twin, own)) = twin.zip(half_points) {
            self.add_pair(twin + own);
        }
    }

    fn add_pair(&mut self, half_points: usize) {
        self.pairs[half_points] += 1;
        if let Some(test) = self.test.as_mut().filter(|test| test.accepted.is_none()) {
            test.pairs += 1;
            test.llr = test.sprt.llr(Outcomes::Pairs(self.pairs));
            test.accepted = Sprt::decide(test.llr);
        }
    }

    pub(super) fn has(&self, index: u64) -> bool {
        self.played.contains(&index)
    }

    pub(super) fn games(&self) -> u64 {
        self.played.len() as u64
    }

    /// Fails for a test that has no verdict because most of its games were not played.
    pub(super) fn ensure_testable(&self, names: &[&str]) -> anyhow::Result<()> {
        if self.test.is_none() || self.is_decided() || 2 * self.unplayed <= self.games() {
            return Ok(());
        }
        if 2 * self.broken > self.unplayed {
            bail!("the script fails in most games, so the test cannot decide");
        }
        let absentee = names.iter().zip(&self.absences).max_by_key(|(_, absences)| **absences);
        match absentee.filter(|_| 2 * self.no_shows <= self.games()) {
            Some((name, _)) => {
                bail!("{name} makes no move in most games, so the test cannot decide")
            }
            None => bail!("neither player turns up for most games, so the test cannot decide"),
        }
    }

    pub(super) fn is_decided(&self) -> bool {
        self.test.as_ref().is_some_and(|test| test.accepted.is_some())
    }

    /// From whole pairs only, since a game without its twin favours one seat.
    pub(super) fn strength(&self) -> Option<Strength> {
        Outcomes::Pairs(self.pairs).strength()
    }
}
