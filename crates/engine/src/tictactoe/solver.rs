//! Exact values by alpha-beta, with a transposition table, symmetry and the Erdős–Selfridge bound.
//!
//! That bound is what makes 5x5 quick. Weigh each line that is still open to a player by 2 to the
//! minus its empty cells: if the weights sum to less than 1 with the opponent to move, the
//! opponent can block every line.

use std::array::from_fn;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use parlor_rules::games::bits;
use parlor_rules::games::tictactoe::TicTacToe;
use rand::seq::SliceRandom;

use crate::budget::Random;

/// For the mover: 0 for a draw, and for a win one more than the cells that it leaves empty.
pub(crate) type Value = i8;

const BEYOND: Value = 30;
/// The weight of a full line.
const ONE: u16 = 32;
/// Nearer the end, symmetric positions are too rare to look for.
const FEWEST_EMPTY_FOR_SYMMETRY: u32 = 19;

/// With four in a row, the key and the value of every position of up to three marks. A test makes it.
const BOOK: &[u8] = include_bytes!("book.bin");

pub(crate) struct Solver {
    lines: &'static [u32],
    cells: u32,
    /// Where each symmetry takes each cell.
    symmetries: [[u8; 25]; 8],
    /// The least and the most that a position is known to be worth.
    bounds: HashMap<u64, (Value, Value), BuildHasherDefault<Mixer>>,
}

/// The lines still open to one player.
#[derive(Default)]
struct Prospects {
    total: u16,
    by_cell: [u16; 32],
    /// The cells that complete a line.
    wins: u32,
    /// The cells that leave a line one short, and those that do so twice over.
    threats: u32,
    forks: u32,
}

impl Solver {
    pub(crate) fn new(game: &TicTacToe) -> Solver {
        let mut solver = Solver::without_book(game);
        if game.lines() == TicTacToe::FOUR.lines() {
            solver.bounds.extend(BOOK.as_chunks::<9>().0.iter().map(|&[key @ .., value]| {
                (u64::from_le_bytes(key), (value as Value, value as Value))
            }));
        }
        solver
    }

    fn without_book(game: &TicTacToe) -> Solver {
        let size = game.size();
        let symmetries = from_fn(|symmetry| {
            from_fn(|cell| {
                let flip = |wanted, index: u8| {
                    if wanted { (size - 1).saturating_sub(index) } else { index }
                };
                let row = flip(symmetry & 1 != 0, cell as u8 / size);
                let column = flip(symmetry & 2 != 0, cell as u8 % size);
                if symmetry & 4 != 0 { column * size + row } else { row * size + column }
            })
        });
        Solver {
            lines: game.lines(),
            cells: (1 << (size * size)) - 1,
            symmetries,
            bounds: HashMap::default(),
        }
    }

    /// One of the best moves, at random, with its value. The game must not be over.
    pub(crate) fn best_move(&mut self, game: &TicTacToe, rng: &mut Random) -> Option<(u8, Value)> {
        let (own, theirs) = (game.marks(game.mover()), game.marks(game.mover().other()));
        let mut cells: Vec<u8> = bits(game.empty()).collect();
        cells.shuffle(rng);
        let wins = self.prospects(own, theirs).wins;
        if let Some(&cell) = cells.iter().find(|&&cell| wins >> cell & 1 == 1) {
            return Some((cell, cells.len() as Value));
        }
        // An extra mark never hurts, so as the first player cannot win, neither can the second.
        let value = if own | theirs == 0 { 0 } else { self.value(own, theirs) };
        let keeps_it = |&cell: &u8| {
            own | theirs == 0 || -self.search(theirs, own | 1 << cell, -value, 1 - value) >= value
        };
        cells.into_iter().find(keeps_it).map(|cell| (cell, value))
    }

    fn value(&mut self, own: u32, theirs: u32) -> Value {
        if self.search(own, theirs, 0, 1) > 0 {
            self.search(own, theirs, 0, BEYOND)
        } else if self.search(own, theirs, -1, 0) < 0 {
            self.search(own, theirs, -BEYOND, 0)
        } else {
            0
        }
    }

