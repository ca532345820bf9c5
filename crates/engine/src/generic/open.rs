//! Monte Carlo tree search for a game with nothing hidden, with chance nodes and a solver.

use parlor_rules::{Game, Seat, Turn};
use rand::seq::SliceRandom;

use super::Finding;
use super::rewards::{Rewards, Spread, Tally, rewards};
use crate::budget::{Budget, Random};

/// Past this the tree stops growing.
const MOST_BYTES: usize = 64 << 20;
/// A throw with more outcomes is sampled, and never solved.
const MOST_SOLVED_OUTCOMES: usize = 256;

struct Node<G: Game> {
    game: G,
    /// The entry that led here.
    entry: Option<G::Move>,
    children: Vec<usize>,
    /// A seat's moves that have no child yet, once it has been visited again.
    untried: Option<Vec<G::Move>>,
    tally: Tally,
    proof: Option<Proof>,
}

/// What a node is worth when every seat plays its best.
#[derive(Clone, Copy)]
struct Proof {
    rewards: Rewards,
    /// The entries until the end, so that a win is taken soon and a loss put off.
    length: u32,
    /// Whether no luck is averaged in it.
    is_certain: bool,
}

struct Tree<'a, G: Game> {
    nodes: Vec<Node<G>>,
    bytes: usize,
    spread: Spread,
    rng: &'a mut Random,
}

pub(super) fn search<G: Game>(root: &G, budget: Budget, rng: &mut Random) -> Finding {
    let mut tree = Tree { nodes: Vec::new(), bytes: 0, spread: Spread::new(root.seats()), rng };
    tree.add(root.clone(), None);
    let mut done = 0;
    while tree.nodes[0].proof.is_none() && budget.allows_slow(done) {
        tree.iterate();
        done += 1;
    }
    tree.finding()
}

fn moves_of<G: Game>(game: &G) -> Vec<G::Move> {
    let mut moves = Vec::new();
    game.moves(&mut moves);
    moves
}

