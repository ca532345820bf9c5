//! The logs that socialgorithm's `uabc` writes.

mod line;
mod practice;
mod served;

use line::Message;
pub(super) use line::split_line;

use super::Reading;

pub(super) fn read(text: &str, reading: &mut Reading) {
    let lines = line::lines(text);
    let has_both_players_moves =
        lines.clone().any(|line| matches!(line.message, Message::OtherMove(_)));
    let is_from_a_server = lines.clone().any(|line| matches!(line.message, Message::Opponent(_)));
    if has_both_players_moves && !is_from_a_server {
        practice::read(lines, reading);
    } else {
        served::read(lines, reading);
    }
}
