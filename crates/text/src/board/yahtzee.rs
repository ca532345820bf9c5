//! Yahtzee's scorecard and dice.

use parlor_rules::games::yahtzee::{BONUS_THRESHOLD, YahtzeeCard, YahtzeeState};
use parlor_rules::{Position, Row, Seat};

use super::{BOLD, DIM, OPEN, colour, name, paint};
use crate::table::{row, table};

/// Six columns of longer names would not fit a terminal.
const NAME_CHARS: usize = 16;

pub(super) fn draw(position: &Position, state: &YahtzeeState, names: &[String]) -> String {
    let mover = position.turn().seat();
    let seats = || (0..).map(Seat).zip(&state.cards);
    let line = |label: String, cell: &dyn Fn(Seat, &YahtzeeCard) -> String| {
        std::iter::once(label).chain(seats().map(|(seat, card)| cell(seat, card))).collect()
    };
    let of_box = |row: &Row| {
        line(row.to_string(), &|seat, card| match (card.boxes.get(row), state.options.get(row)) {
            (Some(Some(points)), _) => format!("{points} "),
            (_, Some(points)) if mover == Some(seat) => paint(OPEN, format!("[{points}]")),
            _ => paint(DIM, ". "),
        })
    };
    let heading = |seat, _: &YahtzeeCard| paint(colour(seat), shortened(name(names, seat)) + " ");
    let (upper, lower): (Vec<Row>, Vec<Row>) = Row::ALL.into_iter().partition(|row| row.is_upper());

    let mut rows = vec![line(format!("Round {} of {}", state.round, Row::ALL.len()), &heading)];
    rows.extend(upper.iter().map(of_box));
    rows.push(line(paint(BOLD, "Sum"), &|_, card| format!("{}/{BONUS_THRESHOLD} ", card.upper)));
    rows.push(line(paint(BOLD, "Bonus"), &|_, card| format!("{} ", card.bonus)));
    rows.extend(lower.iter().map(of_box));
    if state.cards.iter().any(|card| card.extra > 0) {
        rows.push(line(paint(BOLD, "Extra bonus"), &|_, card| format!("{} ", card.extra)));
    }
    rows.push(line(paint(BOLD, "Total"), &|_, card| paint(BOLD, card.total) + " "));
    table(&rows, &[0]) + &dice(state, mover.is_some())
}

fn dice(state: &YahtzeeState, have_landed: bool) -> String {
    let Some(dice) = state.dice.filter(|_| have_landed) else { return String::new() };
    let faces = dice.map(|face| paint(BOLD, format!("({face})"))).join(" ");
    let rows =
        [row!["Dice", faces], row![paint(DIM, "Position"), paint(DIM, " 0   1   2   3   4")]];
    let rolls = match state.rolls_left {
        0 => "No rolls left".to_owned(),
        1 => "1 roll left".to_owned(),
        more => format!("{more} rolls left"),
    };
    format!("\n{}{rolls}. An open row shows its score in [ ].\n", table(&rows, &[0, 1]))
}

/// Keeps both ends, where names made from commands differ.
fn shortened(name: String) -> String {
    let letters: Vec<char> = name.chars().collect();
    if letters.len() <= NAME_CHARS {
        return name;
    }
    let (start, end) = (&letters[..NAME_CHARS / 2 - 1], &letters[letters.len() - NAME_CHARS / 2..]);
    start.iter().chain(&['~']).chain(end).collect()
}
