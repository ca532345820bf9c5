//! How a game, a match or a stay in a lobby ended, in a sentence.

use parlor_api::{Game, MatchProgress, Player, Unseated};
use parlor_client::{Client, UnknownGame};
use parlor_contest::Decision;
use parlor_rules::{GameResult, Position};

use crate::games::scripts;

/// `names` are in seat order.
pub(super) fn of_game(position: &Position, result: &GameResult, names: &[String]) -> String {
    parlor_text::result::sentence(result, names, &position.scores().unwrap_or_default())
}

pub(super) fn of_served_game(game: &Game, position: &Position, result: &GameResult) -> String {
    match &game.position.failure {
        Some(failure) => {
            format!("The script failed, so nobody wins: {}", parlor_text::table::one_line(failure))
        }
        None => of_game(position, result, &names(&game.players)),
    }
}

pub(super) fn names(players: &[Player]) -> Vec<String> {
    players.iter().map(|player| parlor_bots::printable(&player.name)).collect()
}

pub(super) fn heading(progress: &MatchProgress) -> String {
    match progress.number.checked_sub(progress.games) {
        Some(extra @ 1..) => format!("Tie-break game {extra}"),
        _ => format!("Game {} of {}", progress.number, progress.games),
    }
}

pub(super) fn of_match(players: &[Player], progress: &MatchProgress) -> String {
    let tally: Vec<String> = names(players)
        .iter()
        .zip(&progress.wins)
        .map(|(name, wins)| format!("{name} {wins}"))
        .collect();
    let no_shows = match progress.no_shows {
        0 => String::new(),
        games => format!(", {games} forfeited by all"),
    };
    let winner = progress.winner.map(|seat| parlor_text::result::name(&names(players), seat));
    let why = match (progress.decision, winner) {
        (Some(Decision::TieBreak), Some(name)) => format!(" {name} goes through on the tie-break."),
        (Some(Decision::Seed), Some(name)) => format!(" {name} goes through as the better seed."),
        (Some(Decision::Walkover), Some(name)) => format!(" {name} takes it by walkover."),
        (Some(Decision::NoShow), _) => " Nobody scores.".to_owned(),
        (Some(Decision::Stopped), _) => " It was called off, so it has no winner.".to_owned(),
        _ => String::new(),
    };
    format!("The match is over: {}, {} drawn{no_shows}.{why}", tally.join(", "), progress.draws)
}

/// `who` is "you" or "this bot".
pub(super) fn of_unseating(reason: Unseated, who: &str) -> String {
    match reason {
        Unseated::Banned => format!("the host has banned {who} from the lobby"),
        Unseated::Removed => format!("the host has removed {who} from the lobby"),
        _ => format!(
            "the server has unseated {who} for a reason that this version does not know; upgrade Parlor"
        ),
    }
}

pub(super) fn cannot_play(game: &UnknownGame) -> String {
    format!(
        "This version cannot play this game of {:?}; upgrade Parlor. Until then it only tells the result.",
        game.ruleset
    )
}

/// As far as the game's view tells it.
pub(super) async fn position(client: &Client, game: &Game) -> anyhow::Result<Position> {
    let view = &game.position;
    let rules = scripts::fetch(client, view.ruleset, view.script.as_ref()).await?;
    Ok(Position::from_view(rules, game.players.len() as u8, view)?)
}
