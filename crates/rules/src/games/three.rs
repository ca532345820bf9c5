//! The Game of Three: add -1, 0 or +1, divide by three, and be the one who reaches 1.

use std::fmt;
use std::ops::RangeInclusive;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::result::duel_rank;
use crate::{Game, Seat, State, Turn};

/// The numbers that a game may start from. JavaScript holds no larger integer exactly.
const STARTS: RangeInclusive<u64> = 2..=(1 << 53) - 1;
const RANDOM_STARTS: RangeInclusive<u64> = 10..=9_999;

/// An entry in a Game of Three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// The chance entry `start N`.
    Start(u64),
    /// `-1`, `0` or `+1`.
    Add(i8),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Start(number) => write!(f, "start {number}"),
            Move::Add(0) => f.write_str("0"),
            Move::Add(action) => write!(f, "{action:+}"),
        }
    }
}

/// The state of a Game of Three.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Three {
    number: Option<u64>,
    steps: Vec<ThreeStep>,
}

/// One move of a Game of Three, with its arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct ThreeStep {
    /// Who moved.
    pub seat: Seat,
    /// The number received.
    pub input: u64,
    /// What was added: -1, 0 or 1.
    pub action: i8,
    /// The sum divided by three; null if three does not divide it, which loses.
    #[schema(required)]
    pub output: Option<u64>,
}

/// A Game of Three so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct ThreeState {
    /// The number that the mover must answer; null before the start.
    #[schema(required)]
    pub number: Option<u64>,
    /// How many moves have been made, which is the number of the latest step.
    pub turn_number: u32,
    /// The latest step's input.
    #[schema(required)]
    pub input: Option<u64>,
    /// The latest step's action.
    #[schema(required)]
    pub action: Option<i8>,
    /// The latest step's output.
    #[schema(required)]
    pub output: Option<u64>,
    /// Every move so far, oldest first.
    pub steps: Vec<ThreeStep>,
}

impl Three {
    /// The number that the mover must answer, once the game has started.
    pub fn number(&self) -> Option<u64> {
        self.number
    }

    fn winner(&self) -> Option<Seat> {
        let step = self.steps.last()?;
        match step.output {
            None => Some(step.seat.other()),
            Some(1) => Some(step.seat),
            Some(_) => None,
        }
    }

    fn mover(&self) -> Seat {
        Seat(self.steps.len() as u8 % 2)
    }
}

impl Game for Three {
    type Move = Move;

    const HAS_CHANCE: bool = true;
    // Just one move is ever right, so the start number alone decides.
    const RATABLE: bool = false;

    fn seats(&self) -> u8 {
        2
    }

    fn turn(&self) -> Turn {
        match (self.number, self.winner()) {
            (None, _) => Turn::Chance,
            (_, None) => Turn::Seat(self.mover()),
            (_, Some(_)) => Turn::Over,
        }
    }

    fn moves(&self, out: &mut Vec<Move>) {
        match self.turn() {
            Turn::Chance => out.extend(RANDOM_STARTS.map(Move::Start)),
            Turn::Seat(_) => out.extend([-1, 0, 1].map(Move::Add)),
            Turn::Over => {}
        }
    }

    fn draw(&self, rng: &mut impl Rng) -> Option<Move> {
        self.number.is_none().then(|| Move::Start(rng.random_range(RANDOM_STARTS)))
    }

    fn parse(&self, text: &str) -> Option<Move> {
        if let Some(number) = text.strip_prefix("start") {
            return number.trim_start().parse().ok().map(Move::Start);
        }
        match text.replace(char::is_whitespace, "").as_str() {
            "-1" => Some(Move::Add(-1)),
            "0" => Some(Move::Add(0)),
            "+1" | "1" => Some(Move::Add(1)),
            _ => None,
        }
    }

    fn notation(&self) -> &'static str {
        match self.number {
            None => "start N, with a whole number from 2 to 9007199254740991",
            Some(_) => "-1, 0 or +1",
        }
    }

    fn check(&self, next: Move) -> Result<(), String> {
        match (self.number, next) {
            (None, Move::Start(number)) if STARTS.contains(&number) => Ok(()),
            (None, _) => Err(format!("the game opens with {}", self.notation())),
            (Some(_), Move::Add(_)) => Ok(()),
            (Some(_), Move::Start(_)) => Err("the game has started; play -1, 0 or +1".to_owned()),
        }
    }

    fn apply(&mut self, next: Move) {
        match next {
            Move::Start(number) => self.number = Some(number),
            Move::Add(action) => {
                let input = self.number.unwrap_or_default();
                let sum = input.saturating_add_signed(action.into());
                let output = sum.is_multiple_of(3).then_some(sum / 3);
                self.steps.push(ThreeStep { seat: self.mover(), input, action, output });
                self.number = output.or(self.number);
            }
        }
    }

    fn rank(&self, seat: Seat) -> u8 {
        duel_rank(self.winner(), seat)
    }

    fn state(&self) -> State {
        let latest = self.steps.last();
        State::Three(ThreeState {
            number: self.number,
            turn_number: self.steps.len() as u32,
            input: latest.map(|step| step.input),
            action: latest.map(|step| step.action),
            output: latest.and_then(|step| step.output),
            steps: self.steps.clone(),
        })
    }
}
