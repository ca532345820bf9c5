//! Monte Carlo tree search for any [`Game`]: the house player that a new game gets for nothing.
//!
//! The tree stops at chance, and random playouts average over what follows.

use std::ops::Range;
use std::time::{Duration, Instant};

use parlor_rules::{Game, Seat, Turn};
use rand::seq::{IndexedRandom, SliceRandom};

pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;

const EXPLORATION: f32 = 0.7;
/// Past this many nodes the tree stops growing, which bounds its memory.
const MOST_NODES: usize = 1 << 20;
/// The points that count as half a win in a game for one.
const PAR_SCORE: f32 = 100.0;

/// A search stops at whichever of these comes first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub(crate) iterations: u32,
    pub(crate) deadline: Instant,
}

impl Budget {
    /// So many iterations, however long they take.
    pub(crate) fn of(iterations: u32) -> Budget {
        Budget { iterations, deadline: Instant::now() + Duration::from_secs(3600) }
    }

    /// Whether another iteration may follow `done` of them. The first always may.
    pub(crate) fn allows(&self, done: u32) -> bool {
        const BETWEEN_CLOCK_READINGS: u32 = 16;
        done < self.iterations.max(1)
            && (done % BETWEEN_CLOCK_READINGS != 1 || Instant::now() < self.deadline)
    }
}

pub(crate) struct Node<M> {
    pub(crate) choice: M,
    mover: Seat,
    visits: u32,
    /// The sum of the mover's rewards.
    reward: f32,
    children: Range<usize>,
}

impl<M> Node<M> {
    /// The mover's mean reward, from 0 to 1.
    pub(crate) fn value(&self) -> f32 {
        self.reward / self.visits.max(1) as f32
    }
}

/// Searches from a position with a seat to move, and returns its moves, best first.
pub(crate) fn search<G: Game>(root: &G, budget: Budget, rng: &mut Random) -> Vec<Node<G::Move>> {
    let mut tree = Tree { nodes: Vec::new(), moves: Vec::new(), path: Vec::new(), rng };
    let choices = tree.expand(root);
    let mut done = 0;
    while !choices.is_empty() && budget.allows(done) {
        tree.iterate(root.clone(), choices.clone(), done);
        done += 1;
    }
    tree.nodes.truncate(choices.end);
    tree.nodes.sort_by(|a, b| b.visits.cmp(&a.visits).then(b.value().total_cmp(&a.value())));
    tree.nodes
}

struct Tree<'a, G: Game> {
    nodes: Vec<Node<G::Move>>,
    moves: Vec<G::Move>,
    path: Vec<usize>,
    rng: &'a mut Random,
}

impl<G: Game> Tree<'_, G> {
    fn iterate(&mut self, mut game: G, mut choices: Range<usize>, mut visits: u32) {
        self.path.clear();
        while let Some(index) = self.select(choices, visits) {
            self.path.push(index);
            game.apply(self.nodes[index].choice);
            visits = self.nodes[index].visits;
            if visits == 1 && self.nodes.len() < MOST_NODES {
                self.nodes[index].children = self.expand(&game);
            }
            choices = self.nodes[index].children.clone();
        }
        self.play_out(&mut game);
        for &index in &self.path {
            let node = &mut self.nodes[index];
            node.visits += 1;
            node.reward += reward(&game, node.mover);
        }
    }

    fn select(&self, choices: Range<usize>, parent_visits: u32) -> Option<usize> {
        let spread = EXPLORATION * (parent_visits.max(1) as f32).ln().sqrt();
        let urgency = |node: &Node<G::Move>| match node.visits {
            0 => f32::INFINITY,
            visits => node.value() + spread / (visits as f32).sqrt(),
        };
        let scored = choices.map(|index| (index, urgency(&self.nodes[index])));
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    fn expand(&mut self, game: &G) -> Range<usize> {
        let start = self.nodes.len();
        if let Turn::Seat(mover) = game.turn() {
            self.moves.clear();
            game.moves(&mut self.moves);
            self.moves.shuffle(self.rng);
            let node = |&choice| Node { choice, mover, visits: 0, reward: 0.0, children: 0..0 };
            self.nodes.extend(self.moves.iter().map(node));
        }
        start..self.nodes.len()
    }

    fn play_out(&mut self, game: &mut G) {
        while let Some(next) = game.draw(self.rng).or_else(|| {
            self.moves.clear();
            game.moves(&mut self.moves);
            self.moves.choose(self.rng).copied()
        }) {
            game.apply(next);
        }
    }
}

/// What a finished game is worth to `seat`, from 0 to 1: the share of opponents beaten, a tie
/// counting half.
fn reward<G: Game>(game: &G, seat: Seat) -> f32 {
    if game.seats() == 1 {
        let score = game.score(seat).unwrap_or(0) as f32;
        return score / (score + PAR_SCORE);
    }
    let own = game.rank(seat);
    let opponents = (0..game.seats()).map(Seat).filter(|&other| other != seat);
    let halves: i32 = opponents.map(|other| game.rank(other).cmp(&own) as i32 + 1).sum();
    halves as f32 / f32::from(2 * (game.seats() - 1))
}
