//! Counting move sequences, to compare one implementation of the rules with another.

use crate::{Game, Visitor};

pub(crate) struct Perft {
    pub(crate) depth: u32,
}

impl Visitor for Perft {
    type Output = u64;

    fn visit<G: Game>(self, game: &G) -> u64 {
        count(game, self.depth, &mut Vec::new())
    }
}

/// All depths share `stack`, so that the walk allocates nothing.
fn count<G: Game>(game: &G, depth: u32, stack: &mut Vec<G::Move>) -> u64 {
    match depth {
        0 => return 1,
        1 => return game.count_moves() as u64,
        _ => {}
    }
    let start = stack.len();
    game.moves(stack);
    let mut total = 0;
    for index in start..stack.len() {
        let mut child = game.clone();
        child.apply(stack[index]);
        total += count(&child, depth - 1, stack);
    }
    stack.truncate(start);
    total
}
