//! Expected final totals in the course of a turn.

use parlor_rules::games::yahtzee::{Card, Dice, Move, Row, Yahtzee};
use parlor_rules::{Game, Seat, Turn};

use super::hands::{HOLDS, Values};
use super::table::{Table, stage};

fn stage_of(card: &Card, jokers: bool) -> usize {
    stage(card.upper(), jokers && card.get(Row::Yahtzee).is_some_and(|points| points > 0))
}

/// A seat's expected final total, were it between turns.
pub(crate) fn expected_total(game: &Yahtzee, seat: Seat) -> f64 {
    let table = Table::shared(game.has_jokers());
    game.cards().get(seat.index()).map_or(0.0, |card| {
        f64::from(card.total()) + table.to_come(card.filled(), stage_of(card, game.has_jokers()))
    })
}

/// Each legal move, with the mover's expected final total after it.
pub(crate) fn valued_moves(game: &Yahtzee) -> Vec<(Move, f64)> {
    let (Turn::Seat(seat), Some(dice)) = (game.turn(), game.dice()) else { return Vec::new() };
    let (table, card) = (Table::shared(game.has_jokers()), &game.cards()[seat.index()]);
    let stage = stage_of(card, game.has_jokers());
    let mut holds = Values::<1>::new();
    table.score_hands(card.filled(), [stage], &mut holds);
    HOLDS.throw(&mut holds);
    if game.rolls_left() > 1 {
        HOLDS.choose(&mut holds);
        HOLDS.throw(&mut holds);
    }
    let mut moves = Vec::new();
    game.moves(&mut moves);
    let to_come = |next| match next {
        Move::Score(row) => table.score(card.filled(), stage, held(dice, 0), row),
        Move::Roll(thrown) => Some(holds.0[held(dice, thrown)][0]),
        Move::Dice(_) => None,
    };
    moves
        .into_iter()
        .filter_map(|next| Some((next, f64::from(card.total()) + to_come(next)?)))
        .collect()
}

fn held(dice: Dice, thrown: u8) -> usize {
    HOLDS.of((0..5).filter(|place| thrown >> place & 1 == 0).map(|place| dice[place]))
}
