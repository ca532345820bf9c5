//! Scores all the moves of a position at once, adding up only what each one changes.

use std::hint::select_unpredictable;

use parlor_rules::games::bits;
use parlor_rules::games::uttt::{Square, Uttt, completions};
use parlor_rules::{Game, Seat};

use super::features::{EMPTY_SLOT, Slot};
use super::vectors::{self, Instructions, Set};
use super::view::View;
use super::{Layer, Levels, Net, Row, UNITS, WIDTH, squash};
use crate::uttt::{LOSS_AT_ONCE, settled_value};

/// A position's legal moves, with what each is worth to the mover.
pub(crate) struct Scores {
    pub(crate) count: usize,
    pub(crate) squares: [Square; 81],
    pub(crate) values: [f32; 81],
    pub(crate) are_proven: [bool; 81],
}

impl Scores {
    pub(crate) fn new() -> Scores {
        Scores {
            count: 0,
            squares: [Square::new(0, 0); 81],
            values: [0.0; 81],
            are_proven: [false; 81],
        }
    }

    #[inline(always)]
    fn push(&mut self, square: Square, is_proven: bool, proven_value: f32) {
        self.squares[self.count] = square;
        self.are_proven[self.count] = is_proven;
        self.values[self.count] = proven_value;
        self.count += 1;
    }
}

pub(crate) struct Scorer<'a> {
    net: &'a Net,
    instructions: Instructions,
    /// One position of a search is much like the last, so each seat's sums are carried over.
    sides: [Side; 2],
    batch: Batch,
}

/// One seat's view of a position, with the sum of its cells' rows.
struct Side {
    seat: Seat,
    game: Uttt,
    view: View,
    cells: Row,
}

/// The moves in one board. They go through the net together, a step at a time, since short loops
/// without branches let the processor work on several moves at once.
struct Batch {
    /// What the moves have in common: those that leave the board open, and those that close it.
    shared: [Row; 2],
    inputs: [Input; 9],
    levels: [Levels; 9],
    sums: [[i32; UNITS]; 9],
    totals: [f32; 9],
}

/// What one move adds to the sums that it shares.
#[derive(Clone, Copy)]
struct Input {
    closes: bool,
    /// Four of the board's slots, and the four of the turn.
    slots: [Slot; 8],
    head: usize,
}

