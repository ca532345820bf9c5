//! Who plays next on a ladder, whose field changes and which has no rounds.

use rand::{Rng, RngExt};

/// An opponent is sought this many Elo to either side. Neighbours alone
/// would say little of how the top compares with the bottom.
const REACH: f64 = 100.0;
/// Any opponent within this many Elo of the one that is sought is about as good.
const NEAR: f64 = 60.0;
/// Those within this many Elo are an entry's rivals for its place.
const RIVALRY: f64 = 200.0;
/// One with no rival still gets this share of the games of one with the most.
const LEAST_CROWDING: f64 = 0.2;
/// One whose games take this many times the usual never has two matches at once.
const SLOW: f64 = 2.0;

/// One player of a ladder, as things stand.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Contender {
    /// On the Elo scale.
    pub rating: f64,
    /// Half the width of its interval.
    pub margin: f64,
    /// How long its games take, if it has had any.
    pub seconds_a_game: Option<f64>,
    /// It asks for no more games, but others may still meet it.
    pub is_settled: bool,
    /// Its matches that are under way.
    pub in_play: u32,
}

impl Contender {
    /// One that is free and wants games.
    pub fn new(rating: f64, margin: f64) -> Contender {
        Contender { rating, margin, seconds_a_game: None, is_settled: false, in_play: 0 }
    }
}

/// Hands out a ladder's next matches, each as indexes into its contenders.
pub struct Ladder {
    contenders: Vec<Contender>,
    /// The median.
    usual_seconds: f64,
    /// For each contender, its rivals as a share of the most that any has.
    crowding: Vec<f64>,
}

fn crowding(contenders: &[Contender]) -> Vec<f64> {
    let mut ratings: Vec<f64> = contenders.iter().map(|it| it.rating).collect();
    ratings.sort_by(f64::total_cmp);
    let below = |limit: f64| ratings.partition_point(|&rating| rating < limit) as f64;
    let rivals: Vec<f64> = contenders
        .iter()
        .map(|it| below(it.rating + RIVALRY) - below(it.rating - RIVALRY))
        .collect();
    let most = rivals.iter().copied().fold(1.0, f64::max);
    rivals.iter().map(|rivals| (rivals / most).max(LEAST_CROWDING)).collect()
}

impl Ladder {
    /// A ladder of these contenders.
    pub fn new(contenders: Vec<Contender>) -> Ladder {
        let mut seconds: Vec<f64> = contenders.iter().filter_map(|it| it.seconds_a_game).collect();
        seconds.sort_by(f64::total_cmp);
        let median = seconds.get(seconds.len().saturating_sub(1) / 2);
        let usual_seconds = median.map_or(1.0, |median| median.max(0.001));
        Ladder { usual_seconds, crowding: crowding(&contenders), contenders }
    }

    /// Takes the free contender that is most in need of a game.
    ///
    /// A margin shrinks with the root of the games played, so one whose games take four times as long
    /// gets a quarter as many, and the same share of the time.
    pub fn next_in_need(&mut self) -> Option<usize> {
        let need = |&index: &usize| self.doubt(index) / self.slowness(index).sqrt();
        let wants = |&index: &usize| {
            !self.contenders[index].is_settled && self.contenders[index].in_play == 0
        };
        let neediest =
            (0..self.contenders.len()).filter(wants).max_by(|a, b| need(a).total_cmp(&need(b)))?;
        self.contenders[neediest].in_play += 1;
        Some(neediest)
    }

    /// Takes up to `count` opponents for it, near its strength.
    pub fn opponents_of(&mut self, first: usize, count: usize, rng: &mut impl Rng) -> Vec<usize> {
        let sought = self.contenders[first].rating + rng.random_range(-REACH..REACH);
        let mut costs: Vec<(u32, f64, usize)> = Vec::new();
        for (index, other) in self.contenders.iter().enumerate() {
            let is_quick = other.seconds_a_game.is_some() && self.slowness(index) < SLOW;
            if index != first && other.in_play <= u32::from(is_quick) {
                // The game tells more if the opponent is uncertain too.
                let cost = ((other.rating - sought).abs() + NEAR) / self.doubt(index).max(1.0);
                costs.push((other.in_play, cost * self.slowness(index), index));
            }
        }
        costs.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let opponents: Vec<usize> =
            costs.into_iter().take(count).map(|(_, _, index)| index).collect();
        for &index in &opponents {
            self.contenders[index].in_play += 1;
        }
        opponents
    }

    /// How much a game would tell of the order. The same error costs more places in a crowd.
    fn doubt(&self, index: usize) -> f64 {
        self.contenders[index].margin * self.crowding[index].sqrt()
    }

    fn slowness(&self, index: usize) -> f64 {
        self.contenders[index]
            .seconds_a_game
            .map_or(1.0, |seconds| (seconds / self.usual_seconds).max(1.0))
    }
}
