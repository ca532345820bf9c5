//! Pairs a field with the fewest rematches.
//!
//! The search backtracks, but not far: while more players are left than twice the rounds played,
//! a pairing without rematches always exists (Dirac's theorem), so only the last few can fail.

use super::ledger::Ledger;

/// Players of one tier are paired best against worst, and an odd one meets the top of the next.
type Tier<'a> = &'a dyn Fn(usize) -> u32;

/// Pairs `field`, which is best first. In an odd field the bye goes to one of those with the
/// fewest byes: the earliest in `bye_order` whose absence causes no needless rematch.
pub(super) fn pair_up(
    ledger: &Ledger,
    field: &[usize],
    bye_order: &[usize],
    tier: Tier,
) -> Vec<[usize; 2]> {
    let byes = |player: usize| ledger.entrants[player].byes;
    let fewest = field.iter().map(|&player| byes(player)).min();
    let resting: Vec<Option<usize>> = match field.len() % 2 {
        0 => vec![None],
        _ => bye_order.iter().copied().filter(|&p| Some(byes(p)) == fewest).map(Some).collect(),
    };
    let attempt = |rematches, rests: Option<usize>| {
        let playing: Vec<usize> = field.iter().copied().filter(|&p| Some(p) != rests).collect();
        search(ledger, &playing, rematches, tier)
    };
    (0..=field.len() / 2)
        .find_map(|rematches| resting.iter().find_map(|&rests| attempt(rematches, rests)))
        .unwrap_or_default()
}

fn search(
    ledger: &Ledger,
    field: &[usize],
    rematches: usize,
    tier: Tier,
) -> Option<Vec<[usize; 2]>> {
    let Some((&best, others)) = field.split_first() else { return Some(Vec::new()) };
    let (peers, lower) = others.split_at(others.partition_point(|&p| tier(p) == tier(best)));
    peers.iter().rev().chain(lower).find_map(|&opponent| {
        let rematches = rematches.checked_sub(ledger.entrants[best].has_met(opponent).into())?;
        let rest: Vec<usize> = others.iter().copied().filter(|&p| p != opponent).collect();
        let mut pairs = search(ledger, &rest, rematches, tier)?;
        pairs.insert(0, [best, opponent]);
        Some(pairs)
    })
}
