//! The engine as a bot, so that `parlor match` can test a net or a tuning that is not built in.

use std::io;
use std::time::{Duration, Instant};

use parlor_rules::games::uttt::Uttt;
use parlor_rules::{Game, Position, Ruleset};
use rand::SeedableRng;
use serde::Deserialize;

use crate::budget::{Budget, Random};
use crate::uttt::net::Net;
use crate::uttt::player;
use crate::uttt::search::tree::Tree;
use crate::uttt::search::tuning::Tuning;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Message {
    Turn {
        ruleset: Ruleset,
        moves: Vec<String>,
        time_ms: u64,
    },
    #[serde(other)]
    Other,
}

pub(super) fn serve(engine: (&Net, &Tuning), kept_bytes: Option<usize>) -> io::Result<()> {
    let (mut tree, mut rng) = (Tree::new(Uttt::new(false)), Random::seed_from_u64(rand::random()));
    for line in io::stdin().lines() {
        let Message::Turn { ruleset, moves, time_ms } = serde_json::from_str(&line?)? else {
            // The next game may have the same opening, and must not find it searched already.
            tree = Tree::new(Uttt::new(false));
            continue;
        };
        let deadline = Instant::now() + Duration::from_millis(time_ms).mul_f32(0.95);
        let position = Position::from_moves(ruleset, 2, &moves).map_err(io::Error::other)?;
        let budget = Budget { iterations: u32::MAX, deadline };
        let no_move = || io::Error::other("that is no open game of uttt");
        let mut game: Uttt = *position.game().ok_or_else(no_move)?;
        let square =
            player::choose(&game, &mut tree, engine, budget, &mut rng).ok_or_else(no_move)?;
        if let Some(bytes) = kept_bytes {
            game.apply(square);
            tree.shrink_to(&game, bytes);
        }
        println!("{square}");
    }
    Ok(())
}
