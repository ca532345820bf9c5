//! Random moves that keep deterministic players from repeating one game.

use parlor_rules::{Position, RulesError, Ruleset};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

/// A position for two after up to `plies` random moves, none of which ends the game. The same seed
/// gives the same one on every machine.
pub fn random_opening(ruleset: Ruleset, plies: u8, seed: u64) -> Result<Position, RulesError> {
    open_at_random(Position::new(ruleset, 2)?, plies, seed)
}

/// As [`random_opening`], from the start of any game.
pub fn open_at_random(
    mut position: Position,
    plies: u8,
    seed: u64,
) -> Result<Position, RulesError> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    for _ in 0..plies {
        let Some(text) = quiet_move(&position, &mut rng) else { break };
        position.play(&text)?;
    }
    Ok(position)
}

/// A random move that does not end the game, if there is one.
pub fn quiet_move(position: &Position, rng: &mut impl Rng) -> Option<String> {
    let mut moves = position.legal();
    moves.shuffle(rng);
    moves.into_iter().find(|text| {
        let mut next = position.clone();
        next.play(text).is_ok() && next.result().is_none()
    })
}
