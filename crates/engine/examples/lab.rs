//! Trains and measures the UTTT engine; see docs/engine.md.

use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;
use parlor_engine::lab;

#[derive(Parser)]
enum Command {
    /// Trains a value net by self-play
    Train {
        /// Where to write the net
        to: PathBuf,
        /// Train for uttt-count, not uttt
        #[arg(long)]
        count: bool,
        /// A net to go on from
        #[arg(long)]
        from: Option<PathBuf>,
        #[arg(long)]
        generations: u32,
        /// Games in each generation
        #[arg(long)]
        games: u32,
        /// Search iterations for each move
        #[arg(long)]
        iterations: u32,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Plays two nets or tunings against each other at a fixed number of iterations
    Duel {
        #[arg(num_args = 2, required = true)]
        nets: Vec<PathBuf>,
        #[arg(long)]
        count: bool,
        #[arg(long, num_args = 2, required = true)]
        exploration: Vec<f32>,
        #[arg(long, num_args = 2, required = true)]
        trust: Vec<f32>,
        #[arg(long, default_value_t = 500)]
        pairs: u32,
        #[arg(long, default_value_t = 2000)]
        iterations: u32,
    },
    /// Prints playouts and search iterations a second
    Speed,
}

fn main() -> std::io::Result<()> {
    match Command::parse() {
        Command::Train { to, count, from, generations, games, iterations, seed } => {
            let (from, to) = (from.as_deref(), &to);
            lab::train(&lab::Plan {
                counts_boards: count,
                from,
                to,
                generations,
                games,
                iterations,
                seed,
            })?;
        }
        Command::Duel { nets, count, exploration, trust, pairs, iterations } => {
            let entrants =
                [0, 1].map(|side| (nets[side].as_path(), exploration[side], trust[side]));
            println!("{:.1}%", 100.0 * lab::duel(count, entrants, pairs, iterations)?);
        }
        Command::Speed => {
            for (name, rate) in lab::speeds(Duration::from_secs(3)) {
                println!("{name}\t{rate:.0}");
            }
        }
    }
    Ok(())
}
