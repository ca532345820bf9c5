//! The built-in players.

use std::time::{Duration, Instant};

use parlor_rules::games::three::Three;
use parlor_rules::games::tictactoe::TicTacToe;
use parlor_rules::games::uttt::{Square, Uttt};
use parlor_rules::games::yahtzee::Yahtzee;
use parlor_rules::{Game, Position, Ruleset, Visitor};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::mcts::{self, Budget, Random};
use crate::uttt::guided::{self, Tuning};
use crate::uttt::net::Net;
use crate::uttt::rollout;
use crate::uttt::tree::Tree;
use crate::yahtzee::Table;
use crate::{Level, three, tictactoe, yahtzee};

/// A built-in player for every ruleset. Keep one for a whole game, and it reuses its search.
///
/// ```
/// use parlor_engine::{House, Level};
/// use parlor_rules::{Position, Ruleset};
///
/// let position = Position::from_moves(Ruleset::TicTacToe, 2, ["0,0", "1,1", "0,1"])?;
/// let reply = House::new(Level::Hard, 7).choose(&position, std::time::Duration::from_secs(1));
/// assert_eq!(reply.as_deref(), Some("0,2"));
/// # Ok::<(), parlor_rules::RulesError>(())
/// ```
#[derive(Debug)]
pub struct House {
    level: Level,
    rng: Random,
    tree: Option<Tree>,
}

impl House {
    /// A player of this level, whose random choices follow from `seed`.
    pub fn new(level: Level, seed: u64) -> House {
        House { level, rng: Random::seed_from_u64(seed), tree: None }
    }

    /// Chooses a move for the seat to move, if one is. A search ends within `limit`; the exact
    /// players of tic-tac-toe and Yahtzee take the few milliseconds that they need.
    pub fn choose(&mut self, position: &Position, limit: Duration) -> Option<String> {
        position.turn().seat()?;
        let deadline = Instant::now() + limit.min(Duration::from_secs(60)).mul_f32(0.95);
        let (level, rng) = (self.level, &mut self.rng);
        if level == Level::Random {
            position.legal().choose(rng).cloned()
        } else if let Some(game) = position.game::<Uttt>() {
            self.choose_square(game, deadline).map(|square| square.to_string())
        } else if let Some(game) = position.game::<TicTacToe>() {
            tictactoe::choose(game, level, rng).map(|cell| cell.to_string())
        } else if let Some(game) = position.game::<Three>() {
            three::choose(game, level, rng).map(|next| next.to_string())
        } else if let Some(game) = position.game::<Yahtzee>() {
            yahtzee::choose(game, level, rng).map(|next| next.to_string())
        } else {
            position
                .visit(Generic { budget: Budget { iterations: iterations(level), deadline }, rng })
        }
    }

    fn choose_square(&mut self, game: &Uttt, deadline: Instant) -> Option<Square> {
        if self.level < Level::Hard {
            let mut tree = Tree::new(*game);
            rollout::search(
                &mut tree,
                Budget { iterations: iterations(self.level), deadline },
                &mut self.rng,
            );
            return rollout::best(&tree).map(|node| node.square);
        }
        let tree = self.tree.get_or_insert_with(|| Tree::new(*game));
        tree.move_to(game);
        let budget = Budget { iterations: u32::MAX, deadline };
        guided::search(tree, Net::built_in(game.counts_boards()), Tuning::BEST, budget);
        Tuning::BEST.best(tree).map(|node| node.square)
    }
}

fn iterations(level: Level) -> u32 {
    match level {
        Level::Random | Level::Easy => 25,
        Level::Medium => 1_000,
        Level::Hard => 30_000,
    }
}

/// Builds whatever table the first move of such a player would have to.
pub fn prepare(ruleset: Ruleset, level: Level) {
    if let Some(jokers) = has_jokers(ruleset).filter(|_| level != Level::Random) {
        Table::shared(jokers);
    }
}

/// Solves a Yahtzee ruleset afresh and returns the expected score of optimal solitaire play.
pub fn solve(ruleset: Ruleset) -> Option<f64> {
    has_jokers(ruleset).map(|jokers| Table::solve(jokers).expected_score())
}

fn has_jokers(ruleset: Ruleset) -> Option<bool> {
    Position::new(ruleset, 1).ok()?.game::<Yahtzee>().map(Yahtzee::has_jokers)
}

struct Generic<'a> {
    budget: Budget,
    rng: &'a mut Random,
}

impl Visitor for Generic<'_> {
    type Output = Option<String>;

    fn visit<G: Game>(self, game: &G) -> Option<String> {
        mcts::search(game, self.budget, self.rng).first().map(|best| best.choice.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No present ruleset falls through to it, but a new one would.
    #[test]
    fn the_generic_search_plays_every_ruleset_and_finds_a_block() {
        let mut rng = Random::seed_from_u64(1);
        let mut choose = |position: &Position, iterations| {
            position.visit(Generic { budget: Budget::of(iterations), rng: &mut rng }).unwrap()
        };
        for &ruleset in Ruleset::ALL {
            let mut position = Position::new(ruleset, 2).unwrap();
            while position.result().is_none() {
                if !position.play_chance(&mut rand::rng()) {
                    position.play(&choose(&position, 20)).unwrap();
                }
            }
        }
        let threat = Position::from_moves(Ruleset::TicTacToe, 2, ["0,0", "1,1", "0,1"]).unwrap();
        assert_eq!(choose(&threat, 2_000), "0,2");
    }
}
