//! The logs that socialgorithm's `uabc` writes, one player's view of each game.

use super::{Reading, is_blank};
use crate::{GameResult, Position, Reason, Record, Ruleset, Seat};

/// What follows a line's `[HH:MM:SS WHO]`.
pub(super) fn message(line: &str) -> Option<&str> {
    let (stamp, message) = line.trim_start_matches(is_blank).strip_prefix('[')?.split_once(']')?;
    (stamp.starts_with(|c: char| c.is_ascii_digit()) && stamp.contains(':')).then(|| message.trim())
}

#[derive(Default)]
struct Game {
    position: Option<Position>,
    own_seat: Option<Seat>,
    /// Whether the log's owner lost, and why, if not by the rules.
    forfeit: Option<(bool, Reason)>,
    is_damaged: bool,
}

pub(super) fn read(text: &str, reading: &mut Reading) {
    let mut game = Game::default();
    for (index, line) in text.lines().enumerate() {
        let Some(message) = message(line).map(str::to_ascii_lowercase) else { continue };
        if message == "init" {
            reading.records.extend(std::mem::take(&mut game).into_record());
        } else if let Err(message) = game.hear(&message) {
            game.is_damaged = true;
            reading.add_damage(index + 1, message);
        }
    }
    reading.records.extend(game.into_record());
}

impl Game {
    fn is_over(&self) -> bool {
        self.is_damaged
            || self.forfeit.is_some()
            || self.position.as_ref().is_some_and(|it| it.result().is_some())
    }

    fn hear(&mut self, message: &str) -> Result<(), String> {
        if self.is_over() {
            return Ok(());
        }
        let (word, rest) = message.split_once(' ').unwrap_or((message, ""));
        match (word, rest.trim().split_once(' ').unwrap_or((rest.trim(), ""))) {
            ("opponent", _) => self.play(rest, false)?,
            ("timeout", _) => self.forfeit = Some((true, Reason::Time)),
            ("game", (_, last)) if last.contains(',') => self.play(last, false)?,
            ("game", ("win", _)) => self.forfeit = Some((false, Reason::Time)),
            ("game", ("lose", _)) => self.forfeit = Some((true, Reason::Illegal)),
            // The original server called it a tie when a player's move was illegal.
            ("game", ("tie", _)) => self.forfeit = Some((false, Reason::Illegal)),
            _ if message.starts_with(|c: char| c.is_ascii_digit()) && message.contains(',') => {
                self.play(message, true)?
            }
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, text: &str, is_own: bool) -> Result<(), String> {
        let ruleset = if text.contains(';') { Ruleset::Uttt } else { Ruleset::TicTacToe };
        let position = match &mut self.position {
            Some(position) => position,
            empty => empty.insert(Position::new(ruleset, 2).map_err(|error| error.to_string())?),
        };
        let own_seat = *self.own_seat.get_or_insert(Seat(u8::from(!is_own)));
        let played = match (position.turn().seat() == Some(own_seat)) == is_own {
            true => position.play(text).map_err(|error| error.to_string()),
            false => Err("a move is missing before this one".into()),
        };
        if played.is_err() && is_own {
            self.forfeit = Some((true, Reason::Illegal));
            return Ok(());
        }
        played
    }

    fn into_record(self) -> Option<Record> {
        let position = self.position.filter(|position| position.ply() > 0 && !self.is_damaged)?;
        let own_seat = self.own_seat?;
        let forfeit = self.forfeit.map(|(lost, reason)| {
            let rank = |seat| 1 + u8::from((Seat(seat) == own_seat) == lost);
            GameResult::from_ranks(vec![rank(0), rank(1)], reason)
        });
        let names = [0, 1]
            .map(|seat| if Seat(seat) == own_seat { "player" } else { "opponent" }.to_owned());
        Some(Record::new(&position, names, position.result().or(forfeit)))
    }
}
