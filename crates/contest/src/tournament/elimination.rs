//! Double elimination. Each round pairs the unbeaten with each other and the once-beaten with
//! each other, so a withdrawal leaves no hole in a bracket.

use std::cmp::Reverse;

use super::ledger::Ledger;
use super::matching::pair_up;
use super::{Bracket, Pairing};

pub(super) fn rounds(players: usize) -> u32 {
    let (mut unbeaten, mut beaten, mut rounds) = (players, 0, 0);
    while unbeaten > 1 || beaten > 1 {
        beaten = usize::div_ceil(beaten, 2) + unbeaten / 2;
        unbeaten = unbeaten.div_ceil(2);
        rounds += 1;
    }
    rounds + 1
}

pub(super) fn next_round(ledger: &Ledger) -> Vec<Pairing> {
    let remaining = ledger.remaining();
    let (unbeaten, beaten): (Vec<usize>, Vec<usize>) =
        remaining.iter().partition(|&&player| ledger.entrants[player].losses == 0);
    // If the unbeaten player loses the final, both remain, and so it is played again.
    if let [one, other] = remaining[..]
        && !beaten.is_empty()
    {
        return vec![ledger.pairing([one, other], Some(Bracket::Final))];
    }
    [(Bracket::Winners, unbeaten), (Bracket::Losers, beaten)]
        .into_iter()
        .flat_map(|(bracket, mut field)| {
            // Whoever stayed unbeaten longest has earned the bye.
            field.sort_by_key(|&player| Reverse(ledger.entrants[player].first_lost_in));
            let pairs = pair_up(ledger, &field, &field, &|_| 0);
            pairs.into_iter().map(move |pair| ledger.pairing(pair, Some(bracket)))
        })
        .collect()
}
