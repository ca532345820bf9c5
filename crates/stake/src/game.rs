//! A game as the contract holds it.

use alloy_primitives::Address;
use parlor_rules::{GameResult, Position, Reason, Ruleset, Seat};

use crate::abi::Staked;

/// What a player's cells show. The creator chooses, and moves first with either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A cross.
    X,
    /// A nought.
    O,
}

impl Mark {
    /// `X` or `O`, as the contract takes it.
    pub fn letter(self) -> &'static str {
        match self {
            Mark::X => "X",
            Mark::O => "O",
        }
    }
}

/// How far a game is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Waiting for an opponent.
    Open,
    /// Both have paid, and a move is due.
    Playing {
        /// The seat to move.
        turn: Seat,
        /// The last second, in the chain's Unix time, in which the move counts.
        deadline: u64,
    },
    /// It was won or drawn.
    Over(GameResult),
    /// The creator took it back before anyone joined.
    Cancelled,
}

/// The creator has seat 0.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Game {
    /// Who opened the game. Their address names it.
    pub creator: Address,
    /// Who joined it, once someone has.
    pub opponent: Option<Address>,
    /// By seat.
    pub marks: [Mark; 2],
    /// The cells played, 0 to 8, in order.
    pub cells: Vec<u8>,
    /// The same moves, as a game of `tictactoe`.
    pub position: Position,
    /// How far it is.
    pub phase: Phase,
}

impl Game {
    /// `None` for no game, and for anything that the contract could not have stored.
    pub(crate) fn decode(creator: Address, stored: &Staked::Game) -> Option<Game> {
        let moves: u64 = stored.moves.to();
        let digits = (0..10).map(|ply| (moves >> (4 * ply) & 0xf) as u8);
        let cells: Vec<u8> = digits.map_while(|digit| digit.checked_sub(1)).collect();
        let moves = cells.iter().map(|cell| format!("{},{}", cell / 3, cell % 3));
        let position = Position::from_moves(Ruleset::TicTacToe, 2, moves).ok()?;
        let over =
            |ranks: [u8; 2], reason| Phase::Over(GameResult::from_ranks(ranks.into(), reason));
        let phase = match stored.state {
            1 => Phase::Open,
            2 => Phase::Playing { turn: position.turn().seat()?, deadline: stored.deadline.to() },
            3 => over([1, 2], Reason::Rules),
            4 => over([2, 1], Reason::Rules),
            5 => over([1, 1], Reason::Rules),
            6 => over([1, 2], Reason::Time),
            7 => over([2, 1], Reason::Time),
            8 => Phase::Cancelled,
            _ => return None,
        };
        let opponent = Some(stored.opponent).filter(|address| !address.is_zero());
        let marks = if stored.creatorIsX { [Mark::X, Mark::O] } else { [Mark::O, Mark::X] };
        Some(Game { creator, opponent, marks, cells, position, phase })
    }

    /// The cell that a move of `parlor_rules`, such as `1,2`, names.
    pub fn cell_of(text: &str) -> Option<u8> {
        let (row, column) = text.split_once(',')?;
        let index = |text: &str| text.trim().parse::<u8>().ok().filter(|&index| index < 3);
        Some(index(row)? * 3 + index(column)?)
    }

    /// The seat of this account, if it plays.
    pub fn seat_of(&self, player: Address) -> Option<Seat> {
        (0..2).map(Seat).find(|&seat| self.player(seat) == Some(player))
    }

    /// The account in this seat, once it is taken.
    pub fn player(&self, seat: Seat) -> Option<Address> {
        if seat == Seat(0) { Some(self.creator) } else { self.opponent }
    }

    /// Whether the contract still holds a stake for it.
    pub fn is_live(&self) -> bool {
        matches!(self.phase, Phase::Open | Phase::Playing { .. })
    }
}
