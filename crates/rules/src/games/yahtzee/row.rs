//! The thirteen boxes of a scorecard, and what dice are worth in each.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Dice;

/// A scoring row of a Yahtzee card.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Row {
    /// The sum of the ones.
    Ones,
    /// The sum of the twos.
    Twos,
    /// The sum of the threes.
    Threes,
    /// The sum of the fours.
    Fours,
    /// The sum of the fives.
    Fives,
    /// The sum of the sixes.
    Sixes,
    /// Three alike: the sum of all five dice.
    ThreeOfAKind,
    /// Four alike: the sum of all five dice.
    FourOfAKind,
    /// Three of one face and two of another: 25.
    FullHouse,
    /// Four faces in a row: 30.
    SmallStraight,
    /// Five faces in a row: 40.
    LargeStraight,
    /// Any dice: their sum.
    Chance,
    /// Five alike: 50.
    Yahtzee,
}

impl Row {
    /// The rows from the top of the card down. A row's place here is `row as usize`.
    pub const ALL: [Row; 13] = [
        Row::Ones,
        Row::Twos,
        Row::Threes,
        Row::Fours,
        Row::Fives,
        Row::Sixes,
        Row::ThreeOfAKind,
        Row::FourOfAKind,
        Row::FullHouse,
        Row::SmallStraight,
        Row::LargeStraight,
        Row::Chance,
        Row::Yahtzee,
    ];

    /// Its name in moves and JSON.
    pub const fn id(self) -> &'static str {
        match self {
            Row::Ones => "ones",
            Row::Twos => "twos",
            Row::Threes => "threes",
            Row::Fours => "fours",
            Row::Fives => "fives",
            Row::Sixes => "sixes",
            Row::ThreeOfAKind => "three-of-a-kind",
            Row::FourOfAKind => "four-of-a-kind",
            Row::FullHouse => "full-house",
            Row::SmallStraight => "small-straight",
            Row::LargeStraight => "large-straight",
            Row::Chance => "chance",
            Row::Yahtzee => "yahtzee",
        }
    }

    /// The row with exactly this id.
    pub fn from_id(id: &str) -> Option<Row> {
        Row::ALL.into_iter().find(|row| row.id() == id)
    }

    /// Whether it is one of the six rows that count towards the bonus.
    pub const fn is_upper(self) -> bool {
        (self as u8) < 6
    }

    /// This row in a set of rows.
    pub const fn bit(self) -> u16 {
        1 << self as u8
    }

    /// What these dice score here, without a joker.
    pub fn score(self, dice: Dice) -> u32 {
        let counts = [1, 2, 3, 4, 5, 6].map(|face| dice.iter().filter(|&&die| die == face).count());
        let alike = |least| counts.iter().any(|&count| count >= least);
        let run = |length| counts.windows(length).any(|faces| !faces.contains(&0));
        let fits = match self {
            Row::Ones | Row::Twos | Row::Threes | Row::Fours | Row::Fives | Row::Sixes => {
                return counts[self as usize] as u32 * (self as u32 + 1);
            }
            Row::ThreeOfAKind => alike(3),
            Row::FourOfAKind => alike(4),
            Row::FullHouse => counts.contains(&3) && counts.contains(&2),
            Row::SmallStraight => run(4),
            Row::LargeStraight => run(5),
            Row::Chance => true,
            Row::Yahtzee => alike(5),
        };
        if fits { self.full_value(dice) } else { 0 }
    }

    /// What a lower row pays for dice that fit it.
    pub(super) fn full_value(self, dice: Dice) -> u32 {
        match self {
            Row::FullHouse => 25,
            Row::SmallStraight => 30,
            Row::LargeStraight => 40,
            Row::Yahtzee => 50,
            _ => dice.into_iter().map(u32::from).sum(),
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}
