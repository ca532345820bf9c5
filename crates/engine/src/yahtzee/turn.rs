//! The values of the mover's moves, given what each way of ending the turn is worth.

use parlor_rules::games::yahtzee::{Dice, Move, Row, Yahtzee};
use parlor_rules::{Game, Seat, Turn};

use super::card::Progress;
use super::hands::{HANDS, HOLDS, Values, greater};
use super::table::Table;

/// A seat's expected final total, were it between turns.
pub(crate) fn expected_total(game: &Yahtzee, seat: Seat) -> f64 {
    let jokers = game.has_jokers();
    let card = game.cards().get(seat.index());
    card.map_or(0.0, |card| expected_total_of(Progress::of(card, jokers), jokers))
}

pub(super) fn expected_total_of(card: Progress, jokers: bool) -> f64 {
    f64::from(card.total) + Table::shared(jokers).to_come(card)
}

/// Each legal move, with the mover's expected final total after it.
pub(crate) fn valued_moves(game: &Yahtzee) -> Vec<(Move, f64)> {
    moves_valued_by(game, |card| expected_total_of(card, game.has_jokers()))
}

/// Each legal move, with its expected `worth` if the rest of the turn is played for that. `worth`
/// is given the mover's card at the end of the turn.
pub(super) fn moves_valued_by(
    game: &Yahtzee,
    mut worth: impl FnMut(Progress) -> f64,
) -> Vec<(Move, f64)> {
    let (Turn::Seat(seat), Some(dice)) = (game.turn(), game.dice()) else { return Vec::new() };
    let jokers = game.has_jokers();
    let card = Progress::of(&game.cards()[seat.index()], jokers);
    let mut holds = Values::<1>::new();
    if game.rolls_left() > 0 {
        score_hands(card, jokers, &mut holds, |card| [worth(card)], greater);
        HOLDS.throw(&mut holds);
    }
    if game.rolls_left() > 1 {
        HOLDS.choose(&mut holds, greater);
        HOLDS.throw(&mut holds);
    }
    let mut moves = Vec::new();
    game.moves(&mut moves);
    let mut value = |next| match next {
        Move::Score(row) => card.after(dice, row, jokers).map(&mut worth),
        Move::Roll(thrown) => Some(holds.0[held(dice, thrown)][0]),
        Move::Dice(_) => None,
    };
    moves.into_iter().filter_map(|next| Some((next, value(next)?))).collect()
}

/// Gives each hand the `worth` of the card that its `better` box leaves.
pub(super) fn score_hands<const N: usize>(
    card: Progress,
    jokers: bool,
    values: &mut Values<N>,
    mut worth: impl FnMut(Progress) -> [f64; N],
    better: impl Fn([f64; N], [f64; N]) -> [f64; N],
) {
    values.0[HANDS].fill([f64::NEG_INFINITY; N]);
    for row in card.open_rows() {
        for (points, hands) in HOLDS.scorers(row) {
            let value = worth(card.with(row, *points, jokers));
            for &hand in hands {
                *values.at(hand) = better(*values.at(hand), value);
            }
        }
    }
    if jokers && card.filled & Row::Yahtzee.bit() != 0 {
        for hand in HOLDS.fives_alike() {
            let dice = HOLDS.dice(hand);
            let cards = card.open_rows().filter_map(|row| card.after(dice, row, jokers));
            values.0[hand] = cards.map(&mut worth).fold([f64::NEG_INFINITY; N], &better);
        }
    }
}

fn held(dice: Dice, thrown: u8) -> usize {
    HOLDS.of((0..5).filter(|place| thrown >> place & 1 == 0).map(|place| dice[place]))
}
