//! How a game or a match ended, in a sentence.

use parlor_api::Game;
use parlor_rules::{GameResult, Position, Reason};

/// `names` are in seat order.
pub(super) fn of_game(position: &Position, result: &GameResult, names: &[String]) -> String {
    let name = |seat: usize| names.get(seat).map_or("", String::as_str);
    let how = match result.reason {
        Reason::Time => " on time",
        Reason::Illegal => " after an illegal move",
        Reason::Crash => " after a crash",
        Reason::Resign => " by resignation",
        Reason::Abandoned => " by abandonment",
        _ => "",
    };
    let scores: Vec<String> =
        position.scores().into_iter().flatten().map(|score| score.to_string()).collect();
    let scores =
        if scores.is_empty() { String::new() } else { format!(" ({})", scores.join(" to ")) };
    match result.winner {
        _ if names.len() == 1 && result.reason == Reason::Rules => {
            format!("Final score{}.", scores.replace(['(', ')'], ""))
        }
        Some(seat) => format!("{} won{how}{scores}.", name(seat.index())),
        None if result.reason == Reason::Rules => format!("A draw{scores}."),
        None => format!("The game ended{how}, with no winner."),
    }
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
