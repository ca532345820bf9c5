//! Times a whole `parlor match`, start and summary included, the same in the sandbox, and then as many
//! bare round trips. Rounds alternate the three, so that all meet the same machine.

use std::error::Error;
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 7;
const TARGET: f64 = 2.0;
const SANDBOXED_TARGET: f64 = 10.0;
/// The shortest line that the bot answers.
const PING: &[u8] = b"\"legal\":[\"0,0;0,0\"\n";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let [_, parlor, bot, games] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: measure PARLOR BOT GAMES".into());
    };
    let mut plain = Vec::new();
    let mut sandboxed = Vec::new();
    let mut bare = Vec::new();
    let mut moves = 0;
    for _ in 0..ROUNDS {
        for (times, isolation) in [(&mut plain, "--no-sandbox"), (&mut sandboxed, "--sandbox")] {
            let began = Instant::now();
            moves = play(parlor, bot, games, isolation)?;
            times.push(micros_each(began, moves));
        }
        let began = Instant::now();
        ping(bot, moves)?;
        bare.push(micros_each(began, moves));
    }
    println!("{games} games of uttt, {moves} moves, one game at a time; median of {ROUNDS} rounds");
    let bare = report("bare pipe round trip", bare);
    judge(report("parlor match, a move", plain) / bare, TARGET);
    judge(report("the same in the sandbox", sandboxed) / bare, SANDBOXED_TARGET);
    Ok(())
}

fn judge(ratio: f64, target: f64) {
    let verdict = if ratio <= target { "met" } else { "missed" };
    println!("  ratio {ratio:.2}; the target of {target} is {verdict}");
}

/// The number of moves that the bots made.
fn play(parlor: &str, bot: &str, games: &str, isolation: &str) -> Result<u64> {
    let player = format!("'{bot}'");
    let output = Command::new(parlor)
        .args(["match", "uttt", &player, &player, "--games", games, "--json", isolation])
        .args(["--concurrency", "1", "--seed", "1", "--move-time", "1s"])
        .output()?;
    let json = String::from_utf8(output.stdout)?;
    if !output.status.success() || !json.contains(r#""forfeits":[]"#) {
        return Err(format!("the match failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    let counts = json.split(r#""moves":"#).skip(1).filter_map(|rest| rest.split(',').next());
    Ok(counts.map(str::parse::<u64>).sum::<std::result::Result<_, _>>()?)
}

/// One blocking write and one blocking read each, to two of the same bots in turn.
fn ping(bot: &str, trips: u64) -> Result<()> {
    let start = || Command::new(bot).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut bots = [start()?, start()?];
    for trip in 0..trips {
        let bot = &mut bots[trip as usize % 2];
        bot.stdin.as_mut().ok_or("no pipe")?.write_all(PING)?;
        bot.stdout.as_mut().ok_or("no pipe")?.read_exact(&mut [0; 8])?;
    }
    Ok(bots.iter_mut().try_for_each(|bot| bot.wait().map(drop))?)
}

fn micros_each(began: Instant, count: u64) -> f64 {
    began.elapsed().as_secs_f64() * 1e6 / count as f64
}

fn report(label: &str, mut micros: Vec<f64>) -> f64 {
    micros.sort_by(f64::total_cmp);
    let (least, median, most) = (micros[0], micros[ROUNDS / 2], micros[ROUNDS - 1]);
    println!("{label}: {median:.2} µs ({least:.2} to {most:.2}), {:.0} a second", 1e6 / median);
    median
}
