//! What one position promises each seat.

use parlor_rules::games::three::Three;
use parlor_rules::games::tictactoe::TicTacToe;
use parlor_rules::games::uttt::Uttt;
use parlor_rules::games::yahtzee::Yahtzee;
use parlor_rules::{Game, Position, Seat, Visitor};
use rand::SeedableRng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::mcts::{self, Budget, Random};
use crate::tictactoe::solver::Solver;
use crate::uttt::guided::{self, Tuning};
use crate::uttt::net::Net;
use crate::uttt::tree::Tree;
use crate::{three, yahtzee};

/// About 50 ms. A count, not a time, so that the same game always gets the same grades.
const UTTT_ITERATIONS: u32 = 40_000;
const GENERIC_ITERATIONS: u32 = 10_000;

/// A position's worth with best play from there on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Outlook {
    /// For each seat: its expected final score in a game with points, and otherwise its winning
    /// chances from 0 to 1, a draw counting half.
    pub values: Vec<f64>,
    /// The values are proven or calculated, not estimated.
    pub exact: bool,
    /// A best move, if a seat is to move.
    #[schema(required)]
    pub best: Option<String>,
}

impl Outlook {
    /// Blocks for up to about 100 ms.
    pub fn of(position: &Position) -> Outlook {
        if let Some(game) = position.game::<Yahtzee>() {
            return of_yahtzee(position, game);
        }
        let Some(mover) = position.turn().seat() else { return without_mover(position) };
        let rng = &mut Random::seed_from_u64(0);
        let verdict = if let Some(game) = position.game::<Uttt>() {
            let mut tree = Tree::new(*game);
            let net = Net::built_in(game.counts_boards());
            guided::search(&mut tree, net, Tuning::BEST, Budget::of(UTTT_ITERATIONS));
            Tuning::BEST.best(&tree).map(|best| {
                let chances = (1.0 + Tuning::BEST.worth(best).clamp(-1.0, 1.0)) / 2.0;
                (best.square.to_string(), f64::from(chances), tree.nodes[0].proven)
            })
        } else if let Some(game) = position.game::<TicTacToe>() {
            let best = Solver::new(game).best_move(game, rng);
            best.map(|(cell, value)| {
                (game.cell(cell).to_string(), f64::from(value.signum() + 1) / 2.0, true)
            })
        } else if let Some(number) = position.game::<Three>().and_then(Three::number) {
            Some((
                three::right_move(number).to_string(),
                f64::from(three::mover_wins(number)),
                true,
            ))
        } else {
            position.visit(Estimate(rng))
        };
        let Some((best, chances, exact)) = verdict else { return without_mover(position) };
        let value = |seat| if Seat(seat) == mover { chances } else { 1.0 - chances };
        Outlook { values: (0..position.seats()).map(value).collect(), exact, best: Some(best) }
    }
}

fn without_mover(position: &Position) -> Outlook {
    let result = position.result();
    let winner = result.as_ref().and_then(|result| result.winner);
    let value = |seat| winner.map_or(0.5, |winner| f64::from(winner == Seat(seat)));
    Outlook {
        values: (0..position.seats()).map(value).collect(),
        exact: result.is_some(),
        best: None,
    }
}

fn of_yahtzee(position: &Position, game: &Yahtzee) -> Outlook {
    let mut values: Vec<f64> =
        (0..game.seats()).map(|seat| yahtzee::expected_total(game, Seat(seat))).collect();
    let moves = yahtzee::valued_moves(game);
    let best =
        moves.into_iter().reduce(|best, other| if other.1 > best.1 + 1e-9 { other } else { best });
    if let Some(value) = best.map(|(_, value)| value).or_else(|| value_of_throw(position, game)) {
        values[game.thrower().index()] = value;
    }
    Outlook { values, exact: true, best: best.map(|(next, _)| next.to_string()) }
}

/// While dice are in the air in mid-turn, the value of the move that threw them.
fn value_of_throw(position: &Position, game: &Yahtzee) -> Option<f64> {
    game.dice()?;
    let (throw, earlier) = position.moves().split_last()?;
    let before = Position::from_moves(position.ruleset(), position.seats(), earlier).ok()?;
    let moves = yahtzee::valued_moves(before.game()?);
    moves.into_iter().find(|(next, _)| next.to_string() == *throw).map(|(_, value)| value)
}

struct Estimate<'a>(&'a mut Random);

impl Visitor for Estimate<'_> {
    type Output = Option<(String, f64, bool)>;

    fn visit<G: Game>(self, game: &G) -> Self::Output {
        let moves = mcts::search(game, Budget::of(GENERIC_ITERATIONS), self.0);
        moves.first().map(|best| (best.choice.to_string(), f64::from(best.value()), false))
    }
}
