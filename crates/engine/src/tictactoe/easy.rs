//! Players that can be beaten.

use parlor_rules::games::bits;
use parlor_rules::games::tictactoe::TicTacToe;
use parlor_rules::{Game, Seat, Turn};
use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::budget::Random;

/// Divisible by every depth, so that equal sums compare equal.
const WHOLE: i64 = 2520;
const CHANCE_OF_NOTICING_A_THREAT: f64 = 0.5;

/// The 3x3 moves with the greatest sum, over every way to finish the game, of its outcome
/// divided by how far off that is.
pub(super) fn best_by_weighted_sum(game: &TicTacToe) -> Vec<u8> {
    let score = |index| {
        let next = after(game, index);
        if next.winner().is_some() { i64::MAX } else { weighted_sum(&next, game.mover(), 1) }
    };
    let scored: Vec<(u8, i64)> = bits(game.empty()).map(|index| (index, score(index))).collect();
    let best = scored.iter().map(|&(_, score)| score).max();
    scored.into_iter().filter(|&(_, score)| Some(score) == best).map(|(index, _)| index).collect()
}

fn weighted_sum(game: &TicTacToe, seat: Seat, depth: i64) -> i64 {
    match (game.winner(), game.turn()) {
        (Some(winner), _) => (if winner == seat { WHOLE } else { -WHOLE }) / depth,
        (None, Turn::Over) => 0,
        _ => {
            bits(game.empty()).map(|index| weighted_sum(&after(game, index), seat, depth + 1)).sum()
        }
    }
}

/// Takes a win, sometimes notices a threat, and otherwise plays anywhere.
pub(super) fn careless(game: &TicTacToe, rng: &mut Random) -> Option<u8> {
    let completing = |seat| {
        let missing = game.lines().iter().map(move |line| line & !game.marks(seat));
        missing.filter(|cells| cells.is_power_of_two()).fold(0, |all, cell| all | cell)
            & game.empty()
    };
    let notices = rng.random_bool(CHANCE_OF_NOTICING_A_THREAT);
    let blocks = if notices { completing(game.mover().other()) } else { 0 };
    let cells =
        [completing(game.mover()), blocks, game.empty()].into_iter().find(|&cells| cells != 0)?;
    bits(cells).choose(rng)
}

fn after(game: &TicTacToe, index: u8) -> TicTacToe {
    let mut next = *game;
    next.apply(game.cell(index));
    next
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(cells: &str) -> TicTacToe {
        let places =
            |mark| cells.match_indices(mark).map(|(index, _)| index as u8).collect::<Vec<_>>();
        let (crosses, noughts) = (places('x'), places('o'));
        let turns =
            (0..crosses.len() + noughts.len()).map(|ply| [&crosses, &noughts][ply % 2][ply / 2]);
        turns.fold(TicTacToe::CLASSIC, |game, index| after(&game, index))
    }

    #[test]
    fn the_weighted_sum_picks_the_published_moves() {
        for (cells, picks, score) in [
            ("x........", vec![4], -11.171429),
            (".x.......", vec![4], 44.128571),
            ("....x....", vec![0, 2, 6, 8], -148.242857),
            ("xx..o....", vec![2], 5.966667),
            ("x...o...x", vec![2, 6], 3.0),
        ] {
            let game = board(cells);
            assert_eq!(best_by_weighted_sum(&game), picks, "{cells}");
            let sum = weighted_sum(&after(&game, picks[0]), Seat(1), 1) as f64 / WHOLE as f64;
            assert!((sum - score).abs() < 1e-6, "{cells}: {sum}");
        }
    }
}
