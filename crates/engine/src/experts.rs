//! The one lookup that gives a ruleset its house player and its analysis.

use std::time::Instant;

use parlor_rules::games::three::Three;
use parlor_rules::games::tictactoe::TicTacToe;
use parlor_rules::games::uttt::Uttt;
use parlor_rules::games::yahtzee::Yahtzee;
use parlor_rules::{Position, Ruleset, Seat};
use rand::SeedableRng;

use crate::budget::{Budget, Random};
use crate::expert::{Expert, Mind};
use crate::generic::Generic;
use crate::tictactoe::solver::Solver;
use crate::uttt::net::Net;
use crate::uttt::net::scorer::Scorer;
use crate::uttt::search::tree::Tree;
use crate::uttt::search::tuning::Tuning;
use crate::uttt::search::{best, search};
use crate::uttt::{player, rollout};
use crate::yahtzee::Table;
use crate::{Level, Outlook, Unit, three, tictactoe, yahtzee};

/// About 50 ms. A count, not a time, so that the same game always gets the same grades.
const UTTT_OUTLOOK_ITERATIONS: u32 = 40_000;
/// For hard as a fixed opponent.
const UTTT_FIXED_ITERATIONS: u32 = 50_000;

pub(crate) fn expert(ruleset: Ruleset) -> &'static dyn Expert {
    match ruleset {
        Ruleset::Uttt | Ruleset::UtttCount => &UtttExpert,
        Ruleset::TicTacToe | Ruleset::TicTacToe5x5 | Ruleset::TicTacToe5x5Four => &TicTacToeExpert,
        Ruleset::Three => &ThreeExpert,
        Ruleset::Yahtzee => &YahtzeeExpert { jokers: false },
        Ruleset::YahtzeeJoker => &YahtzeeExpert { jokers: true },
        _ => &Generic,
    }
}

struct UtttExpert;

impl Expert for UtttExpert {
    fn choose(&self, position: &Position, mind: &mut Mind, deadline: Instant) -> Option<String> {
        let game = position.game::<Uttt>()?;
        if mind.level < Level::Hard {
            let iterations = if mind.level == Level::Medium { 1_000 } else { 25 };
            let square = rollout::choose(*game, Budget { iterations, deadline }, &mut mind.rng);
            return square.map(|square| square.to_string());
        }
        let tree = mind.tree.get_or_insert_with(|| Tree::new(*game));
        let iterations = if mind.is_fixed { UTTT_FIXED_ITERATIONS } else { u32::MAX };
        let (engine, budget) = ((Net::built_in(), &Tuning::BEST), Budget { iterations, deadline });
        player::choose(game, tree, engine, budget, &mut mind.rng).map(|square| square.to_string())
    }

    fn prepare(&self, level: Level) {
        if level == Level::Hard {
            Scorer::new(Net::built_in());
        }
    }

    fn outlook(&self, position: &Position) -> Outlook {
        of_a_duel(position, || {
            let game = position.game::<Uttt>()?;
            let mut tree = Tree::new(*game);
            let mut scorer = Scorer::new(Net::built_in());
            search(&mut tree, &mut scorer, &Tuning::BEST, Budget::of(UTTT_OUTLOOK_ITERATIONS));
            let best = best(&tree, &Tuning::BEST)?;
            let chances = (1.0 + Tuning::BEST.worth(best).clamp(-1.0, 1.0)) / 2.0;
            Some(Verdict {
                best: best.square.to_string(),
                chances: chances.into(),
                is_exact: tree.is_solved(),
            })
        })
    }
}

struct TicTacToeExpert;

impl Expert for TicTacToeExpert {
    fn choose(&self, position: &Position, mind: &mut Mind, _: Instant) -> Option<String> {
        tictactoe::choose(position.game()?, mind.level, &mut mind.rng).map(|cell| cell.to_string())
    }

    fn outlook(&self, position: &Position) -> Outlook {
        of_a_duel(position, || {
            let game = position.game::<TicTacToe>()?;
            let (cell, value) = Solver::new(game).best_move(game, &mut Random::seed_from_u64(0))?;
            let chances = f64::from(value.signum() + 1) / 2.0;
            Some(Verdict { best: game.cell(cell).to_string(), chances, is_exact: true })
        })
    }
}

struct ThreeExpert;

impl Expert for ThreeExpert {
    fn choose(&self, position: &Position, mind: &mut Mind, _: Instant) -> Option<String> {
        three::choose(position.game()?, mind.level, &mut mind.rng).map(|next| next.to_string())
    }

    fn outlook(&self, position: &Position) -> Outlook {
        of_a_duel(position, || {
            let number = position.game::<Three>()?.number()?;
            let best = three::right_move(number).to_string();
            Some(Verdict { best, chances: three::mover_wins(number).into(), is_exact: true })
        })
    }
}

struct YahtzeeExpert {
    jokers: bool,
}

impl Expert for YahtzeeExpert {
    fn choose(&self, position: &Position, mind: &mut Mind, _: Instant) -> Option<String> {
        yahtzee::choose(position.game()?, mind.level, &mut mind.rng).map(|next| next.to_string())
    }

    fn outlook(&self, position: &Position) -> Outlook {
        let Some(game) = position.game::<Yahtzee>() else { return Generic.outlook(position) };
        let total = |seat| yahtzee::expected_total(game, Seat(seat));
        let mut values: Vec<f64> = (0..position.seats()).map(total).collect();
        let moves = yahtzee::valued_moves(game).into_iter();
        let best = moves.reduce(|best, other| if other.1 > best.1 + 1e-9 { other } else { best });
        if let Some(value) = best.map(|(_, value)| value).or_else(|| value_of_throw(position, game))
        {
            values[game.thrower().index()] = value;
        }
        Outlook { values, exact: true, best: best.map(|(next, _)| next.to_string()) }
    }

    fn unit(&self) -> Unit {
        Unit::Points
    }

    fn prepare(&self, level: Level) {
        yahtzee::prepare(self.jokers, level);
    }

    fn solve(&self) -> Option<f64> {
        Some(Table::solve(self.jokers).expected_score())
    }
}

/// While dice are in the air in mid-turn, the value of the move that threw them.
fn value_of_throw(position: &Position, game: &Yahtzee) -> Option<f64> {
    game.dice()?;
    let (throw, earlier) = position.moves().split_last()?;
    let before = position.back_to(earlier.len()).ok()?;
    let moves = yahtzee::valued_moves(before.game()?);
    moves.into_iter().find(|(next, _)| next.to_string() == *throw).map(|(_, value)| value)
}

/// A position, from its mover's side.
struct Verdict {
    best: String,
    chances: f64,
    is_exact: bool,
}

/// For a game of two. `judge` is called only if a seat is to move.
fn of_a_duel(position: &Position, judge: impl FnOnce() -> Option<Verdict>) -> Outlook {
    let judged = position.turn().seat().and_then(|mover| Some((mover, judge()?)));
    if let Some((mover, Verdict { best, chances, is_exact })) = judged {
        let values = [0, 1].map(|seat| if Seat(seat) == mover { chances } else { 1.0 - chances });
        return Outlook { values: values.into(), exact: is_exact, best: Some(best) };
    }
    let result = position.result();
    let winner = result.as_ref().and_then(|result| result.winner);
    let values = [0, 1].map(|seat| winner.map_or(0.5, |winner| f64::from(winner == Seat(seat))));
    Outlook { values: values.into(), exact: result.is_some(), best: None }
}
