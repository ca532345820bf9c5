//! The practice logs of uabc 3: both programs' moves, with nothing to mark where a game begins.

use super::line::{Line, Message, record, ruleset_of};
use crate::reading::Reading;
use crate::{Position, Seat};

/// Why the moves from some line on are no whole game.
enum Shortfall {
    /// They are legal, and stop before the end.
    Unfinished(Box<Position>),
    Damaged {
        line: usize,
        cause: String,
    },
}

/// Reads a game from each line that is not part of one. A try reads one game's moves at most.
pub(super) fn read<'a>(mut lines: impl Iterator<Item = Line<'a>> + Clone, reading: &mut Reading) {
    // Within a damaged game, only moves that the rules end can be trusted to be a game of their own.
    let mut is_lost = false;
    while let Some(first) = lines.next() {
        let (text, own_seat) = match first.message {
            Message::OwnMove(text) => (text, Seat(0)),
            Message::OtherMove(text) => (text, Seat(1)),
            Message::Init => {
                is_lost = false;
                continue;
            }
            Message::Open | Message::Aside => continue,
            _ if is_lost => continue,
            _ => {
                first.report_as_unknown(reading);
                continue;
            }
        };
        let mut rest = lines.clone();
        let position = match play_out(first.number, text, own_seat, &mut rest) {
            Ok(position) => position,
            Err(_) if is_lost => continue,
            Err(Shortfall::Unfinished(position)) => *position,
            Err(Shortfall::Damaged { line, cause }) => {
                reading.add_damage(line, cause);
                is_lost = true;
                continue;
            }
        };
        reading.records.push(record(&position, own_seat, position.result()));
        is_lost = false;
        skip_moves(&mut lines, position.ply() - 1, reading);
    }
}

/// Plays `opener` and the moves after it, up to the end of the game.
fn play_out<'a>(
    first_line: usize,
    opener: &str,
    own_seat: Seat,
    lines: &mut impl Iterator<Item = Line<'a>>,
) -> Result<Position, Shortfall> {
    let damaged =
        |line, cause: &dyn ToString| Shortfall::Damaged { line, cause: cause.to_string() };
    let opened = Position::from_moves(ruleset_of(opener), 2, [opener]);
    let mut position = opened.map_err(|error| damaged(first_line, &error))?;
    while let Some(mover) = position.turn().seat() {
        let Some(line) = lines.next().filter(|line| line.message != Message::Init) else {
            return Err(Shortfall::Unfinished(Box::new(position)));
        };
        let (text, seat) = match line.message {
            Message::OwnMove(text) => (text, own_seat),
            Message::OtherMove(text) => (text, own_seat.other()),
            _ => continue,
        };
        if seat != mover {
            return Err(damaged(line.number, &"a move is missing before this one"));
        }
        position.play(text).map_err(|error| damaged(line.number, &error))?;
    }
    Ok(position)
}

fn skip_moves<'a>(
    lines: &mut impl Iterator<Item = Line<'a>>,
    mut moves: usize,
    reading: &mut Reading,
) {
    while moves > 0
        && let Some(line) = lines.next()
    {
        match line.message {
            Message::OwnMove(_) | Message::OtherMove(_) => moves -= 1,
            Message::Open | Message::Aside => {}
            _ => line.report_as_unknown(reading),
        }
    }
}
