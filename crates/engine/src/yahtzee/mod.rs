//! Yahtzee: exactly optimal alone, and played for first place at a table.

mod card;
mod endgame;
mod forecast;
mod hands;
mod table;
mod turn;

use parlor_rules::games::yahtzee::{Move, Yahtzee};
use rand::RngExt;

pub(crate) use table::Table;
pub(crate) use turn::{expected_total, valued_moves};

use crate::Level;
use crate::budget::Random;
use card::Progress;
use endgame::Endgame;
use forecast::Forecast;

/// Values that are closer than this differ only by rounding.
const ROUNDING: f64 = 1e-9;
/// Two players' last two rounds take some milliseconds. A fifth turn could take tens.
const EXACT_TURNS_OF_TWO: usize = 4;

/// Solves the tables that a player of this level needs.
pub(crate) fn prepare(jokers: bool, level: Level) {
    Table::shared(jokers);
    if level == Level::Hard {
        forecast::bold_table(jokers);
    }
}

pub(crate) fn choose(game: &Yahtzee, level: Level, rng: &mut Random) -> Option<Move> {
    let mut moves = valued_moves(game);
    if level == Level::Hard && game.cards().len() > 1 {
        // Points still decide among the moves that are best for the win, as when it is certain.
        let shares = shares_of_first_place(game);
        let best = shares.iter().fold(0.0, |best, (_, share)| share.max(best));
        let is_best =
            |next| shares.iter().any(|&(it, share)| it == next && share > best - ROUNDING);
        moves.retain(|&(next, _)| is_best(next));
    }
    // The lower levels misjudge each move by up to this many points.
    let blur = match level {
        Level::Hard => 0.0,
        Level::Medium => 8.0,
        _ => 18.0,
    };
    let judged = moves.into_iter().map(|(next, value)| (next, value + blur * rng.random::<f64>()));
    // Of equal moves the first is kept, so a box is scored before dice are thrown for nothing.
    judged
        .reduce(|best, other| if other.1 > best.1 + ROUNDING { other } else { best })
        .map(|(next, _)| next)
}

/// Each legal move, with the mover's share of first place after it: exact in the last turns, and
/// before them a forecast.
fn shares_of_first_place(game: &Yahtzee) -> Vec<(Move, f64)> {
    let jokers = game.has_jokers();
    let mut cards: Vec<Progress> = game.cards().iter().map(|it| Progress::of(it, jokers)).collect();
    cards.rotate_left(game.thrower().index());
    let turns_left: usize = cards.iter().map(|card| card.open_rows().count()).sum();
    if cards.len() == 2 && turns_left <= EXACT_TURNS_OF_TWO {
        let mut endgame = Endgame::<2>::new(&cards, jokers);
        return turn::moves_valued_by(game, |card| endgame.share_after(card));
    }
    if cards[0].open_rows().count() == 1 {
        let mut endgame = Endgame::<6>::new(&cards, jokers);
        return turn::moves_valued_by(game, |card| endgame.share_after(card));
    }
    let others: Vec<Forecast> = cards[1..].iter().map(|&card| Forecast::of(card, jokers)).collect();
    let rival = Forecast::highest(&others);
    turn::moves_valued_by(game, |card| Forecast::of(card, jokers).chance_to_beat(rival))
}
