//! The circle method: one place stays while the others turn about it.

use super::Pairing;

pub(super) fn rounds(players: usize) -> u32 {
    (players.next_multiple_of(2) - 1) as u32
}

/// The rounds later than `after` that still hold a match.
pub(super) fn rounds_after(
    players: usize,
    after: u32,
    withdrawn: &[usize],
) -> impl Iterator<Item = Vec<Pairing>> {
    let present: Vec<bool> = (0..players).map(|player| !withdrawn.contains(&player)).collect();
    (after..rounds(players))
        .map(move |before| round(before + 1, &present))
        .filter(|pairings| !pairings.is_empty())
}

fn round(round: u32, present: &[bool]) -> Vec<Pairing> {
    // In an odd field nobody has the fixed place, and whoever faces it rests.
    let circle = rounds(present.len()) as usize;
    let top = round as usize - 1;
    (0..=circle / 2)
        .map(|step| {
            let [one, other] = match step {
                0 => [top, circle],
                _ => [(top + step) % circle, (top + circle - step) % circle],
            };
            // Alternating gives each player the first move in half of their matches.
            let parity = if step == 0 { top } else { step };
            if parity % 2 == 0 { [one, other] } else { [other, one] }
        })
        .filter(|players| players.iter().all(|&player| present.get(player) == Some(&true)))
        .map(|players| Pairing { round, players, bracket: None })
        .collect()
}
