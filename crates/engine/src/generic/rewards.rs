//! What a finished game is worth to each seat.

use parlor_rules::{Game, Seat, Turn};

pub(super) const MOST_SEATS: usize = 6;
const EXPLORATION: f64 = 0.7;

/// By seat: its share of first place, or in a game for one its points.
pub(super) type Rewards = [f64; MOST_SEATS];

/// A game for one that has ended with no points, as when its script fails, is worth nothing.
pub(super) fn rewards<G: Game>(game: &G) -> Rewards {
    debug_assert_eq!(game.turn(), Turn::Over);
    let mut rewards = Rewards::default();
    if game.seats() == 1 {
        rewards[0] = game.points(Seat(0)).unwrap_or(0.0);
        return rewards;
    }
    let winners = || (0..game.seats()).map(Seat).filter(|&seat| game.rank(seat) == 1);
    let share = 1.0 / winners().count().max(1) as f64;
    winners().for_each(|seat| rewards[seat.index()] = share);
    rewards
}

/// The mean of the rewards that followed a move.
#[derive(Clone, Default)]
pub(super) struct Tally {
    pub(super) visits: u32,
    sums: Rewards,
}

impl Tally {
    pub(super) fn add(&mut self, rewards: &Rewards) {
        self.visits += 1;
        self.sums.iter_mut().zip(rewards).for_each(|(sum, reward)| *sum += reward);
    }

    pub(super) fn mean(&self) -> Rewards {
        self.sums.map(|sum| sum / f64::from(self.visits.max(1)))
    }
}

/// How widely rewards differ, by which exploration is scaled. Points can be of any size.
pub(super) struct Spread {
    least: f64,
    most: f64,
}

impl Spread {
    pub(super) fn new(seats: u8) -> Spread {
        if seats == 1 {
            Spread { least: f64::MAX, most: f64::MIN }
        } else {
            Spread { least: 0.0, most: 1.0 }
        }
    }

    pub(super) fn note(&mut self, rewards: &Rewards) {
        self.least = self.least.min(rewards[0]);
        self.most = self.most.max(rewards[0]);
    }

    /// The upper confidence bound of a move that could have been chosen `chances` times.
    pub(super) fn urgency(&self, tally: &Tally, mover: Seat, chances: u32) -> f64 {
        let visits = f64::from(tally.visits.max(1));
        let width = (self.most - self.least).max(1e-9);
        let doubt = (f64::from(chances.max(1)).ln() / visits).sqrt();
        tally.sums[mover.index()] / visits + EXPLORATION * width * doubt
    }
}
