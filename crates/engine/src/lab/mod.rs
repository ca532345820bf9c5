//! Training, tuning and measuring the UTTT engine. Only the `lab` example uses this, and none of it
//! is a stable interface.

mod bot;
mod duel;
mod games;
mod gradient;
mod learn;
mod self_play;
mod speed;
#[cfg(test)]
mod tests;
mod tune;

use std::path::{Path, PathBuf};
use std::{fs, io};

use rand::SeedableRng;

use crate::budget::Random;
use crate::uttt::net::{Net, ROWS, WIDTH};
use crate::uttt::search::tuning::Tuning;
use learn::Learner;
pub use speed::speeds;

/// A net and the search's constants.
pub struct Engine {
    net: Net,
    tuning: Tuning,
}

impl Engine {
    /// The net in a file or else the built-in one, and the built-in constants with `changes` such
    /// as `exploration=1.2,trust=0.4`.
    pub fn new(net: Option<&Path>, changes: &str) -> io::Result<Engine> {
        let file = net.map(read_net).transpose()?;
        let net = Net::from_bytes(file.as_deref().unwrap_or(Net::FILE));
        Ok(Engine { net, tuning: tune::parse(changes).map_err(io::Error::other)? })
    }

    /// Plays games against itself into a file, and returns the number of positions searched.
    pub fn play(&self, to: &Path, games: u32, iterations: u32, seed: u64) -> io::Result<usize> {
        let games = self_play::games(&self.net, &self.tuning, games, iterations, seed);
        games::write(to, &games)?;
        Ok(games.iter().flat_map(|game| &game.steps).filter(|step| step.value.is_some()).count())
    }

    /// Its share of the points in each of so many pairs of games against `other`.
    pub fn duel(&self, other: &Engine, pairs: u64, iterations: u32) -> Vec<f64> {
        duel::pairs([self, other].map(|engine| (&engine.net, engine.tuning)), iterations, 0..pairs)
    }

    /// Speaks Parlor's bot protocol on standard input and output, until the input ends. With
    /// `kept_bytes` it keeps no more of its tree between moves, as a server does.
    pub fn serve(&self, kept_bytes: Option<usize>) -> io::Result<()> {
        bot::serve((&self.net, &self.tuning), kept_bytes)
    }

    /// Looks for better constants, and reports them as it goes. The last report is the result.
    pub fn tune(&self, pairs: u64, iterations: u32, seed: u64, mut report: impl FnMut(&str)) {
        let report = |tuning| report(&tune::describe(tuning));
        tune::tune(&self.net, self.tuning, pairs, iterations, seed, report);
    }
}

/// How to learn from self-play.
pub struct Lesson<'a> {
    /// The net to go on from. Without one, the weights start at random.
    pub from: Option<&'a Path>,
    /// Files of games.
    pub games: &'a [PathBuf],
    /// How many positions to learn from; one may come up again.
    pub positions: usize,
    /// The learning rate at the start.
    pub rate: f32,
    /// Seeds the random choices.
    pub seed: u64,
}

/// Writes the net that results, and returns its mean squared error.
pub fn learn(lesson: &Lesson, to: &Path) -> io::Result<f32> {
    let mut rng = Random::seed_from_u64(lesson.seed);
    let mut learner = match lesson.from {
        Some(path) => Learner::from_file(&read_net(path)?),
        None => Learner::at_random(&mut rng),
    };
    let mut games = Vec::new();
    for path in lesson.games {
        games.extend(games::read(path)?);
    }
    games.retain(|game| game.steps.iter().any(|step| step.value.is_some()));
    if games.is_empty() && lesson.positions > 0 {
        return Err(io::Error::other("there are no games to learn from"));
    }
    let loss = learner.learn(&games, lesson.positions, lesson.rate, &mut rng);
    fs::write(to, learner.to_bytes())?;
    Ok(loss)
}

fn read_net(path: &Path) -> io::Result<Vec<u8>> {
    let file = fs::read(path)?;
    if file.len() != ROWS * WIDTH * size_of::<i16>() {
        return Err(io::Error::other(format!("{} is not a net of this shape", path.display())));
    }
    Ok(file)
}
