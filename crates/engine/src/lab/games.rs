//! Self-play games, as they are kept in a file between playing and learning.

use std::path::Path;
use std::{fs, io};

use parlor_rules::Game;
use parlor_rules::games::uttt::{Square, Uttt};

/// How much of a position's target comes from the rest of the game, and not from its own search.
const HINDSIGHT: f32 = 0.7;

// A move takes four bytes: its square, these flags, and its value in 16 bits.
const IS_LAST: u8 = 1;
const COUNTS_BOARDS: u8 = 2;
const WAS_SEARCHED: u8 = 4;
const STANDS_ALONE: u8 = 8;

pub(super) struct Played {
    pub(super) counts_boards: bool,
    pub(super) steps: Vec<Step>,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) square: Square,
    /// What the search found the position before the move to be worth. An opening has no search.
    pub(super) value: Option<f32>,
    /// What followed says nothing more of that position: it was proven, or the move was not the best.
    pub(super) stands_alone: bool,
}

/// A position, and what the net should learn that it is worth to its mover.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) game: Uttt,
    pub(super) value: f32,
}

impl Played {
    /// Adds the game's searched positions, under one of the board's eight symmetries.
    pub(super) fn add_samples(&self, symmetry: u8, samples: &mut Vec<Sample>) {
        let (mut game, first) = (Uttt::new(self.counts_boards), samples.len());
        for step in &self.steps {
            samples.extend(step.value.map(|value| Sample { game, value }));
            let (board, cell) = (step.square.board(), step.square.cell());
            game.apply(Square::new(turned(symmetry, board), turned(symmetry, cell)));
        }
        let mut later: Option<f32> = None;
        for (sample, step) in samples[first..].iter_mut().rev().zip(self.steps.iter().rev()) {
            if let Some(later) = later.filter(|_| !step.stands_alone) {
                sample.value += HINDSIGHT * (-later - sample.value);
            }
            later = Some(sample.value);
        }
    }
}

/// Where a place of a grid lands under a symmetry.
fn turned(symmetry: u8, place: u8) -> u8 {
    let flip = |wanted: bool, index: u8| if wanted { 2 - index } else { index };
    let (row, column) = (flip(symmetry & 1 != 0, place / 3), flip(symmetry & 2 != 0, place % 3));
    if symmetry & 4 != 0 { column * 3 + row } else { row * 3 + column }
}

pub(super) fn write(path: &Path, games: &[Played]) -> io::Result<()> {
    let mut bytes = Vec::new();
    for game in games {
        for (ply, step) in game.steps.iter().enumerate() {
            let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
            let flags = flag(ply + 1 == game.steps.len(), IS_LAST)
                | flag(game.counts_boards, COUNTS_BOARDS)
                | flag(step.value.is_some(), WAS_SEARCHED)
                | flag(step.stands_alone, STANDS_ALONE);
            let value = step.value.unwrap_or(0.0) * f32::from(i16::MAX);
            bytes.extend([step.square.board() * 9 + step.square.cell(), flags]);
            bytes.extend((value as i16).to_le_bytes());
        }
    }
    fs::write(path, bytes)
}

pub(super) fn read(path: &Path) -> io::Result<Vec<Played>> {
    let invalid = || io::Error::other(format!("{} is not a file of `lab play`", path.display()));
    let bytes = fs::read(path)?;
    let (moves, rest) = bytes.as_chunks::<4>();
    let (mut games, mut steps, mut game) = (Vec::new(), Vec::new(), Uttt::new(false));
    for &[square, flags, low, high] in moves {
        let square =
            (square < 81).then(|| Square::new(square / 9, square % 9)).ok_or_else(invalid)?;
        game.check(square).map_err(|_| invalid())?;
        game.apply(square);
        let value = f32::from(i16::from_le_bytes([low, high])) / f32::from(i16::MAX);
        let value = (flags & WAS_SEARCHED != 0).then_some(value);
        steps.push(Step { square, value, stands_alone: flags & STANDS_ALONE != 0 });
        if flags & IS_LAST != 0 {
            let steps = std::mem::take(&mut steps);
            games.push(Played { counts_boards: flags & COUNTS_BOARDS != 0, steps });
            game = Uttt::new(false);
        }
    }
    if rest.is_empty() && steps.is_empty() { Ok(games) } else { Err(invalid()) }
}
