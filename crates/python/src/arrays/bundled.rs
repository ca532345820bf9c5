//! The encodings of the bundled scripts. docs/learning.md describes each, and they never change.
//!
//! Each observation is made from the script's view for the seat, so it can give nothing away.

use std::sync::Arc;

use parlor_rules::{Audience, Game, Position, ScriptGame, Seat, State};
use serde_json::Value;

use super::any_encoding::AnyEncoding;
use super::encoding::Encoding;

const DICE_EACH: u8 = 3;

type Observe = fn(&ScriptGame, Seat, &mut [u8]);

pub(super) fn encoding(start: &Position) -> Option<Arc<dyn AnyEncoding>> {
    let script = start.rules().script().filter(|script| script.is_bundled())?;
    let game = start.game::<ScriptGame>()?;
    let encoding = |texts: Vec<String>, shape: &[usize], highest, observe: Observe| {
        let moves = texts.iter().map(|text| game.parse(text)).collect::<Option<_>>()?;
        let (start, shape) = (game.clone(), shape.to_vec());
        Some(Encoding { start, moves, shape, highest, observe, quick_mask: None })
    };
    let encoding = match script.name() {
        "connect-four" => encoding(start.legal(), &[2, 6, 7], 1, connect_four),
        "reversi" => {
            let squares =
                (1..=8).flat_map(|rank| ('a'..='h').map(move |file| format!("{file}{rank}")));
            encoding(squares.chain(["pass".to_owned()]).collect(), &[2, 8, 8], 1, reversi)
        }
        "prisoners-dilemma" => encoding(start.legal(), &[2, 10, 2], 1, prisoners_dilemma),
        "liars-dice" => {
            let dice = DICE_EACH * start.seats();
            let bids =
                (1..=dice).flat_map(|count| (1..=6).map(move |face| format!("bid {count} {face}")));
            let moves = ["liar".to_owned()].into_iter().chain(bids).collect();
            encoding(moves, &[8 + usize::from(start.seats())], dice, liars_dice)
        }
        _ => None,
    };
    Some(Arc::new(encoding?))
}

fn view(game: &ScriptGame, seat: Seat) -> Value {
    match game.view(Audience::Seat(seat)) {
        Ok(State::Script(view)) => view,
        _ => Value::Null,
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> + Clone {
    list.as_array().into_iter().flatten()
}

fn letters(text: &Value) -> impl Iterator<Item = u8> {
    text.as_str().unwrap_or_default().bytes()
}

fn number(value: &Value) -> u8 {
    value.as_u64().unwrap_or(0) as u8
}

/// A view that a caller made up may be larger than any real one.
fn set(out: &mut [u8], index: usize, value: u8) {
    if let Some(place) = out.get_mut(index) {
        *place = value;
    }
}

fn connect_four(game: &ScriptGame, seat: Seat, out: &mut [u8]) {
    for (column, discs) in items(&view(game, seat)["columns"]).enumerate() {
        for (row, owner) in (0..6).rev().zip(letters(discs)) {
            let plane = usize::from(owner != b'0' + seat.0);
            set(out, 42 * plane + 7 * row + column, 1);
        }
    }
}

fn reversi(game: &ScriptGame, seat: Seat, out: &mut [u8]) {
    let own = b"xo"[seat.index() % 2];
    for (square, disc) in letters(&view(game, seat)["board"]).enumerate() {
        set(out, 64 * usize::from(disc != own) + square, (disc != b'.').into());
    }
}

fn prisoners_dilemma(game: &ScriptGame, seat: Seat, out: &mut [u8]) {
    for (round, choices) in items(&view(game, seat)["rounds"]).enumerate() {
        for (plane, player) in [seat, seat.other()].into_iter().enumerate() {
            let choice = usize::from(choices[player.index()] == "defect");
            set(out, 20 * plane + 2 * round + choice, 1);
        }
    }
}

fn liars_dice(game: &ScriptGame, seat: Seat, out: &mut [u8]) {
    let view = view(game, seat);
    let own = items(&view["dice"][seat.index()]);
    for (face, count) in (1..=6).zip(out.iter_mut()) {
        *count = own.clone().filter(|&die| number(die) == face).count() as u8;
    }
    set(out, 6, number(&view["bid"]["count"]));
    set(out, 7, number(&view["bid"]["face"]));
    let from_own = items(&view["counts"]).cycle().skip(seat.index());
    for (place, count) in out.iter_mut().skip(8).zip(from_own) {
        *place = number(count);
    }
}
