//! Swiss rounds: like scores meet.

use std::cmp::Reverse;

use super::Pairing;
use super::ledger::Ledger;
use super::matching::pair_up;

/// Enough rounds to leave at most one player with a perfect score.
pub(super) fn rounds(players: usize) -> u32 {
    players.next_power_of_two().ilog2()
}

pub(super) fn next_round(ledger: &Ledger) -> Vec<Pairing> {
    if ledger.last_round >= rounds(ledger.entrants.len()) {
        return Vec::new();
    }
    let score = |player: usize| ledger.entrants[player].half_points();
    let mut field = ledger.remaining();
    field.sort_by_key(|&player| Reverse(score(player)));
    // The bye is worth a point, so it goes where it matters least.
    let lowest_first: Vec<usize> = field.iter().rev().copied().collect();
    pair_up(ledger, &field, &lowest_first, &score)
        .into_iter()
        .map(|pair| ledger.pairing(pair, None))
        .collect()
}
