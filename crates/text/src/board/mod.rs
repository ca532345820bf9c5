//! Positions drawn for a terminal. Print them through `anstream`, which drops the colour where it
//! is not wanted; nothing is told by colour alone.

mod grids;
mod script;
mod three;
mod yahtzee;

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use parlor_rules::{Audience, Position, Seat, State, Turn};

use crate::result::name;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
/// What the mover may choose.
const OPEN: Style = AnsiColor::Green.on_default().bold();
const SEAT_COLOURS: [AnsiColor; 2] = [AnsiColor::Cyan, AnsiColor::Yellow];

/// The board, then a line on who is to move or how the rules ended the game. `names` are in seat
/// order and may be too few. The text ends with a newline.
pub fn draw_for(audience: Audience, position: &Position, names: &[String]) -> String {
    let moves = position.rules().script().map(|_| script::moves(audience, position));
    let picture = picture_for(audience, position, names) + &moves.unwrap_or_default();
    format!("{picture}\n{}\n", paint(BOLD, status(position, names)))
}

/// The last line of [`draw`], with no colour.
pub fn status(position: &Position, names: &[String]) -> String {
    let names = &names_for(position, names);
    match (position.turn(), position.result()) {
        (_, Some(result)) => crate::result::sentence(&result, names, &[]),
        (Turn::Seat(seat), _) => format!("{} to move.", name(names, seat)),
        _ => "Chance comes next.".to_owned(),
    }
}

/// As [`draw_for`] the seat to move, for a game that is looked back on.
pub fn draw(position: &Position, names: &[String]) -> String {
    draw_for(position.turn().seat().into(), position, names)
}

/// The board of [`draw`] alone.
pub fn picture(position: &Position, names: &[String]) -> String {
    picture_for(position.turn().seat().into(), position, names)
}

/// The board of [`draw_for`] alone.
pub fn picture_for(audience: Audience, position: &Position, names: &[String]) -> String {
    match position.state() {
        State::Uttt(state) => grids::nested(position, &state, names),
        State::TicTacToe(state) => grids::flat(position, &state, names),
        State::Three(state) => three::draw(&state, names),
        State::Yahtzee(state) => yahtzee::draw(position, &state, names),
        _ => script::draw(audience, position, &names_for(position, names)),
    }
}

/// A script's own picture may count the seats from 1, and would then contradict "Seat 0".
fn names_for(position: &Position, names: &[String]) -> Vec<String> {
    if !names.is_empty() || position.rules().script().is_none() {
        return names.to_vec();
    }
    let places = ["first", "second", "third", "fourth", "fifth", "sixth"];
    places.map(|place| format!("The {place} player")).into()
}

fn colour(seat: Seat) -> Style {
    SEAT_COLOURS[seat.index() % SEAT_COLOURS.len()].on_default().bold()
}

fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}
