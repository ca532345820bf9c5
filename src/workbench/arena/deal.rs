//! The luck of a pair of games, which both of them share.

use parlor_contest::random_opening;
use parlor_rules::{Position, RulesError, Ruleset};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A generator whose numbers are the same on every machine.
type Stream = Xoshiro256PlusPlus;

/// A seed for one purpose, drawn from a wider one.
pub(crate) fn mix(seed: u64, purpose: u64) -> u64 {
    let scramble = |value| Stream::seed_from_u64(value).next_u64();
    scramble(scramble(seed) ^ purpose)
}

#[derive(Clone, Copy)]
pub(crate) struct Deal {
    seed: u64,
    opening_plies: u8,
}

impl Deal {
    /// The deal of a game, counted from 0, of the match with this seed.
    pub(crate) fn new(seed: u64, game: u64, opening_plies: u8) -> Deal {
        Deal { seed: mix(seed, game / 2), opening_plies }
    }

    /// Random moves, none of which ends the game.
    pub(super) fn opening(self, ruleset: Ruleset) -> Result<Position, RulesError> {
        random_opening(ruleset, self.opening_plies, self.seed)
    }

    /// Each throw has a stream of its own, so a seat gets the same dice in both games however
    /// differently the earlier turns were played.
    pub(super) fn dice(self, turn: usize, throw: u64) -> impl Rng {
        Stream::seed_from_u64(mix(mix(self.seed, turn as u64), throw))
    }

    /// The seed of a house player on this side of the match, in this seat.
    pub(super) fn house(self, side: usize, seat: usize) -> u64 {
        mix(!self.seed, (2 * side + seat) as u64)
    }
}
