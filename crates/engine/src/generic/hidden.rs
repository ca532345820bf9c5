//! Information-set search for a hidden game: one tree of moves, over many guesses at what is hidden.
//!
//! It is given a seat's [`Knowledge`] and nothing else, so it cannot cheat.

use std::collections::HashMap;
use std::time::Instant;

use parlor_rules::{Game, Knowledge, ScriptGame, ScriptMove, Seat, Turn};
use rand::seq::{IndexedRandom, SliceRandom};

use super::Finding;
use super::rewards::{Rewards, Spread, Tally, rewards};
use crate::budget::{Budget, Random};

/// How many guesses a search takes turns among: the script's own, or those found by trial.
const QUICK_GUESSES: usize = 1000;
const SLOW_GUESSES: usize = 32;
const MOST_FAILED_GUESSES: usize = 3;
const MOST_NODES: usize = 100_000;

#[derive(Default)]
struct Node {
    children: HashMap<ScriptMove, usize>,
    tally: Tally,
    /// How often the move that leads here was legal when its parent was visited.
    chances: u32,
}

struct Tree<'a> {
    nodes: Vec<Node>,
    rng: &'a mut Random,
}

/// With no guess that fits, the move is a random one.
pub(super) fn search(
    knowledge: &Knowledge,
    mover: Seat,
    seats: u8,
    budget: Budget,
    rng: &mut Random,
) -> Finding {
    let mut tree = Tree { nodes: vec![Node::default()], rng };
    let mut spread = Spread::new(seats);
    let wanted = if knowledge.is_quick_to_guess() { QUICK_GUESSES } else { SLOW_GUESSES };
    let mut guesses: Vec<ScriptGame> = Vec::new();
    let mut failures = 0;
    let mut done = 0;
    while budget.allows_slow(done) {
        if guesses.len() < wanted && failures < MOST_FAILED_GUESSES {
            let guess = knowledge.guess(tree.rng, || Instant::now() < budget.deadline);
            failures += usize::from(guess.is_none());
            guesses.extend(guess);
        }
        if let Some(guess) = guesses.get(done as usize % guesses.len().max(1)) {
            tree.iterate(guess.clone(), &mut spread);
        }
        done += 1;
    }

    let tally = |entry: &ScriptMove| Some(&tree.nodes[*tree.nodes[0].children.get(entry)?].tally);
    let standing = |(_, tally): &(ScriptMove, &Tally)| (tally.visits, tally.mean()[mover.index()]);
    let tried = knowledge.legal().iter().filter_map(|entry| Some((*entry, tally(entry)?)));
    let best =
        tried.reduce(|best, other| if standing(&other) > standing(&best) { other } else { best });
    let even: Rewards = [1.0 / f64::from(seats); _];
    let rewards = best.map_or(even, |(_, tally)| tally.mean());
    let entry =
        best.map(|(entry, _)| entry).or_else(|| knowledge.legal().choose(tree.rng).copied());
    Finding { best: entry.map(|entry| entry.to_string()), rewards, is_certain: false }
}

impl Tree<'_> {
    fn iterate(&mut self, mut game: ScriptGame, spread: &mut Spread) {
        let mut path = Vec::new();
        let mut index = 0;
        while let Some(entry) = self.choose(index, &game, spread) {
            game.apply(entry);
            let count = self.nodes.len();
            if count >= MOST_NODES && !self.nodes[index].children.contains_key(&entry) {
                break;
            }
            index = *self.nodes[index].children.entry(entry).or_insert(count);
            path.push(index);
            if index == count {
                self.nodes.push(Node { chances: 1, ..Node::default() });
                break;
            }
        }
        game.play_out(self.rng);
        let outcome = rewards(&game);
        spread.note(&outcome);
        path.into_iter().for_each(|index| self.nodes[index].tally.add(&outcome));
    }

    /// Among the moves that are legal in this guess: one not tried yet, or else the most urgent.
    fn choose(&mut self, index: usize, game: &ScriptGame, spread: &Spread) -> Option<ScriptMove> {
        let Turn::Seat(mover) = game.turn() else { return game.draw(self.rng) };
        let mut legal = Vec::new();
        game.moves(&mut legal);
        legal.shuffle(self.rng);
        let mut best = None;
        for entry in legal {
            let urgency = match self.nodes[index].children.get(&entry) {
                Some(&child) => {
                    let child = &mut self.nodes[child];
                    child.chances += 1;
                    spread.urgency(&child.tally, mover, child.chances)
                }
                None => f64::INFINITY,
            };
            best = best.filter(|&(_, highest)| highest >= urgency).or(Some((entry, urgency)));
        }
        best.map(|(entry, _)| entry)
    }
}
