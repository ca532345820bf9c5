//! What the net sees of a position, from one seat's side.

use std::hint::select_unpredictable as select;

use parlor_rules::Seat;
use parlor_rules::games::uttt::{FULL, Uttt, completions};

use super::board::{Board, Whose};
use super::features::{self, CHOICES, EMPTY_SLOT, Slot};
use super::grids::Grids;

#[derive(Clone, Copy)]
pub(crate) struct View {
    pub(super) grids: &'static Grids,
    pub(super) boards: [Board; 9],
    pub(super) summary: Summary,
    /// What winning each board would gain the seat in the whole game, and then its opponent.
    gains: [[u8; 9]; 2],
}

/// Sets of boards. They are few enough to stay in registers while a board's moves are tried.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    counts_boards: bool,
    won: u16,
    lost: u16,
    closed: u16,
    // The boards that one move would win.
    own_threatened: u32,
    their_threatened: u32,
    // The open boards that can still be won.
    own_winnable: u32,
    their_winnable: u32,
}

impl View {
    #[inline(always)]
    pub(crate) fn new(game: &Uttt, seat: Seat) -> View {
        let (boards, gains) = ([Board::DRAWN; 9], [[0; 9]; 2]);
        let mut view = View { grids: Grids::shared(), boards, summary: Summary::default(), gains };
        for place in 0..9 {
            view.read_board(game, seat, place);
        }
        view.read_closed(game, seat);
        view
    }

    /// Takes in the marks of one board.
    #[inline(always)]
    pub(super) fn read_board(&mut self, game: &Uttt, seat: Seat, place: u8) {
        let is_in = |set: u16| set >> place & 1 == 1;
        let mut board = self.grids.board(game.marks(seat, place), game.marks(seat.other(), place));
        board = select(is_in(game.closed()), Board::DRAWN, board);
        board = select(is_in(game.won(seat)), Board::WON, board);
        board = select(is_in(game.won(seat.other())), Board::LOST, board);
        self.boards[usize::from(place)] = board;
        self.summary = self.summary.with(place, board);
    }

    /// Takes in which boards are closed, and for whom.
    #[inline(always)]
    pub(super) fn read_closed(&mut self, game: &Uttt, seat: Seat) {
        let (won, lost, closed) = (game.won(seat), game.won(seat.other()), game.closed());
        let counts_boards = game.counts_boards();
        self.summary = Summary { counts_boards, won, lost, closed, ..self.summary };
        self.gains = [self.grids.gains(won, closed ^ won), self.grids.gains(lost, closed ^ lost)];
    }

    /// The slot of a board's class, if it lies at `place`.
    #[inline(always)]
    pub(super) fn standing_slot(&self, place: u8, board: Board) -> Slot {
        let place = usize::from(place);
        features::standing(place, board.class(), self.gains[0][place], self.gains[1][place])
    }

    /// Calls `each` with every slot of a position for its mover, and returns the head.
    #[cfg(any(test, feature = "lab"))]
    #[inline(always)]
    pub(crate) fn all_slots(game: &Uttt, mut each: impl FnMut(Slot)) -> usize {
        let view = View::new(game, game.mover());
        for (place, board) in (0..).zip(view.boards) {
            board.cell_slots(place).into_iter().for_each(&mut each);
            each(view.standing_slot(place, board));
        }
        let (slots, head) = view.summary.turn_slots(view.grids, &view.boards, game.playable());
        slots.into_iter().for_each(each);
        head
    }
}

impl Summary {
    /// As it would be with `board` at `place`.
    #[inline(always)]
    pub(super) fn with(self, place: u8, board: Board) -> Summary {
        let put = |set: u32, is_in: bool| set & !(1 << place) | u32::from(is_in) << place;
        Summary {
            own_threatened: put(self.own_threatened, board.threats(Whose::Own) != 0),
            their_threatened: put(self.their_threatened, board.threats(Whose::Theirs) != 0),
            own_winnable: put(self.own_winnable, board.is_winnable(Whose::Own)),
            their_winnable: put(self.their_winnable, board.is_winnable(Whose::Theirs)),
            ..self
        }
    }

    /// The boards that the seat may use after a move in `cell` that did not end the game.
    #[inline(always)]
    pub(super) fn playable_after(&self, cell: u8) -> u16 {
        select(self.closed >> cell & 1 == 1, FULL ^ self.closed, 1 << cell)
    }

    /// Whether the seat could win the game with one move in those boards.
    #[inline(always)]
    pub(super) fn wins_at_once(&self, playable: u16) -> bool {
        self.own_threatened as u16 & completions(self.won) & playable != 0
    }

    /// The slots that belong to no one board, and the head, when the seat is to move in `playable`.
    /// It has no branches, since a search's moves are too varied to predict.
    #[inline(always)]
    pub(super) fn turn_slots(
        &self,
        grids: &Grids,
        boards: &[Board; 9],
        playable: u16,
    ) -> ([Slot; 4], usize) {
        let count = |set: u16, most: usize| (set.count_ones() as usize).min(most);
        let own_lines = grids.lines_within(self.won | self.own_winnable as u16);
        let their_lines = grids.lines_within(self.lost | self.their_winnable as u16);
        let race = features::race(self.counts_boards, own_lines, their_lines);

        // A cell sends the opponent to the board in its place, or anywhere if that one is closed.
        // After a safe cell they can win no board, and after a fatal one they win the game.
        let safe = !(self.closed | self.their_threatened as u16);
        let deadly = self.their_threatened as u16 & completions(self.lost);
        let fatal = select(deadly != 0, deadly | self.closed, 0);

        let place = (playable.trailing_zeros() as usize).min(8);
        let (empty, threats) = (boards[place].empty(), boards[place].threats(Whose::Own));
        let any = |set: u16| usize::from(set != 0);
        let capture = any(threats) + any(threats & !fatal) + any(threats & safe);
        let forced = 16 * count(empty & safe, 4) + 4 * count(empty & !fatal, 3) + capture;
        let free = CHOICES - 8 + 2 * count(self.own_threatened as u16, 3) + any(deadly);

        let is_free = !playable.is_power_of_two();
        let choice = features::choice(select(is_free, free, forced));
        let [cells, class] = features::target(place, empty, boards[place].class());
        let slots =
            [race, choice, select(is_free, EMPTY_SLOT, cells), select(is_free, EMPTY_SLOT, class)];
        (slots, 10 * usize::from(self.counts_boards) + select(is_free, 9, place))
    }
}
