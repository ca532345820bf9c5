//! Tic-tac-toe on a square board. A set of cells is a bitboard in reading order.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{bits, owner};
use crate::notation::grid_index;
use crate::result::duel_rank;
use crate::{Game, Seat, State, Turn};

/// A cell, written `r,c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    index: u8,
    size: u8,
}

impl Cell {
    /// Its place in reading order.
    pub fn index(self) -> u8 {
        self.index
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.index / self.size, self.index % self.size)
    }
}

/// The state of a game of tic-tac-toe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TicTacToe {
    size: u8,
    run: u8,
    lines: &'static [u32],
    marks: [u32; 2],
    mover: Seat,
    /// The line that the last move completed, or no cells.
    line: u32,
}

/// A tic-tac-toe board. Cells are numbered from 0 in reading order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct TicTacToeState {
    /// The number of rows, and of columns.
    pub size: u8,
    /// How many marks in a row win.
    pub run: u8,
    /// The seat that marked each cell.
    pub cells: Vec<Option<Seat>>,
    /// The cells that won the game.
    #[schema(required, value_type = Option<Vec<u32>>)]
    pub line: Option<Vec<u8>>,
}

/// Every run of `run` cells on the board, of which there must be `N`.
const fn lines<const N: usize>(size: i32, run: i32) -> [u32; N] {
    const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
    let mut lines = [0; N];
    let (mut found, mut candidate) = (0, 0);
    while candidate < size * size * 4 {
        let (start, (down, right)) = (candidate / 4, DIRECTIONS[candidate as usize % 4]);
        let (row, column) = (start / size + down * (run - 1), start % size + right * (run - 1));
        if row < size && column >= 0 && column < size {
            let mut step = 0;
            while step < run {
                lines[found] |= 1 << (start + step * (down * size + right));
                step += 1;
            }
            found += 1;
        }
        candidate += 1;
    }
    assert!(found == N);
    lines
}

impl TicTacToe {
    /// The empty 3x3 board.
    pub const CLASSIC: TicTacToe = TicTacToe::new(3, 3, &lines::<8>(3, 3));
    /// The empty 5x5 board, where five in a row win.
    pub const FIVE: TicTacToe = TicTacToe::new(5, 5, &lines::<12>(5, 5));
    /// The empty 5x5 board, where four in a row win.
    pub const FOUR: TicTacToe = TicTacToe::new(5, 4, &lines::<28>(5, 4));

    const fn new(size: u8, run: u8, lines: &'static [u32]) -> TicTacToe {
        TicTacToe { size, run, lines, marks: [0; 2], mover: Seat(0), line: 0 }
    }

    /// The number of cells along one side.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// Every set of cells that wins.
    pub fn lines(&self) -> &'static [u32] {
        self.lines
    }

    /// The seat that did not make the last move.
    pub fn mover(&self) -> Seat {
        self.mover
    }

    /// The cells that `seat` has marked.
    pub fn marks(&self, seat: Seat) -> u32 {
        self.marks[seat.index() & 1]
    }

    /// The unmarked cells.
    pub fn empty(&self) -> u32 {
        ((1 << (self.size * self.size)) - 1) ^ (self.marks[0] | self.marks[1])
    }

    /// The cell at this place in reading order.
    pub fn cell(&self, index: u8) -> Cell {
        Cell { index, size: self.size }
    }

    /// The seat that has a line.
    pub fn winner(&self) -> Option<Seat> {
        (self.line != 0).then_some(self.mover.other())
    }
}

impl Game for TicTacToe {
    type Move = Cell;

    fn seats(&self) -> u8 {
        2
    }

    fn turn(&self) -> Turn {
        if self.line != 0 || self.empty() == 0 { Turn::Over } else { Turn::Seat(self.mover) }
    }

    fn moves(&self, out: &mut Vec<Cell>) {
        if self.line == 0 {
            out.extend(bits(self.empty()).map(|index| self.cell(index)));
        }
    }

    fn count_moves(&self) -> usize {
        if self.line == 0 { self.empty().count_ones() as usize } else { 0 }
    }

    fn parse(&self, text: &str) -> Option<Cell> {
        grid_index(text, self.size).map(|index| self.cell(index))
    }

    fn notation(&self) -> &'static str {
        match self.size {
            3 => "r,c: a row and a column, each 0 to 2, such as 1,2",
            _ => "r,c: a row and a column, each 0 to 4, such as 1,2",
        }
    }

    fn check(&self, cell: Cell) -> Result<(), String> {
        if self.empty() >> cell.index & 1 == 0 {
            return Err("that cell is taken; choose an empty one".to_owned());
        }
        Ok(())
    }

    fn apply(&mut self, cell: Cell) {
        let marks = &mut self.marks[self.mover.index() & 1];
        *marks |= 1 << cell.index;
        self.line = self.lines.iter().copied().find(|line| line & !*marks == 0).unwrap_or(0);
        self.mover = self.mover.other();
    }

    fn rank(&self, seat: Seat) -> u8 {
        duel_rank(self.winner(), seat)
    }

    fn state(&self) -> State {
        State::TicTacToe(TicTacToeState {
            size: self.size,
            run: self.run,
            cells: (0..self.size * self.size).map(|index| owner(self.marks, index)).collect(),
            line: (self.line != 0).then(|| bits(self.line).collect()),
        })
    }
}
