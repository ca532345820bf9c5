//! The lines that socialgorithm's players read, whether through a pipe or through `uabc`.

use parlor_rules::{GameResult, Position, Reason, Ruleset, Seat};

use super::Grid;
use crate::Outcome;
use crate::process::Line;

/// The game holds moves of the player's seat that this run of the player did not make.
#[derive(Debug, thiserror::Error)]
#[error("keeps its own board, and its protocol cannot tell it the moves that it missed")]
#[non_exhaustive]
pub struct LostTrack;

/// How much of the current game a player has on its own board. It decides which lines to send.
#[derive(Clone, Debug, Default)]
pub struct Board {
    /// The player's latest move and its ply.
    own: Option<(usize, String)>,
}

impl Board {
    /// The line that begins a game.
    pub fn begin(&mut self) -> &'static str {
        self.own = None;
        "init"
    }

    /// The line that asks for a move.
    pub fn turn_line(&self, position: &Position) -> Result<String, LostTrack> {
        match self.unseen(position) {
            Some([]) => Ok("move".into()),
            Some([last]) => Ok(format!("opponent {last}")),
            _ => Err(LostTrack),
        }
    }

    /// Notes the player's answer, in canonical notation.
    pub fn moved(&mut self, ply: usize, text: &str) {
        self.own = Some((ply, text.to_owned()));
    }

    /// The lines that end a game.
    ///
    /// Players read any third word as a move and play it, so it is there only when it fits their board.
    pub fn end_lines(&self, position: &Position, seat: Seat, result: &GameResult) -> Vec<String> {
        let verdict = match result.winner {
            Some(winner) if winner == seat => return vec!["game win".into()],
            Some(_) => "game lose",
            None => "game tie",
        };
        match (result.reason, self.unseen(position)) {
            (Reason::Rules, Some([last])) => vec![format!("{verdict} {last}")],
            (Reason::Time, _) => vec!["timeout".into(), verdict.into()],
            _ => vec![verdict.into()],
        }
    }

    /// The moves since the player's own, unless the game went another way.
    fn unseen<'a>(&self, position: &'a Position) -> Option<&'a [String]> {
        let Some((ply, own)) = &self.own else { return Some(position.moves()) };
        let (played, rest) = position.moves().get(*ply..)?.split_first()?;
        (played == own).then_some(rest)
    }
}

/// The line that ends a match.
pub fn match_line(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "match win",
        Outcome::Lose => "match lose",
        Outcome::Tie => "match tie",
    }
}

/// Tells a player's moves from its logging, which share standard output.
///
/// Players since 2019 write `send:` before a move; older ones write it bare.
#[derive(Default)]
pub(crate) struct Listener {
    uses_prefix: bool,
    last_bare: Option<String>,
}

impl Listener {
    pub(super) fn read(&mut self, line: Line, ruleset: Ruleset) -> Option<String> {
        let sent = line.text.strip_prefix("send:");
        let text: String = sent.unwrap_or(line.text).split_whitespace().collect();
        let shape = if Grid::of(ruleset) == Some(Grid::Nested) { "0,0;0,0" } else { "0,0" };
        let is_move =
            text.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).eq(shape.chars());
        // `uabc` needs no newline after a move, so some players write none.
        if sent.is_some() && (is_move || line.complete) {
            // A bare move just before the same one with the prefix was logging, already played.
            let is_repeat = !self.uses_prefix && self.last_bare.as_ref() == Some(&text);
            self.uses_prefix = true;
            (!is_repeat).then_some(text)
        } else if is_move && !self.uses_prefix {
            self.last_bare = Some(text.clone());
            Some(text)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn position(moves: &str) -> Position {
        Position::from_moves(Ruleset::TicTacToe, 2, moves.split_whitespace()).unwrap()
    }

    #[test]
    fn a_board_follows_only_its_own_game() {
        let mut board = Board::default();
        assert_eq!(board.turn_line(&position("")).unwrap(), "move");
        assert_eq!(board.turn_line(&position("1,1")).unwrap(), "opponent 1,1");
        assert!(board.turn_line(&position("1,1 0,0")).is_err());
        board.moved(0, "1,1");
        assert_eq!(board.turn_line(&position("1,1 0,0")).unwrap(), "opponent 0,0");
        assert!(board.turn_line(&position("2,2 0,0")).is_err());
    }

    #[test]
    fn only_the_loser_by_the_rules_hears_the_final_move() {
        let end = position("0,0 1,0 0,1 1,1 0,2");
        let lines = |board: &Board, seat, reason| {
            board.end_lines(&end, Seat(seat), &GameResult::from_ranks(vec![1, 2], reason))
        };
        let mut board = Board::default();
        assert_eq!(lines(&board, 1, Reason::Rules), ["game lose"]);
        board.moved(3, "1,1");
        assert_eq!(lines(&board, 1, Reason::Rules), ["game lose 0,2"]);
        assert_eq!(lines(&board, 1, Reason::Time), ["timeout", "game lose"]);
        assert_eq!(lines(&board, 1, Reason::Illegal), ["game lose"]);
        assert_eq!(lines(&board, 0, Reason::Rules), ["game win"]);
    }

    #[test]
    fn moves_are_told_from_logging() {
        let mut listener = Listener::default();
        let mut read = |text, complete| listener.read(Line { text, complete }, Ruleset::Uttt);
        assert_eq!(read("thinking about 0,0;1,1", true), None);
        assert_eq!(read("0,0; 1,1", true).unwrap(), "0,0;1,1");
        assert_eq!(read("send:0,0;1,1", true), None);
        assert_eq!(read("2,2;1,1", true), None);
        assert_eq!(read("send:2,2;1", false), None);
        assert_eq!(read("send: 2,2;1,1", false).unwrap(), "2,2;1,1");
        assert_eq!(read("send:pass", true).unwrap(), "pass");
    }
}
