//! The counts of a match, from the first player's side. Games may come in any order.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use parlor_bots::Fault;
use parlor_contest::{Hypothesis, Mean, Outcomes, Sprt, Strength};
use parlor_rules::{Reason, Seat};
use serde::Serialize;

use super::times::Times;
use crate::workbench::arena::Finished;

/// A bot that forfeits every game of a long match would otherwise fill the memory with evidence.
const DETAILED_FORFEITS: usize = 1000;

#[derive(Default)]
pub(super) struct Tally {
    played: HashSet<u64>,
    /// Losses, draws and wins in each seat.
    pub(super) by_seat: [[u64; 3]; 2],
    /// Pairs by their half points.
    pub(super) pairs: [u64; 5],
    /// The half points of each game whose twin has yet to end, by pair. A no-show has none.
    unpaired: HashMap<u64, Option<usize>>,
    /// Games that both players forfeited.
    pub(super) no_shows: u64,
    pub(super) times: [Times; 2],
    pub(super) points: [Mean; 2],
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
    pub(super) fn new(sprt: Option<Sprt>) -> Tally {
        let test = |sprt| Test { sprt, llr: 0.0, bound: Sprt::bound(), pairs: 0, accepted: None };
        Tally { test: sprt.map(test), ..Tally::default() }
    }

    pub(super) fn add(&mut self, game: &Finished) {
        self.played.insert(game.index);
        let half_points = game.result.winner.map_or(1, |seat| 2 - 2 * game.side(seat));
        let half_points = game.result.has_verdict().then_some(half_points);
        match half_points {
            Some(half_points) => self.by_seat[game.side(Seat(0))][half_points] += 1,
            None => self.no_shows += 1,
        }
        match self.unpaired.remove(&(game.index / 2)) {
            Some(twin) => {
                if let Some((twin, own)) = twin.zip(half_points) {
                    self.add_pair(twin + own);
                }
            }
            None => drop(self.unpaired.insert(game.index / 2, half_points)),
        }

        for &(seat, time) in &game.times {
            self.times[game.side(seat)].add(time);
        }
        for (seat, &points) in (0..2).zip(game.scores.iter().flatten()) {
            self.points[game.side(Seat(seat))].add(points.into());
        }
        if game.result.reason == Reason::Rules {
            let hasher = BuildHasherDefault::<DefaultHasher>::new();
            self.different.insert(hasher.hash_one((game.index % 2, &game.record.moves)));
            return;
        }
        for seat in [Seat(0), Seat(1)].into_iter().filter(|&seat| game.result.winner != Some(seat))
        {
            let fault =
                game.faults.iter().find(|(other, _)| *other == seat).map(|(_, fault)| fault);
            let detail = fault.filter(|_| self.forfeits.len() < DETAILED_FORFEITS);
            self.forfeits.push(Forfeit {
                game: game.index + 1,
                player: game.side(seat),
                reason: fault.map_or(game.result.reason, |fault| fault.reason),
                detail: detail.cloned().map(Box::new),
            });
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

    pub(super) fn played(&self) -> &HashSet<u64> {
        &self.played
    }

    pub(super) fn has(&self, index: u64) -> bool {
        self.played.contains(&index)
    }

    pub(super) fn games(&self) -> u64 {
        self.played.len() as u64
    }

    /// By side.
    pub(super) fn wins(&self) -> [u64; 2] {
        [self.total(2), self.total(0)]
    }

    pub(super) fn draws(&self) -> u64 {
        self.total(1)
    }

    fn total(&self, half_points: usize) -> u64 {
        self.by_seat.iter().map(|seat| seat[half_points]).sum()
    }

    pub(super) fn is_decided(&self) -> bool {
        self.test.as_ref().is_some_and(|test| test.accepted.is_some())
    }

    /// From whole pairs only, since a game without its twin favours one seat.
    pub(super) fn strength(&self) -> Option<Strength> {
        Outcomes::Pairs(self.pairs).strength()
    }
}
