//! The luck that games share: one game for each way to seat the players in turn.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A generator whose numbers are the same on every machine.
type Stream = Xoshiro256PlusPlus;

/// A seed for one purpose, drawn from a wider one.
pub fn mix(seed: u64, purpose: u64) -> u64 {
    let scramble = |value| Stream::seed_from_u64(value).next_u64();
    scramble(scramble(seed) ^ purpose)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Deal {
    /// Within its match, from 0.
    pub(super) number: u64,
    pub(super) seed: u64,
}

impl Deal {
    pub(super) fn new(match_seed: u64, number: u64) -> Deal {
        Deal { number, seed: mix(match_seed, number) }
    }

    /// Each throw has a stream of its own, so a seat gets the same dice in every game of the deal,
    /// however differently the earlier turns were played.
    pub(super) fn dice(self, turn: usize, throw: u64) -> impl Rng {
        Stream::seed_from_u64(mix(mix(self.seed, turn as u64), throw))
    }

    /// A seed for a player's choices, which differs from the dice.
    pub(super) fn choices(self, purpose: u64) -> u64 {
        mix(!self.seed, purpose)
    }
}
