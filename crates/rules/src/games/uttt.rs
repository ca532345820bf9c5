//! Ultimate Tic-Tac-Toe. A 3x3 grid, of cells or of boards, is nine bits in reading order.

use std::array::from_fn;
use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{bits, owner};
use crate::notation::grid_index;
use crate::result::duel_rank;
use crate::{Game, Seat, State, Turn};

/// All nine places of a grid.
pub const FULL: u16 = 0o777;
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// For each grid, the places that would give it a line: all nine if it has one already.
static COMPLETIONS: [u16; 512] = {
    let mut table = [0; 512];
    let mut index = 0;
    while index < 512 * LINES.len() {
        let (grid, line) = (index / LINES.len(), LINES[index % LINES.len()]);
        let missing = line & !(grid as u16);
        match missing.count_ones() {
            0 => table[grid] = FULL,
            1 => table[grid] |= missing,
            _ => {}
        }
        index += 1;
    }
    table
};

/// The places where one more mark would leave `grid` with a line, whether or not they are free.
#[inline]
pub fn completions(grid: u16) -> u16 {
    COMPLETIONS[usize::from(grid & FULL)]
}

/// A cell of a small board, written `R,C;r,c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square(u8);

impl Square {
    /// Both indexes are from 0 to 8, in reading order.
    #[inline]
    pub const fn new(board: u8, cell: u8) -> Square {
        Square(board << 4 | cell)
    }

    /// The small board, from 0 to 8 in reading order.
    #[inline]
    pub const fn board(self) -> u8 {
        self.0 >> 4
    }

    /// The cell within that board, from 0 to 8 in reading order.
    #[inline]
    pub const fn cell(self) -> u8 {
        self.0 & 15
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Kept, since listing the legal moves as text is much of what a referee or a Python bot does.
        static NAMES: LazyLock<[String; 256]> = LazyLock::new(|| {
            from_fn(|bits| {
                let (board, cell) = (bits >> 4, bits & 15);
                format!("{},{};{},{}", board / 3, board % 3, cell / 3, cell % 3)
            })
        });
        f.write_str(&NAMES[usize::from(self.0)])
    }
}

/// The state of a game of `uttt` or `uttt-count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Uttt {
    marks: [[u16; 9]; 2],
    won: [u16; 2],
    closed: u16,
    /// The boards that the mover may use; none once the game is over.
    playable: u16,
    mover: Seat,
    counts_boards: bool,
}

/// An Ultimate Tic-Tac-Toe board. Boards and cells are numbered 0 to 8 in reading order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct UtttState {
    /// The seat that marked each cell, by board and then cell.
    pub cells: Vec<[Option<Seat>; 9]>,
    /// The seat that won each board.
    pub winners: [Option<Seat>; 9],
    /// Whether each board is won or full.
    pub closed: [bool; 9],
    /// The board in which the mover must play; null for a free choice, or at the end.
    #[schema(required)]
    pub next: Option<u8>,
    /// The three boards that won the game.
    #[schema(required, value_type = Option<Vec<u32>>)]
    pub line: Option<Vec<u8>>,
}

impl Uttt {
    /// The empty board. With `counts_boards`, a game without a line goes to whoever won more boards.
    pub const fn new(counts_boards: bool) -> Uttt {
        let marks = [[0; 9]; 2];
        Uttt { marks, won: [0; 2], closed: 0, playable: FULL, mover: Seat(0), counts_boards }
    }

    /// Whether a game with no line goes to whoever has won more boards, as in `uttt-count`.
    #[inline]
    pub fn counts_boards(&self) -> bool {
        self.counts_boards
    }

    /// The seat that did not make the last move.
    #[inline]
    pub fn mover(&self) -> Seat {
        self.mover
    }

    /// The cells of `board` that `seat` has marked.
    #[inline]
    pub fn marks(&self, seat: Seat, board: u8) -> u16 {
        self.marks[seat.index() & 1][usize::from(board)]
    }

    /// The unmarked cells of `board`.
    #[inline]
    pub fn empty(&self, board: u8) -> u16 {
        FULL ^ (self.marks(Seat(0), board) | self.marks(Seat(1), board))
    }