    /// Exact strictly between `alpha` and `beta`, and a bound otherwise.
    fn search(&mut self, own: u32, theirs: u32, alpha: Value, beta: Value) -> Value {
        let empty = self.cells ^ (own | theirs);
        let left = empty.count_ones() as Value;
        let (mine, other) = (self.prospects(own, theirs), self.prospects(theirs, own));
        if mine.wins != 0 || left == 0 {
            return left;
        }
        if other.wins.count_ones() > 1 {
            return 1 - left;
        }
        let key = self.key(own, theirs);
        let heaviest = |prospects: &Prospects| prospects.by_cell.into_iter().max().unwrap_or(0);
        let (mut least, mut most) = self.bounds.get(&key).copied().unwrap_or_else(|| {
            let least = if other.total < ONE { 0 } else { (1 - left).min(0) };
            (least, if mine.total + heaviest(&mine) < ONE { 0 } else { (left - 2).max(0) })
        });
        if least >= beta || least == most {
            return least;
        }
        if most <= alpha {
            return most;
        }
        let (alpha, beta) = (alpha.max(least), beta.min(most));
        let mut order = [0u32; 25];
        let candidates = if other.wins != 0 { other.wins } else { empty };
        for (slot, cell) in order.iter_mut().zip(bits(candidates)) {
            let weight = |prospects: &Prospects| u32::from(prospects.by_cell[usize::from(cell)]);
            // Whoever cannot be the one to gain in this window had better block.
            let (attack, defence) = if beta <= 0 { (1, 4) } else { (4, 1) };
            let fork = (mine.forks >> cell & 1) << 12;
            *slot =
                (attack * weight(&mine) + defence * weight(&other) + fork) << 8 | u32::from(cell);
        }
        let order = &mut order[..candidates.count_ones() as usize];
        order.sort_unstable_by(|a, b| b.cmp(a));
        let mut best = -BEYOND;
        // A cell on no open line is no better than any other.
        for (_, entry) in
            order.iter().enumerate().take_while(|&(place, entry)| place == 0 || entry >> 8 > 0)
        {
            best = best.max(-self.search(theirs, own | 1 << (entry & 31), -beta, -alpha.max(best)));
            if best >= beta {
                break;
            }
        }
        if best > alpha {
            least = best;
        }
        if best < beta {
            most = best.max(least);
        }
        self.bounds.insert(key, (least, most));
        best.max(least)
    }

    #[inline]
    fn prospects(&self, own: u32, theirs: u32) -> Prospects {
        let mut prospects = Prospects::default();
        for line in self.lines.iter().filter(|&line| line & theirs == 0) {
            let missing = line & !own;
            let weight = ONE >> missing.count_ones();
            prospects.total += weight;
            bits(missing).for_each(|cell| prospects.by_cell[usize::from(cell & 31)] += weight);
            if weight == ONE / 2 {
                prospects.wins |= missing;
            } else if weight == ONE / 4 {
                prospects.forks |= prospects.threats & missing;
                prospects.threats |= missing;
            }
        }
        prospects
    }

    fn key(&self, own: u32, theirs: u32) -> u64 {
        let plain = u64::from(own) << 32 | u64::from(theirs);
        if (self.cells ^ (own | theirs)).count_ones() < FEWEST_EMPTY_FOR_SYMMETRY {
            return plain;
        }
        let turn = |symmetry: &[u8; 25], marks: u32| {
            bits(marks).fold(0u64, |turned, cell| turned | 1 << symmetry[usize::from(cell)])
        };
        let keys = self
            .symmetries
            .iter()
            .map(|symmetry| turn(symmetry, own) << 32 | turn(symmetry, theirs));
        keys.min().unwrap_or(plain)
    }
}

/// The keys are ours, so one multiplication is hash enough.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, key: u64) {
        let product = u128::from(self.0 ^ key) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    /// `PARLOR_UPDATE_BOOK=1` writes it.
    #[test]
    fn the_book_is_what_search_finds_without_it() {
        let mut solver = Solver::without_book(&TicTacToe::FOUR);
        let (mut layer, mut book) = (BTreeMap::from([(0, (0u32, 0u32))]), Vec::new());
        for _ in 1..=3 {
            let next = layer.values().flat_map(|&(own, theirs)| {
                bits(solver.cells ^ (own | theirs)).map(move |cell| (theirs, own | 1 << cell))
            });
            layer = next.map(|(own, theirs)| (solver.key(own, theirs), (own, theirs))).collect();
            for (key, &(own, theirs)) in &layer {
                book.extend(key.to_le_bytes());
                book.push(solver.value(own, theirs) as u8);
            }
        }
        if std::env::var_os("PARLOR_UPDATE_BOOK").is_some() {
            std::fs::write("src/tictactoe/book.bin", &book).unwrap();
        } else {
            assert!(book == BOOK, "the book is out of date");
        }
    }
}
