//! The encodings of the built-in rulesets. docs/learning.md describes each, and they never change.

use std::sync::Arc;

use parlor_rules::games::three::{self, Three};
use parlor_rules::games::tictactoe::TicTacToe;
use parlor_rules::games::uttt::{FULL, Square, Uttt};
use parlor_rules::games::yahtzee::{self, EXTRA_BONUS, Yahtzee};
use parlor_rules::{Game, Position, Row, Seat};

use super::any_encoding::AnyEncoding;
use super::encoding::Encoding;

/// Enough for any number that a game starts from by chance.
const DIGITS_OF_THREE: usize = 9;
/// Five dice, and the rolls that are left.
const YAHTZEE_TABLE: usize = 6;
/// Whether each box is filled, the points in each, and the extra Yahtzees.
const YAHTZEE_CARD: usize = 2 * Row::ALL.len() + 1;

/// Nine bits as nine bytes.
static SPREAD: [[u8; 9]; 512] = {
    let mut table = [[0; 9]; 512];
    let mut index = 0;
    while index < 512 * 9 {
        table[index / 9][index % 9] = ((index / 9) >> (index % 9)) as u8 & 1;
        index += 1;
    }
    table
};

pub(super) fn encoding(start: &Position) -> Option<Arc<dyn AnyEncoding>> {
    if let Some(&game) = start.game() {
        Some(Arc::new(of_uttt(game)))
    } else if let Some(&game) = start.game() {
        Some(Arc::new(of_tictactoe(game)))
    } else if let Some(&game) = start.game() {
        Some(Arc::new(of_yahtzee(game)))
    } else {
        Some(Arc::new(of_three(start.game::<Three>()?.clone())))
    }
}

fn of_uttt(start: Uttt) -> Encoding<Uttt> {
    let square = |action: u8| {
        let (row, column) = (action / 9, action % 9);
        Square::new(row / 3 * 3 + column / 3, row % 3 * 3 + column % 3)
    };
    Encoding {
        start,
        moves: (0..81).map(square).collect(),
        shape: vec![3, 9, 9],
        highest: 1,
        observe: |game, seat, out| {
            let (own, rest) = out.split_at_mut(81);
            let (other, open) = rest.split_at_mut(81);
            write_plane(own, |board| held(game, seat, board));
            write_plane(other, |board| held(game, seat.other(), board));
            write_open_cells(game, open);
        },
        quick_mask: Some(write_open_cells),
    }
}

/// A board that is won counts as wholly its winner's.
fn held(game: &Uttt, seat: Seat, board: u8) -> u16 {
    let whole = |winner| FULL * (game.won(winner) >> board & 1);
    game.marks(seat, board) & !whole(seat.other()) | whole(seat)
}

fn write_open_cells(game: &Uttt, out: &mut [u8]) {
    write_plane(out, |board| game.empty(board) * (game.playable() >> board & 1));
}

/// Writes the whole grid row by row, given the cells of each small board.
fn write_plane(out: &mut [u8], cells_of: impl Fn(u8) -> u16) {
    let (rows, _) = out.as_chunks_mut::<9>();
    for (band, rows) in (0..3).zip(rows.as_chunks_mut::<3>().0) {
        let [left, middle, right] = [0, 1, 2].map(|column| cells_of(3 * band + column));
        for (shift, row) in [0, 3, 6].into_iter().zip(rows) {
            let bits = left >> shift & 7 | (middle >> shift & 7) << 3 | (right >> shift & 7) << 6;
            *row = SPREAD[usize::from(bits)];
        }
    }
}

fn of_tictactoe(start: TicTacToe) -> Encoding<TicTacToe> {
    let size = start.size();
    Encoding {
        start,
        moves: (0..size * size).map(|index| start.cell(index)).collect(),
        shape: vec![2, size.into(), size.into()],
        highest: 1,
        observe: |game, seat, out| {
            let (own, other) = out.split_at_mut(out.len() / 2);
            write_bits(game.marks(seat), own);
            write_bits(game.marks(seat.other()), other);
        },
        quick_mask: Some(|game, out| {
            write_bits(if game.winner().is_none() { game.empty() } else { 0 }, out);
        }),
    }
}

fn write_bits(bits: u32, out: &mut [u8]) {
    for (index, byte) in out.iter_mut().enumerate() {
        *byte = (bits >> index & 1) as u8;
    }
}

fn of_three(start: Three) -> Encoding<Three> {
    Encoding {
        start,
        moves: [-1, 0, 1].map(three::Move::Add).into(),
        shape: vec![DIGITS_OF_THREE],
        highest: 2,
        observe: |game, _, out| {
            let mut rest = game.number().unwrap_or(0);
            for digit in out {
                *digit = (rest % 3) as u8;
                rest /= 3;
            }
        },
        quick_mask: None,
    }
}

fn of_yahtzee(start: Yahtzee) -> Encoding<Yahtzee> {
    let scores = Row::ALL.into_iter().map(yahtzee::Move::Score);
    Encoding {
        start,
        moves: scores.chain((1..32).map(yahtzee::Move::Roll)).collect(),
        shape: vec![YAHTZEE_TABLE + usize::from(start.seats()) * YAHTZEE_CARD],
        highest: 50,
        observe: observe_yahtzee,
        quick_mask: None,
    }
}

fn observe_yahtzee(game: &Yahtzee, seat: Seat, out: &mut [u8]) {
    let (table, cards) = out.split_at_mut(YAHTZEE_TABLE);
    table[..5].copy_from_slice(&game.dice().unwrap_or_default());
    table[5] = game.rolls_left();
    let from_own = game.cards().iter().cycle().skip(seat.index());
    for (out, card) in cards.chunks_mut(YAHTZEE_CARD).zip(from_own) {
        for (index, row) in Row::ALL.into_iter().enumerate() {
            out[index] = card.get(row).is_some().into();
            out[Row::ALL.len() + index] = card.get(row).unwrap_or(0) as u8;
        }
        out[YAHTZEE_CARD - 1] = (card.extra() / EXTRA_BONUS) as u8;
    }
}
