//! What a 3x3 grid offers a player. The same tables serve a small board, whose places are cells,
//! and the whole game, whose places are boards.

use std::array::from_fn;
use std::sync::LazyLock;

use parlor_rules::games::bits;
use parlor_rules::games::uttt::{FULL, completions};

use super::board::Board;
use crate::uttt::LINES;

/// What taking a place would do for a player.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gain {
    /// The place is taken, or every line through it is blocked.
    Nothing,
    StartsALine,
    Threatens,
    ThreatensTwice,
    Wins,
}

pub(super) struct Grids {
    /// A set of places, read as a number in base 3.
    ternary: [u16; 512],
    gains: Vec<[u8; 9]>,
    boards: Vec<Board>,
    lines_within: [u8; 512],
}

impl Grids {
    pub(super) fn shared() -> &'static Grids {
        static GRIDS: LazyLock<Grids> = LazyLock::new(Grids::new);
        &GRIDS
    }

    fn new() -> Grids {
        let patterns = 3usize.pow(9);
        let mut grids = Grids {
            ternary: from_fn(|set| bits(set as u16).map(|place| 3u16.pow(place.into())).sum()),
            gains: vec![[0; 9]; patterns],
            boards: vec![Board::DRAWN; patterns],
            lines_within: from_fn(|set| {
                LINES.iter().filter(|&&line| line & !(set as u16) == 0).count() as u8
            }),
        };
        let pairs = (0..=FULL).flat_map(|own| (0..=FULL).map(move |theirs| (own, theirs)));
        for (own, theirs) in pairs.filter(|(own, theirs)| own & theirs == 0) {
            let [own_gains, their_gains] = [gains(own, theirs), gains(theirs, own)];
            let pattern = grids.pattern(own, theirs);
            grids.gains[pattern] = own_gains.map(|gain| gain as u8);
            grids.boards[pattern] =
                Board::open([own, theirs], [own_gains, their_gains].map(prospect));
        }
        grids
    }

    #[inline(always)]
    fn pattern(&self, own: u16, blocked: u16) -> usize {
        let ternary = |set: u16| usize::from(self.ternary[usize::from(set & FULL)]);
        ternary(own) + 2 * ternary(blocked)
    }

    /// Each place's [`Gain`], as a number.
    #[inline(always)]
    pub(super) fn gains(&self, own: u16, blocked: u16) -> [u8; 9] {
        self.gains[self.pattern(own, blocked)]
    }

    /// A small board with these marks, if it is open.
    #[inline(always)]
    pub(super) fn board(&self, own: u16, theirs: u16) -> Board {
        self.boards[self.pattern(own, theirs)]
    }

    /// How many lines lie wholly in a set of places.
    #[inline(always)]
    pub(super) fn lines_within(&self, set: u16) -> usize {
        self.lines_within[usize::from(set & FULL)].into()
    }
}

fn prospect(gains: [Gain; 9]) -> u8 {
    let wins_twice = gains.iter().filter(|&&gain| gain == Gain::Wins).count() > 1;
    gains.into_iter().max().unwrap_or(Gain::Nothing) as u8 + u8::from(wins_twice)
}

fn gains(own: u16, blocked: u16) -> [Gain; 9] {
    from_fn(|place| gain(own, blocked, 1 << place))
}

/// `place` is a set of one.
fn gain(own: u16, blocked: u16, place: u16) -> Gain {
    let empty = FULL ^ (own | blocked);
    if empty & place == 0 {
        return Gain::Nothing;
    }
    if completions(own) & place != 0 {
        return Gain::Wins;
    }
    let new_threats = completions(own | place) & !completions(own) & empty & !place;
    match new_threats.count_ones() {
        0 if LINES.iter().any(|line| line & place != 0 && line & blocked == 0) => Gain::StartsALine,
        0 => Gain::Nothing,
        1 => Gain::Threatens,
        _ => Gain::ThreatensTwice,
    }
}
