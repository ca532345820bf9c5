//! How a game went for each of its players.

use parlor_api::{Outcome, PlayerId};
use serde::{Deserialize, Serialize};

use super::queries;
use crate::game::Ending;
use crate::store::{Db, Result, stored_by_name};

/// What a finished game is counted as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Tallied {
    Win,
    Draw,
    Loss,
    /// Played alone, or at one screen.
    Other,
    /// It is in the player's history, but not on their record.
    Void,
}
stored_by_name!(Tallied);

impl Tallied {
    pub(super) const ALL: [Tallied; 5] =
        [Tallied::Win, Tallied::Draw, Tallied::Loss, Tallied::Other, Tallied::Void];

    /// How the column `games.outcomes` spells it.
    pub(super) fn initial(self) -> char {
        match self {
            Tallied::Win => 'w',
            Tallied::Draw => 'd',
            Tallied::Loss => 'l',
            Tallied::Other => 'o',
            Tallied::Void => 'v',
        }
    }

    /// One side's, in a value of `games.outcomes`.
    pub(super) fn from_initials(initials: &str, side: usize) -> Option<Tallied> {
        let initial = initials.chars().nth(side)?;
        Tallied::ALL.into_iter().find(|tallied| tallied.initial() == initial)
    }

    pub(super) fn outcome(self) -> Outcome {
        match self {
            Tallied::Win => Outcome::Win,
            Tallied::Draw => Outcome::Draw,
            Tallied::Loss => Outcome::Loss,
            Tallied::Other | Tallied::Void => Outcome::Other,
        }
    }
}

/// How one player came out of a game.
pub(super) struct Placing<'a> {
    pub(super) player: &'a PlayerId,
    pub(super) rank: u8,
    pub(super) score: Option<u32>,
    pub(super) tallied: Tallied,
}

/// A game, and the placing of each player who has a record: not the house, nor anyone erased.
pub(super) struct Placed<'a> {
    pub(super) ending: &'a Ending,
    pub(super) placings: Vec<Placing<'a>>,
}

pub(super) async fn place<'a>(db: &mut Db, ending: &'a Ending) -> Result<Placed<'a>> {
    let mut placings = Vec::new();
    for (side, player) in ending.config.visitors() {
        let result = &ending.sides[side];
        // A table plays on after someone is deleted. They are always withdrawn first.
        if result.has_withdrawn && !queries::lock_entry(db, &player.id, &ending.config.id).await? {
            continue;
        }
        let tallied = of_side(ending, side);
        placings.push(Placing {
            player: &player.id,
            rank: result.rank,
            score: result.score,
            tallied,
        });
    }
    Ok(Placed { ending, placings })
}

fn of_side(ending: &Ending, side: usize) -> Tallied {
    if !ending.sides[side].counts {
        Tallied::Void
    } else if ending.sides.len() == 1 || ending.config.is_shared_screen() {
        Tallied::Other
    } else if ending.sides[side].rank > 1 {
        Tallied::Loss
    } else if ending.result.winner.is_some() {
        Tallied::Win
    } else {
        Tallied::Draw
    }
}

/// The value of `games.outcomes`.
pub(super) fn initials(ending: &Ending) -> String {
    (0..ending.sides.len()).map(|side| of_side(ending, side).initial()).collect()
}
