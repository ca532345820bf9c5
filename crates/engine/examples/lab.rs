//! Trains, tunes and measures the UTTT engine; see docs/engine.md.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser};
use parlor_engine::lab::{self, Engine, Lesson};

#[derive(Parser)]
enum Command {
    /// Plays games against itself, to learn from
    Play {
        /// Where to write the games
        to: PathBuf,
        #[command(flatten)]
        engine: EngineArgs,
        #[arg(long)]
        games: u32,
        /// Search iterations for each move
        #[arg(long)]
        iterations: u32,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Trains a net on games
    Learn {
        /// Where to write the net
        to: PathBuf,
        /// Files that `play` wrote
        games: Vec<PathBuf>,
        /// A net to go on from [default: random weights]
        #[arg(long)]
        from: Option<PathBuf>,
        /// How many positions to draw from the games
        #[arg(long)]
        positions: usize,
        /// The learning rate at the start
        #[arg(long, default_value_t = 0.002)]
        rate: f32,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Tunes the search's constants, and prints them as they move
    Tune {
        #[command(flatten)]
        engine: EngineArgs,
        #[arg(long)]
        pairs: u64,
        /// Search iterations for each move
        #[arg(long)]
        iterations: u32,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Plays another net or other constants at a fixed number of iterations
    Duel {
        #[command(flatten)]
        engine: EngineArgs,
        /// The opponent's --net
        #[arg(long)]
        other_net: Option<PathBuf>,
        /// The opponent's --set
        #[arg(long, default_value = "")]
        other_set: String,
        #[arg(long, default_value_t = 500)]
        pairs: u64,
        #[arg(long, default_value_t = 2000)]
        iterations: u32,
    },
    /// Plays as a bot, for `parlor match`
    Bot {
        #[command(flatten)]
        engine: EngineArgs,
        /// The most bytes of its tree to keep between moves [default: all]
        #[arg(long)]
        keep: Option<usize>,
    },
    /// Prints playouts and search iterations a second
    Speed,
}

#[derive(Args)]
struct EngineArgs {
    /// A net's file [default: the built-in net]
    #[arg(long)]
    net: Option<PathBuf>,
    /// Changes to the search's constants, such as exploration=1.2,trust=0.4
    #[arg(long, default_value = "")]
    set: String,
}

impl EngineArgs {
    fn load(&self) -> io::Result<Engine> {
        Engine::new(self.net.as_deref(), &self.set)
    }
}

fn main() -> io::Result<()> {
    match Command::parse() {
        Command::Play { to, engine, games, iterations, seed } => {
            println!("{} positions", engine.load()?.play(&to, games, iterations, seed)?);
        }
        Command::Learn { to, games, from, positions, rate, seed } => {
            let lesson = Lesson { from: from.as_deref(), games: &games, positions, rate, seed };
            println!("mean squared error {:.5}", lab::learn(&lesson, &to)?);
        }
        Command::Tune { engine, pairs, iterations, seed } => {
            engine.load()?.tune(pairs, iterations, seed, |constants| println!("{constants}"));
        }
        Command::Duel { engine, other_net, other_set, pairs, iterations } => {
            let other = Engine::new(other_net.as_deref(), &other_set)?;
            let shares = engine.load()?.duel(&other, pairs, iterations);
            let count = shares.len() as f64;
            let mean = shares.iter().sum::<f64>() / count;
            let variance = shares.iter().map(|share| (share - mean).powi(2)).sum::<f64>() / count;
            println!("{:.1}% ± {:.1}", 100.0 * mean, 196.0 * (variance / count).sqrt());
        }
        Command::Bot { engine, keep } => engine.load()?.serve(keep)?,
        Command::Speed => {
            for (name, rate) in lab::speeds(Duration::from_secs(2)) {
                println!("{name}\t{rate:.0}");
            }
        }
    }
    Ok(())
}
