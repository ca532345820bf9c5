//! Yahtzee for one to six, with or without the forced joker.

mod card;
mod moves;
mod row;

use std::collections::BTreeMap;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::card::{BONUS_THRESHOLD, Card, EXTRA_BONUS, UPPER_BONUS, YahtzeeCard, box_points};
pub use self::moves::Move;
pub use self::row::Row;
use super::bits;
use crate::{Game, Seat, State, Turn};

/// Five faces, each from 1 to 6.
pub type Dice = [u8; 5];

const ALL_DICE: u8 = 0b11111;
const ROLLS_A_TURN: u8 = 3;
const ROUNDS: u8 = 13;
const MOST_SEATS: u8 = 6;

/// The state of a game of `yahtzee` or `yahtzee-joker`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Yahtzee {
    cards: [Card; MOST_SEATS as usize],
    seats: u8,
    jokers: bool,
    turns_played: u8,
    dice: Option<Dice>,
    /// The positions of the dice that are being thrown.
    in_the_air: u8,
    rolls_left: u8,
}

/// A Yahtzee table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct YahtzeeState {
    /// From 1 to 13.
    pub round: u8,
    /// The five dice; null before a turn's first throw, and at the end.
    #[schema(required, value_type = Option<Vec<u32>>)]
    pub dice: Option<Dice>,
    /// How many more throws this turn allows.
    pub rolls_left: u8,
    /// The boxes open to the mover now, by row id, with what each would score.
    #[schema(value_type = BTreeMap<String, u32>)]
    pub options: BTreeMap<Row, u32>,
    /// In seat order.
    pub cards: Vec<YahtzeeCard>,
    /// Each seat's total so far, bonuses included.
    pub totals: Vec<u32>,
}

impl Yahtzee {
    /// Empty cards for `seats` players, a number that is brought into the range 1 to 6.
    pub fn new(seats: u8, jokers: bool) -> Yahtzee {
        Yahtzee {
            cards: Default::default(),
            seats: seats.clamp(1, MOST_SEATS),
            jokers,
            turns_played: 0,
            dice: None,
            in_the_air: ALL_DICE,
            rolls_left: ROLLS_A_TURN,
        }
    }

    /// Whether a further Yahtzee is a joker, as in `yahtzee-joker`.
    pub fn has_jokers(&self) -> bool {
        self.jokers
    }

    /// The cards in seat order.
    pub fn cards(&self) -> &[Card] {
        &self.cards[..self.seats.into()]
    }

    /// The seat whose turn it is, also while its dice are being thrown.
    pub fn thrower(&self) -> Seat {
        Seat(self.turns_played % self.seats)
    }

    /// The dice as they last lay this turn.
    pub fn dice(&self) -> Option<Dice> {
        self.dice
    }

    /// How many more times the dice may be thrown this turn.
    pub fn rolls_left(&self) -> u8 {
        self.rolls_left
    }

    /// The boxes open to the mover now, with what each would score.
    pub fn options(&self) -> impl Iterator<Item = (Row, u32)> {
        let dice = self.dice.filter(|_| self.in_the_air == 0);
        let (filled, jokers) = (self.cards[self.thrower().index()].filled(), self.jokers);
        Row::ALL
            .into_iter()
            .filter_map(move |row| Some((row, box_points(row, dice?, filled, jokers)?)))
    }

    /// The dice after a throw in which `face` gives each new one.
    fn thrown(&self, mut face: impl FnMut() -> u8) -> Move {
        let mut dice = self.dice.unwrap_or_default();
        bits(self.in_the_air).for_each(|place| dice[usize::from(place)] = face());
        Move::Dice(dice)
    }

    fn check_throw(&self, dice: Dice) -> Result<(), String> {
        let before = self.dice.unwrap_or(dice);
        let mut held = bits(ALL_DICE ^ self.in_the_air).map(usize::from);
        match held.find(|&place| dice[place] != before[place]) {
            Some(place) => {
                Err(format!("die {place} was held, so it still shows {}", before[place]))
            }
            None => Ok(()),
        }
    }

