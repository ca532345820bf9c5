//! How a game or a match ended, in a sentence.

use parlor_api::Game;
use parlor_rules::{GameResult, Position};

/// `names` are in seat order.
pub(super) fn of_game(position: &Position, result: &GameResult, names: &[String]) -> String {
    crate::result::sentence(result, names, &position.scores().unwrap_or_default())
}

pub(super) fn names(game: &Game) -> Vec<String> {
    game.players.iter().map(|player| parlor_bots::printable(&player.name)).collect()
}

pub(super) fn of_match(game: &Game) -> String {
    let tally: Vec<String> = names(game)
        .iter()
        .zip(&game.progress.wins)
        .map(|(name, wins)| format!("{name} {wins}"))
        .collect();
    format!("The match is over: {}, {} drawn.", tally.join(", "), game.progress.draws)
}

pub(super) fn position(game: &Game) -> Result<Position, parlor_rules::RulesError> {
    Position::from_moves(game.position.ruleset, game.players.len() as u8, &game.position.moves)
}