impl<G: Game> Tree<'_, G> {
    fn add(&mut self, game: G, entry: Option<G::Move>) -> usize {
        let proof = (game.turn() == Turn::Over).then(|| Proof {
            rewards: rewards(&game),
            length: 0,
            is_certain: true,
        });
        self.bytes += size_of::<Node<G>>() + 2 * game.footprint();
        self.nodes.push(Node {
            game,
            entry,
            children: Vec::new(),
            untried: None,
            tally: Tally::default(),
            proof,
        });
        self.nodes.len() - 1
    }

    fn iterate(&mut self) {
        let mut path = vec![0];
        let mut index = 0;
        while self.nodes[index].proof.is_none()
            && (index == 0 || self.nodes[index].tally.visits > 0)
        {
            let Some(child) = self.descend(index) else { break };
            path.push(child);
            index = child;
        }
        let mut outcome = self.nodes[index].proof.map(|proof| proof.rewards).unwrap_or_else(|| {
            let mut game = self.nodes[index].game.clone();
            game.play_out(self.rng);
            rewards(&game)
        });
        self.spread.note(&outcome);

        let mut may_be_solved = self.nodes[index].proof.is_some();
        let mut below = None;
        for &index in path.iter().rev() {
            // Only unsolved moves are searched, but the mover would take a solved one that is better.
            outcome = below
                .replace(index)
                .and_then(|child| self.solved_rival(index, child))
                .unwrap_or(outcome);
            self.nodes[index].tally.add(&outcome);
            if may_be_solved && self.nodes[index].proof.is_none() {
                self.nodes[index].proof = self.solve(index);
                may_be_solved = self.nodes[index].proof.is_some();
            }
        }
    }

    /// None where the tree is full.
    fn descend(&mut self, index: usize) -> Option<usize> {
        let node = &mut self.nodes[index];
        let Turn::Seat(mover) = node.game.turn() else {
            let entry = node.game.draw(self.rng)?;
            return self.child_for(index, entry).or_else(|| self.expand(index, entry));
        };
        let untried = node.untried.get_or_insert_with(|| {
            let mut moves = moves_of(&node.game);
            moves.shuffle(self.rng);
            moves
        });
        if self.bytes < MOST_BYTES
            && let Some(entry) = untried.pop()
        {
            return self.expand(index, entry);
        }
        let node = &self.nodes[index];
        let urgency =
            |child: usize| self.spread.urgency(&self.nodes[child].tally, mover, node.tally.visits);
        let scored = self.unsolved(index).map(|child| (child, urgency(child)));
        scored.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(child, _)| child)
    }

    fn unsolved(&self, index: usize) -> impl Iterator<Item = usize> {
        self.nodes[index]
            .children
            .iter()
            .copied()
            .filter(|&child| self.nodes[child].proof.is_none())
    }

    /// The rewards of a solved move that its mover prefers to this child.
    fn solved_rival(&self, index: usize, child: usize) -> Option<Rewards> {
        let mover = self.nodes[index].game.turn().seat()?;
        let (_, rival) = self.best_solved(index, mover)?;
        (rival.rewards[mover.index()] > self.value(child)[mover.index()]).then_some(rival.rewards)
    }

    fn child_for(&self, index: usize, entry: G::Move) -> Option<usize> {
        self.nodes[index]
            .children
            .iter()
            .copied()
            .find(|&child| self.nodes[child].entry == Some(entry))
    }

    fn expand(&mut self, index: usize, entry: G::Move) -> Option<usize> {
        if self.bytes >= MOST_BYTES {
            return None;
        }
        let mut game = self.nodes[index].game.clone();
        game.apply(entry);
        let child = self.add(game, Some(entry));
        self.nodes[index].children.push(child);
        Some(child)
    }

    fn solve(&self, index: usize) -> Option<Proof> {
        let node = &self.nodes[index];
        let Turn::Seat(mover) = node.game.turn() else { return self.solve_chance(index) };
        let (_, best) = self.best_solved(index, mover)?;
        let proofs = || node.children.iter().map(|&child| self.nodes[child].proof);
        let is_a_win = node.game.seats() > 1 && best.rewards[mover.index()] >= 1.0;
        let is_exhausted = node.untried.as_ref().is_some_and(Vec::is_empty)
            && proofs().all(|proof| proof.is_some());
        (is_a_win || is_exhausted).then_some(Proof { length: best.length + 1, ..best })
    }

    fn solve_chance(&self, index: usize) -> Option<Proof> {
        let game = &self.nodes[index].game;
        if game.count_moves() > MOST_SOLVED_OUTCOMES {
            return None;
        }
        let proof_of = |entry| self.nodes[self.child_for(index, entry)?].proof;
        let proofs: Vec<Proof> = moves_of(game).into_iter().map(proof_of).collect::<Option<_>>()?;
        let mut mean = Tally::default();
        proofs.iter().for_each(|proof| mean.add(&proof.rewards));
        Some(Proof {
            rewards: mean.mean(),
            length: 1 + proofs.iter().map(|proof| proof.length).max()?,
            is_certain: proofs
                .iter()
                .all(|proof| proof.is_certain && proof.rewards == proofs[0].rewards),
        })
    }

    fn best_solved(&self, index: usize, mover: Seat) -> Option<(usize, Proof)> {
        let worth = |proof: &Proof| {
            let reward = proof.rewards[mover.index()];
            (reward, if reward > 0.5 { -f64::from(proof.length) } else { proof.length.into() })
        };
        let solved = self.nodes[index]
            .children
            .iter()
            .filter_map(|&child| Some((child, self.nodes[child].proof?)));
        solved.reduce(|best, other| if worth(&other.1) > worth(&best.1) { other } else { best })
    }

    fn value(&self, index: usize) -> Rewards {
        let node = &self.nodes[index];
        node.proof.map_or_else(|| node.tally.mean(), |proof| proof.rewards)
    }

    /// The most visited of the moves that are not solved, unless a solved one is as good.
    fn best_child(&self, mover: Seat) -> Option<usize> {
        let own = |child: usize| self.value(child)[mover.index()];
        let standing = |child: usize| (self.nodes[child].tally.visits, own(child));
        let root = &self.nodes[0];
        let open = self.unsolved(0);
        let open =
            open.reduce(|best, other| if standing(other) > standing(best) { other } else { best });
        match (self.best_solved(0, mover).map(|(child, _)| child), open) {
            (Some(solved), Some(open)) if root.proof.is_none() && own(solved) <= own(open) => {
                Some(open)
            }
            (solved, open) => solved.or(open),
        }
    }

    fn finding(self) -> Finding {
        let root = &self.nodes[0];
        let best = root.game.turn().seat().and_then(|mover| self.best_child(mover));
        Finding {
            best: best.and_then(|child| self.nodes[child].entry).map(|entry| entry.to_string()),
            rewards: self.value(best.unwrap_or(0)),
            // Among three, what one of two equal moves gives the others is anyone's guess.
            is_certain: root.proof.is_some_and(|proof| {
                proof.is_certain && (root.game.seats() == 2 || proof.length <= 1)
            }),
        }
    }
}