    /// The boards that `seat` has won.
    #[inline]
    pub fn won(&self, seat: Seat) -> u16 {
        self.won[seat.index() & 1]
    }

    /// The boards that are won or full.
    #[inline]
    pub fn closed(&self) -> u16 {
        self.closed
    }

    /// The boards that the mover may use; none once the game is over.
    #[inline]
    pub fn playable(&self) -> u16 {
        self.playable
    }

    /// The winner of a game that is over.
    #[inline]
    pub fn winner(&self) -> Option<Seat> {
        let last = self.mover.other();
        if completions(self.won(last)) == FULL && self.line().is_some() {
            return Some(last);
        }
        let [first, second] = self.won.map(u16::count_ones);
        (self.counts_boards && first != second).then_some(Seat(u8::from(second > first)))
    }

    #[inline]
    fn line(&self) -> Option<u16> {
        let won = self.won(self.mover.other());
        LINES.into_iter().find(|line| line & !won == 0)
    }

    fn next_board(&self) -> Option<u8> {
        self.playable.is_power_of_two().then(|| self.playable.trailing_zeros() as u8)
    }
}

impl Game for Uttt {
    type Move = Square;

    fn seats(&self) -> u8 {
        2
    }

    #[inline]
    fn turn(&self) -> Turn {
        if self.playable == 0 { Turn::Over } else { Turn::Seat(self.mover) }
    }

    #[inline]
    fn moves(&self, out: &mut Vec<Square>) {
        for board in bits(self.playable) {
            out.extend(bits(self.empty(board)).map(|cell| Square::new(board, cell)));
        }
    }

    #[inline]
    fn count_moves(&self) -> usize {
        bits(self.playable).map(|board| self.empty(board).count_ones() as usize).sum()
    }

    fn parse(&self, text: &str) -> Option<Square> {
        let (board, cell) = text.split_once(';')?;
        Some(Square::new(grid_index(board, 3)?, grid_index(cell, 3)?))
    }

    fn notation(&self) -> &'static str {
        "R,C;r,c: the row and column of a board, then of a cell in it, each 0 to 2, such as 1,1;0,2"
    }

    fn check(&self, square: Square) -> Result<(), String> {
        let name = |board: u8| format!("board {},{}", board / 3, board % 3);
        if self.playable >> square.board() & 1 == 0 {
            return Err(match self.next_board() {
                Some(board) => format!("the move must be in {}", name(board)),
                None => format!("{} is closed; choose an open board", name(square.board())),
            });
        }
        if self.empty(square.board()) >> square.cell() & 1 == 0 {
            return Err("that cell is taken; choose an empty one".to_owned());
        }
        Ok(())
    }

    #[inline]
    fn apply(&mut self, square: Square) {
        let seat = self.mover.index() & 1;
        let (board, cell) = (1 << square.board(), 1 << square.cell());
        let marks = &mut self.marks[seat][usize::from(square.board())];
        // Masks in place of branches: in a playout these are too random to predict.
        let taken = if completions(*marks) & cell != 0 { board } else { 0 };
        *marks |= cell;
        let filled = if self.empty(square.board()) == 0 { board } else { 0 };
        let has_line = completions(self.won[seat]) & taken != 0;
        self.won[seat] |= taken;
        self.closed |= taken | filled;
        let open = if has_line { 0 } else { FULL ^ self.closed };
        self.playable = if open & cell != 0 { cell } else { open };
        self.mover = self.mover.other();
    }

    #[inline]
    fn rank(&self, seat: Seat) -> u8 {
        duel_rank(self.winner(), seat)
    }

    fn state(&self) -> State {
        let marks = |board| [Seat(0), Seat(1)].map(|seat| self.marks(seat, board));
        State::Uttt(UtttState {
            cells: (0..9).map(|board| from_fn(|cell| owner(marks(board), cell as u8))).collect(),
            winners: from_fn(|board| owner(self.won, board as u8)),
            closed: from_fn(|board| self.closed >> board & 1 == 1),
            next: self.next_board(),
            line: self.line().map(|line| bits(line).collect()),
        })
    }
}