impl<'a> Scorer<'a> {
    pub(crate) fn new(net: &'a Net) -> Scorer<'a> {
        Scorer::with(net, Instructions::widest())
    }

    pub(crate) fn with(net: &'a Net, instructions: Instructions) -> Scorer<'a> {
        let game = Uttt::new(false);
        let side = |seat| Side { seat, game, view: View::new(&game, seat), cells: Row::ZERO };
        let batch = Batch {
            shared: [Row::ZERO; 2],
            inputs: [Input { closes: false, slots: [EMPTY_SLOT; 8], head: 0 }; 9],
            levels: [Levels([0; WIDTH]); 9],
            sums: [[0; UNITS]; 9],
            totals: [0.0; 9],
        };
        Scorer { net, instructions, sides: [side(Seat(0)), side(Seat(1))], batch }
    }

    #[allow(unsafe_code, reason = "vector instructions")]
    pub(crate) fn score(&mut self, game: &Uttt, scores: &mut Scores) {
        match self.instructions.set() {
            Set::Portable => self.score_by(game, scores, vectors::portable),
            // SAFETY: `Instructions` names only a set that the processor has.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { self.score_by_avx2(game, scores) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { self.score_by_avx512(game, scores) },
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn score_by_avx2(&mut self, game: &Uttt, scores: &mut Scores) {
        self.score_by(game, scores, |layer, levels| vectors::x86::avx2(layer, levels));
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi1,bmi2,popcnt")]
    fn score_by_avx512(&mut self, game: &Uttt, scores: &mut Scores) {
        self.score_by(game, scores, |layer, levels| vectors::x86::avx512(layer, levels));
    }

    /// Inlined, with all that it calls, so that it is compiled for each set of instructions.
    #[inline(always)]
    fn score_by(
        &mut self,
        game: &Uttt,
        scores: &mut Scores,
        second_layer: impl Fn(&Layer, &Levels) -> [i32; UNITS],
    ) {
        let (net, batch) = (self.net, &mut self.batch);
        // A move is worth what the position after it costs the seat that must reply.
        let side = &mut self.sides[game.mover().other().index() & 1];
        side.move_to(net, game);
        let mut whole = side.cells;
        add_standings(&mut whole, net, &side.view);

        scores.count = 0;
        for place in bits(game.playable()) {
            let (empty, first) = (game.empty(place), scores.count);
            let winning = completions(game.marks(game.mover(), place)) & empty;
            let closing = select_unpredictable(empty.is_power_of_two(), empty, winning);
            batch.add_quiet_moves(net, side, &whole, place, empty ^ closing, scores);
            if closing != 0 {
                batch.add_closing_moves(net, side, place, closing, first, scores);
            }
            batch.judge(net, &second_layer, first, scores);
        }
    }
}

impl Batch {
    /// Starts the batch with the moves that leave the board open. `whole` is all of `side`'s sums.
    #[inline(always)]
    fn add_quiet_moves(
        &mut self,
        net: &Net,
        side: &mut Side,
        whole: &Row,
        place: u8,
        cells: u16,
        scores: &mut Scores,
    ) {
        let view = &mut side.view;
        let before = view.boards[usize::from(place)];
        // The marks stay, and each move adds one.
        let [_, _, changing @ ..] = before.cell_slots(place);
        let mut shared = *whole;
        subtract(&mut shared, net, &changing);
        subtract(&mut shared, net, &[view.standing_slot(place, before)]);
        self.shared[0] = shared;

        let own = side.game.marks(side.seat, place);
        let theirs = side.game.marks(side.seat.other(), place);
        for (input, cell) in self.inputs.iter_mut().zip(bits(cells)) {
            let board = view.grids.board(own, theirs | 1 << cell);
            view.boards[usize::from(place)] = board;
            let summary = view.summary.with(place, board);
            let playable = summary.playable_after(cell);
            let ([a, b, c, d], head) = summary.turn_slots(view.grids, &view.boards, playable);
            let [_, _, own_threats, their_threats] = board.cell_slots(place);
            let mark = board.without(before).cell_slots(place)[1];
            let standing = view.standing_slot(place, board);
            let slots = [mark, own_threats, their_threats, standing, a, b, c, d];
            *input = Input { closes: false, slots, head };
            scores.push(Square::new(place, cell), summary.wins_at_once(playable), LOSS_AT_ONCE);
        }
        view.boards[usize::from(place)] = before;
    }

    /// Closing a board changes what each of the others is worth, but alike for every such move.
    #[inline(always)]
    fn add_closing_moves(
        &mut self,
        net: &Net,
        side: &Side,
        place: u8,
        cells: u16,
        first: usize,
        scores: &mut Scores,
    ) {
        let after = |cell: u8| {
            let mut next = side.game;
            next.apply(Square::new(place, cell));
            next
        };
        let (mut view, closed) = (side.view, after(cells.trailing_zeros() as u8));
        view.read_board(&closed, side.seat, place);
        view.read_closed(&closed, side.seat);
        let mut shared = side.cells;
        subtract(&mut shared, net, &side.view.boards[usize::from(place)].cell_slots(place));
        add_standings(&mut shared, net, &view);
        self.shared[1] = shared;

        for cell in bits(cells) {
            let next = after(cell);
            let mut input = Input { closes: true, slots: [EMPTY_SLOT; 8], head: 0 };
            let settled = settled_value(&next);
            if settled.is_none() {
                let (slots, head) =
                    view.summary.turn_slots(view.grids, &view.boards, next.playable());
                input.slots[4..].copy_from_slice(&slots);
                input.head = head;
            }
            self.inputs[scores.count - first] = input;
            scores.push(Square::new(place, cell), settled.is_some(), settled.unwrap_or(0.0));
        }
    }

    /// Gives a value to each score from `first` on that is not proven.
    #[inline(always)]
    fn judge(
        &mut self,
        net: &Net,
        second_layer: &impl Fn(&Layer, &Levels) -> [i32; UNITS],
        first: usize,
        scores: &mut Scores,
    ) {
        let inputs = &self.inputs[..scores.count - first];
        for (input, levels) in inputs.iter().zip(&mut self.levels) {
            let mut sums = self.shared[usize::from(input.closes)];
            add(&mut sums, net, &input.slots);
            sums.activate(levels);
        }
        for index in 0..inputs.len() {
            self.sums[index] = second_layer(&net.layer, &self.levels[index]);
        }
        for (index, input) in inputs.iter().enumerate() {
            self.totals[index] = net.heads[input.head].total(&self.sums[index]);
        }
        for (index, &total) in (first..scores.count).zip(&self.totals) {
            let is_proven = scores.are_proven[index];
            scores.values[index] =
                select_unpredictable(is_proven, scores.values[index], -squash(total));
        }
    }
}

impl Side {
    #[inline(always)]
    fn move_to(&mut self, net: &Net, game: &Uttt) {
        let mut changed = 0;
        for place in 0..9 {
            let difference = |seat| game.marks(seat, place) ^ self.game.marks(seat, place);
            changed |= u16::from(difference(Seat(0)) | difference(Seat(1)) != 0) << place;
        }
        let mut cells = self.cells;
        for place in bits(changed) {
            let before = self.view.boards[usize::from(place)];
            self.view.read_board(game, self.seat, place);
            let after = self.view.boards[usize::from(place)];
            // Only the cells that differ, since the rows of small sets are in the cache.
            subtract(&mut cells, net, &before.without(after).cell_slots(place));
            add(&mut cells, net, &after.without(before).cell_slots(place));
        }
        self.view.read_closed(game, self.seat);
        (self.game, self.cells) = (*game, cells);
    }
}

#[inline(always)]
fn add(sums: &mut Row, net: &Net, slots: &[Slot]) {
    for &slot in slots {
        sums.add(&net.slots[slot]);
    }
}

#[inline(always)]
fn subtract(sums: &mut Row, net: &Net, slots: &[Slot]) {
    for &slot in slots {
        sums.subtract(&net.slots[slot]);
    }
}

#[inline(always)]
fn add_standings(sums: &mut Row, net: &Net, view: &View) {
    for place in 0..9 {
        sums.add(&net.slots[view.standing_slot(place, view.boards[usize::from(place)])]);
    }
}
