//! Finds a position that the search has already reached by other moves. Late in a game most of them
//! are such, because the marks in a closed board no longer matter.

use parlor_rules::Seat;
use parlor_rules::games::uttt::{FULL, Uttt};

use super::node::Children;
use crate::uttt::LINES;

/// 8 MiB.
const MOST_ENTRIES: usize = 1 << 19;
/// A quarter stays empty, so that looking for a position soon ends.
pub(super) const MOST_POSITIONS: usize = MOST_ENTRIES / 4 * 3;

/// A hash of all that matters for the rest of a game. At 63 bits, two in one search never meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key(u64);

const NO_KEY: Key = Key(0);

/// For each set of cells, those that lie on a line which avoids it.
static STILL_USEFUL: [u16; 512] = {
    let mut table = [0; 512];
    let mut index = 0;
    while index < 512 * LINES.len() {
        let (blocked, line) = (index / LINES.len(), LINES[index % LINES.len()]);
        if line & blocked as u16 == 0 {
            table[blocked] |= line;
        }
        index += 1;
    }
    table
};

impl Key {
    #[inline(always)]
    pub(super) fn of(game: &Uttt) -> Key {
        let board = |place: u8| {
            let (first, second) = (game.marks(Seat(0), place), game.marks(Seat(1), place));
            // Whose a mark is matters only while it can be part of a line.
            let useful =
                |own: u16, theirs: u16| u64::from(own & STILL_USEFUL[usize::from(theirs & FULL)]);
            let cells = u64::from(first | second)
                | useful(first, second) << 9
                | useful(second, first) << 18;
            cells * u64::from(game.closed() >> place & 1 == 0)
        };
        let sets = [game.won(Seat(0)), game.won(Seat(1)), game.closed(), game.playable()];
        let flags = u64::from(game.mover().0) << 1 | u64::from(game.counts_boards());
        let whole = sets.into_iter().fold(flags, |word, set| word << 9 | u64::from(set));
        let pair = |place: u8| board(place) << 32 | board(place + 1);
        let words = [whole, pair(0), pair(2), pair(4), pair(6), board(8), 0];
        Key(words.into_iter().fold(0, mix) | 1 << 63)
    }
}

/// Multiplies into 128 bits and folds the halves together, so that every bit moves all the others.
#[inline(always)]
fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// A hash table with linear probing. Unlike the standard one, it finds an entry with one read of
/// memory and never grows in the course of a search.
#[derive(Debug)]
pub(super) struct Transpositions {
    /// Its length is a power of two.
    entries: Vec<(Key, Children)>,
    count: usize,
}

impl Transpositions {
    pub(super) fn with_room_for(positions: usize) -> Transpositions {
        let length = Transpositions::length_for(positions);
        Transpositions { entries: vec![(NO_KEY, Children::NONE); length], count: 0 }
    }

    fn length_for(positions: usize) -> usize {
        (positions.min(MOST_POSITIONS) * 4).div_ceil(3).next_power_of_two().max(4)
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
    }

    pub(super) fn clear(&mut self) {
        self.entries.fill((NO_KEY, Children::NONE));
        self.count = 0;
    }

    /// Makes room for so many more positions, as far as its limit allows.
    pub(super) fn reserve(&mut self, positions: usize) {
        let wanted = self.count.saturating_add(positions);
        if Transpositions::length_for(wanted) > self.entries.len() {
            let old = std::mem::replace(self, Transpositions::with_room_for(wanted));
            for (key, children) in old.entries.into_iter().filter(|entry| entry.0 != NO_KEY) {
                self.insert(key, children);
            }
        }
    }

    /// Has the processor fetch the key's entry, which is seldom in its cache, while it does other work.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        let entry = &self.entries[key.0 as usize & (self.entries.len() - 1)];
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code, reason = "vector instructions")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(entry).cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(entry.0);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<Children> {
        let (found, children) = self.entries[self.place_of(key)];
        (found == key).then_some(children)
    }

    /// A position for which there is no room is left out, and would only be searched again.
    #[inline(always)]
    pub(super) fn insert(&mut self, key: Key, children: Children) {
        if self.count < self.entries.len() / 4 * 3 {
            let place = self.place_of(key);
            self.entries[place] = (key, children);
            self.count += 1;
        }
    }

    /// Where the key is, or else where it would go.
    #[inline(always)]
    fn place_of(&self, key: Key) -> usize {
        let mask = self.entries.len() - 1;
        let mut place = key.0 as usize & mask;
        while self.entries[place].0 != key && self.entries[place].0 != NO_KEY {
            place = (place + 1) & mask;
        }
        place
    }
}