    fn check_box(&self, row: Row) -> Result<(), String> {
        if self.options().any(|(open, _)| open == row) {
            return Ok(());
        }
        let why = match self.cards[self.thrower().index()].get(row) {
            Some(_) => "that box is filled",
            None => "a joker may not go there",
        };
        let open: Vec<_> = self.options().map(|(open, _)| open.id()).collect();
        Err(format!("{why}; choose from {}", open.join(", ")))
    }
}

impl Game for Yahtzee {
    type Move = Move;

    const HAS_CHANCE: bool = true;

    fn seats(&self) -> u8 {
        self.seats
    }

    fn turn(&self) -> Turn {
        if self.turns_played == ROUNDS * self.seats {
            Turn::Over
        } else if self.in_the_air != 0 {
            Turn::Chance
        } else {
            Turn::Seat(self.thrower())
        }
    }

    fn moves(&self, out: &mut Vec<Move>) {
        match self.turn() {
            Turn::Seat(_) => {
                out.extend(self.options().map(|(row, _)| Move::Score(row)));
                if self.rolls_left > 0 {
                    out.extend((1..=ALL_DICE).map(Move::Roll));
                }
            }
            Turn::Chance => {
                out.extend((0..6u16.pow(self.in_the_air.count_ones())).map(|mut code| {
                    self.thrown(|| {
                        let face = (code % 6) as u8 + 1;
                        code /= 6;
                        face
                    })
                }))
            }
            Turn::Over => {}
        }
    }

    fn draw(&self, rng: &mut impl Rng) -> Option<Move> {
        (self.turn() == Turn::Chance).then(|| self.thrown(|| rng.random_range(1..=6)))
    }

    fn parse(&self, text: &str) -> Option<Move> {
        Move::parse(text)
    }

    fn notation(&self) -> &'static str {
        match self.turn() {
            Turn::Chance => "dice and five faces from 1 to 6, such as dice 2,5,6,1,2",
            _ => {
                "roll and the positions (0 to 4) of the dice to throw again, such as roll 0,3,4, \
                 or score and a row, such as score full-house"
            }
        }
    }

    fn check(&self, next: Move) -> Result<(), String> {
        match (self.turn(), next) {
            (Turn::Chance, Move::Dice(dice)) => self.check_throw(dice),
            (Turn::Chance, _) => Err("the dice come next, such as dice 2,5,6,1,2".to_owned()),
            (_, Move::Dice(_)) => Err("the dice have been thrown; roll or score".to_owned()),
            (_, Move::Roll(_)) if self.rolls_left == 0 => {
                Err("all three throws are used; score a row".to_owned())
            }
            (_, Move::Roll(_)) => Ok(()),
            (_, Move::Score(row)) => self.check_box(row),
        }
    }

    fn apply(&mut self, next: Move) {
        match next {
            Move::Dice(dice) => {
                (self.dice, self.in_the_air) = (Some(dice), 0);
                self.rolls_left -= 1;
            }
            Move::Roll(places) => self.in_the_air = places,
            Move::Score(row) => {
                let (seat, dice) = (self.thrower(), self.dice.take().unwrap_or_default());
                self.cards[seat.index()].write(row, dice, self.jokers);
                self.turns_played += 1;
                self.in_the_air = ALL_DICE;
                self.rolls_left = if self.turn() == Turn::Over { 0 } else { ROLLS_A_TURN };
            }
        }
    }

    fn ends_turn(next: Move) -> bool {
        matches!(next, Move::Score(_))
    }

    fn score(&self, seat: Seat) -> Option<u32> {
        self.cards().get(seat.index()).map(Card::total)
    }

    fn rank(&self, seat: Seat) -> u8 {
        let own = self.score(seat);
        1 + self.cards().iter().filter(|card| Some(card.total()) > own).count() as u8
    }

    fn state(&self) -> State {
        State::Yahtzee(YahtzeeState {
            round: (self.turns_played / self.seats + 1).min(ROUNDS),
            dice: self.dice,
            rolls_left: self.rolls_left,
            options: self.options().collect(),
            cards: self.cards().iter().map(Card::view).collect(),
            totals: self.cards().iter().map(Card::total).collect(),
        })
    }
}
