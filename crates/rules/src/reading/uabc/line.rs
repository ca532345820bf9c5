//! What each line of a log says.

use crate::reading::{Reading, is_blank};
use crate::{GameResult, Position, Record, Ruleset, Seat};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// From 1.
    pub(super) number: usize,
    pub(super) message: Message<'a>,
    text: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Message<'a> {
    Init,
    /// The log's owner is to open the game.
    Open,
    Opponent(&'a str),
    OwnMove(&'a str),
    /// A move of the second program in a practice log.
    OtherMove(&'a str),
    Timeout,
    /// With the opponent's move, if that ended the game.
    GameOver(Verdict, Option<&'a str>),
    /// Known, and of no consequence for a game.
    Aside,
    Unknown,
}

/// For the log's owner.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Win,
    Lose,
    Tie,
}

/// The WHO and the TEXT of `[HH:MM:SS WHO] TEXT`.
pub(crate) fn split_line(line: &str) -> Option<(&str, &str)> {
    let (stamp, text) = line.trim_start_matches(is_blank).strip_prefix('[')?.split_once(']')?;
    let is_stamp = stamp.starts_with(|c: char| c.is_ascii_digit()) && stamp.contains(':');
    let who = stamp.split_whitespace().last()?;
    is_stamp.then_some((who, text.trim()))
}

/// The lines that are not blank.
pub(super) fn lines(log: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let numbered = (1..).zip(log.lines().map(|text| text.trim_matches(is_blank)));
    numbered.filter(|(_, text)| !text.is_empty()).map(|(number, text)| {
        let message =
            split_line(text).map_or(Message::Unknown, |(who, text)| understand(who, text));
        Line { number, message, text }
    })
}

fn understand<'a>(who: &str, text: &'a str) -> Message<'a> {
    if is_move(text) {
        let is_other = ["B", "server"].iter().any(|other| who.eq_ignore_ascii_case(other));
        return if is_other { Message::OtherMove(text) } else { Message::OwnMove(text) };
    }
    let (word, rest) = first_word(text);
    match (word.as_str(), rest) {
        ("init", "") => Message::Init,
        ("move", "") => Message::Open,
        ("timeout", "") => Message::Timeout,
        ("opponent", _) => Message::Opponent(rest),
        ("game", _) => game_over(rest).unwrap_or(Message::Unknown),
        ("match" | "waiting", _) => Message::Aside,
        _ => Message::Unknown,
    }
}

fn game_over(text: &str) -> Option<Message<'_>> {
    let (word, last) = first_word(text);
    let verdict = match word.as_str() {
        "win" => Verdict::Win,
        "lose" => Verdict::Lose,
        "tie" => Verdict::Tie,
        _ => return None,
    };
    Some(Message::GameOver(verdict, Some(last).filter(|last| !last.is_empty())))
}

fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_ascii_lowercase(), rest.trim())
}

/// Whether it has the shape of a move, legal or not.
fn is_move(text: &str) -> bool {
    text.contains(',') && text.chars().all(|c| c.is_ascii_digit() || ",;- ".contains(c))
}

/// The ruleset in which a move is written.
pub(super) fn ruleset_of(text: &str) -> Ruleset {
    if text.contains(';') { Ruleset::Uttt } else { Ruleset::TicTacToe }
}

/// A log names nobody, so the players are its owner and their opponent.
pub(super) fn record(position: &Position, own_seat: Seat, result: Option<GameResult>) -> Record {
    let name = |seat| if Seat(seat) == own_seat { "player" } else { "opponent" };
    Record::new(position, [name(0).to_owned(), name(1).to_owned()], result)
}

impl Line<'_> {
    pub(super) fn report_as_unknown(&self, reading: &mut Reading) {
        let start: String = self.text.chars().take(60).collect();
        reading.add_damage(self.number, format_args!("{start:?} is not understood"));
    }
}
