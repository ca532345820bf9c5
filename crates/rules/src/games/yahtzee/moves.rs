//! Yahtzee's notation.

use std::fmt;

use super::{Dice, Row};
use crate::games::bits;
use crate::notation::digit;

/// An entry in a game of Yahtzee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// The chance entry `dice 2,5,6,1,2`: all five, as they now lie.
    Dice(Dice),
    /// `roll 0,3,4`: the positions to throw again, one bit each.
    Roll(u8),
    /// `score full-house`.
    Score(Row),
}

impl Move {
    pub(super) fn parse(text: &str) -> Option<Move> {
        if let Some(list) = text.strip_prefix("dice") {
            let dice: Dice = digits(list)?.try_into().ok()?;
            return dice.iter().all(|die| (1..=6).contains(die)).then_some(Move::Dice(dice));
        }
        if let Some(list) = text.strip_prefix("roll") {
            let add =
                |set: u8, place: u8| (place < 5 && set >> place & 1 == 0).then(|| set | 1 << place);
            return digits(list)?.into_iter().try_fold(0, add).map(Move::Roll);
        }
        let words = text.strip_prefix("score")?.split(|c: char| c == '-' || c.is_whitespace());
        let id = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        Row::from_id(&id).map(Move::Score)
    }
}

fn digits(list: &str) -> Option<Vec<u8>> {
    list.split(',').map(digit).collect()
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Move::Dice([a, b, c, d, e]) => write!(f, "dice {a},{b},{c},{d},{e}"),
            Move::Roll(places) => bits(places).enumerate().try_for_each(|(index, place)| {
                write!(f, "{}{place}", if index == 0 { "roll " } else { "," })
            }),
            Move::Score(row) => write!(f, "score {row}"),
        }
    }
}
