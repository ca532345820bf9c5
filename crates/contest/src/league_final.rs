//! The matches of a league's final among its teams.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

/// A field of one more than this plays a whole round robin.
const MOST_OPPONENTS: usize = 64;

/// Tables of `seats` players, at which everyone sits equally often.
///
/// With two seats, up to 65 players all meet, and in a larger field each meets 64 who are drawn by the
/// seed. At larger tables each meets about as many. A field too small to fill a table sits there twice.
pub fn final_tables(players: usize, seats: usize, seed: u64) -> Vec<Vec<usize>> {
    if players < 2 || seats < 2 {
        return Vec::new();
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut ring: Vec<usize> = (0..players).collect();
    let mut tables = Vec::new();
    if seats == 2 {
        ring.shuffle(&mut rng);
        for gap in 1..=(players / 2).min(MOST_OPPONENTS / 2) {
            // Those who sit opposite would meet twice.
            let firsts = if 2 * gap == players { gap } else { players };
            tables
                .extend((0..firsts).map(|first| vec![ring[first], ring[(first + gap) % players]]));
        }
        return tables;
    }
    let opponents_a_round = seats * (seats - 1);
    for _ in 0..(players - 1).min(MOST_OPPONENTS).div_ceil(opponents_a_round) {
        ring.shuffle(&mut rng);
        let table = |first| (first..first + seats).map(|place| ring[place % players]).collect();
        tables.extend((0..players).map(table));
    }
    tables
}
