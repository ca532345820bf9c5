//! Monte Carlo search by random playouts that take a winning move. It plays the lower levels.

mod tree;

use parlor_rules::games::bits;
use parlor_rules::games::uttt::{Square, Uttt};
use parlor_rules::{Game, Seat, Turn};
use rand::Rng;

use crate::budget::{Budget, Random};
use tree::{Node, Tree};

const EXPLORATION: f32 = 1.1;
/// Large enough that every move is tried once before any is tried twice.
const DOUBT_OF_THE_UNTRIED: f32 = 100.0;

/// For each grid, its places in order.
static PLACES: [[u8; 16]; 512] = {
    let mut table = [[0; 16]; 512];
    let mut grid = 0;
    while grid < 512 {
        let (mut place, mut count) = (0, 0);
        while place < 9 {
            if grid >> place & 1 == 1 {
                table[grid][count] = place;
                count += 1;
            }
            place += 1;
        }
        table[grid][15] = count as u8;
        grid += 1;
    }
    table
};

/// The move to play once the budget is spent.
pub(crate) fn choose(game: Uttt, budget: Budget, rng: &mut Random) -> Option<Square> {
    let mut tree = Tree::new(game);
    search(&mut tree, budget, rng);
    best(&tree).map(|node| node.square)
}

/// How many iterations the budget allows.
#[cfg(feature = "lab")]
pub(crate) fn count_iterations(game: Uttt, budget: Budget, rng: &mut Random) -> u32 {
    search(&mut Tree::new(game), budget, rng)
}

/// Grows the tree until the budget is spent, and returns the number of iterations.
fn search(tree: &mut Tree, budget: Budget, rng: &mut Random) -> u32 {
    let (mut path, mut done) = (Vec::new(), 0);
    while !tree.is_done() && budget.allows(done) {
        done += 1;
        let game = tree
            .descend(&mut path, |node, curiosity| node.mean + EXPLORATION * curiosity * node.doubt);
        let Some(&leaf) = path.last() else { break };
        if !tree.nodes[leaf].proven && tree.nodes[leaf].visits > 0 {
            expand(tree, leaf, &game, rng);
            tree.review(leaf);
        }
        let mut proven = tree.nodes[leaf].proven;
        let mut value = if proven {
            path.pop();
            -tree.nodes[leaf].minimax.clamp(-1.0, 1.0)
        } else {
            play_out::<true>(game, rng)
                .map_or(0.0, |seat| if seat == game.mover() { -1.0 } else { 1.0 })
        };
        for &index in path.iter().rev() {
            tree.nodes[index].visit(value);
            proven = proven && tree.review(index) && tree.nodes[index].proven;
            value = -value;
        }
    }
    done
}

/// A proven win, or else the most visited move that is not proven to lose.
fn best(tree: &Tree) -> Option<&Node> {
    let is_solved = tree.nodes[0].proven;
    let merit = |node: &Node| match node.minimax {
        value if is_solved || value.abs() > 1.0 => value * 1e9,
        _ if node.visits == 0 && !node.proven => -1.0,
        _ => node.mean - node.doubt,
    };
    tree.choices().iter().max_by(|a, b| merit(a).total_cmp(&merit(b)))
}

fn expand(tree: &mut Tree, leaf: usize, game: &Uttt, rng: &mut Random) {
    let first = tree.nodes.len();
    for board in bits(game.playable()) {
        for cell in bits(game.empty(board)) {
            let (square, mut next) = (Square::new(board, cell), *game);
            next.apply(square);
            tree.nodes.push(Node::settled(square, &next).unwrap_or_else(|| {
                let mut node = Node::estimated(square, 0.0);
                // The noise orders the untried moves at random.
                (node.visits, node.doubt) =
                    (0, DOUBT_OF_THE_UNTRIED + (rng.next_u32() >> 24) as f32);
                node
            }));
        }
    }
    tree.adopt(leaf, first);
}

/// Plays random moves to the end, and returns the winner.
#[inline]
pub(crate) fn play_out<const TAKES_WINS: bool>(mut game: Uttt, rng: &mut Random) -> Option<Seat> {
    while game.turn() != Turn::Over {
        if TAKES_WINS && super::can_win_at_once(&game) {
            return Some(game.mover());
        }
        game.apply(random_square(&game, rng));
    }
    game.winner()
}

#[inline(always)]
fn random_square(game: &Uttt, rng: &mut Random) -> Square {
    let places = |board: u8| &PLACES[usize::from(game.empty(board) & 0o777)];
    let mut below = |count: u8| ((u64::from(rng.next_u32()) * u64::from(count)) >> 32) as u8;
    let mut board = game.playable().trailing_zeros() as u8;
    if game.playable().is_power_of_two() {
        let places = places(board);
        return Square::new(board, places[usize::from(below(places[15]) & 15)]);
    }
    let mut choice = below(bits(game.playable()).map(|board| places(board)[15]).sum());
    for open in bits(game.playable()) {
        board = open;
        match choice.checked_sub(places(board)[15]) {
            Some(rest) => choice = rest,
            None => break,
        }
    }
    Square::new(board, places(board)[usize::from(choice & 15)])
}
