//! How a game went for each of its players.

use parlor_api::{Outcome, PlayerId};

use crate::game::Ending;

/// How the column `games.outcomes` spells them.
pub(super) const INITIALS: [(Outcome, char); 4] =
    [(Outcome::Win, 'w'), (Outcome::Draw, 'd'), (Outcome::Loss, 'l'), (Outcome::Other, 'o')];

/// How one player other than the house came out of a game.
pub(super) struct Placing<'a> {
    pub(super) player: &'a PlayerId,
    pub(super) rank: u8,
    pub(super) score: Option<u32>,
    pub(super) outcome: Outcome,
}

pub(super) fn placings(ending: &Ending) -> impl Iterator<Item = Placing<'_>> {
    ending.config.visitors().map(|(side, player)| Placing {
        player: &player.id,
        rank: ending.sides[side].rank,
        score: ending.sides[side].score,
        outcome: of_side(ending, side),
    })
}

fn of_side(ending: &Ending, side: usize) -> Outcome {
    let is_contested =
        !ending.is_called_off && ending.sides.len() > 1 && !ending.config.is_shared_screen();
    if !is_contested {
        Outcome::Other
    } else if ending.sides[side].rank > 1 {
        Outcome::Loss
    } else if ending.result.winner.is_some() {
        Outcome::Win
    } else {
        Outcome::Draw
    }
}

/// The value of `games.outcomes`.
pub(super) fn initials(ending: &Ending) -> String {
    let initial = |side| {
        let outcome = of_side(ending, side);
        INITIALS.iter().find(|&&(other, _)| other == outcome).map(|&(_, initial)| initial)
    };
    (0..ending.sides.len()).filter_map(initial).collect()
}

/// One side's outcome in a value of `games.outcomes`.
pub(super) fn from_initials(initials: &str, side: usize) -> Option<Outcome> {
    let initial = initials.chars().nth(side)?;
    INITIALS.iter().find(|&&(_, other)| other == initial).map(|&(outcome, _)| outcome)
}
