//! One player's view of games on a server, or against the built-in player of uabc 2.

use super::line::{Line, Message, Verdict, record, ruleset_of};
use crate::reading::Reading;
use crate::{GameResult, Position, Reason, Ruleset, Seat};

const MISSING_MOVE: &str = "a move is missing before this line";

pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>> + Clone, reading: &mut Reading) {
    let first_move = lines.clone().find_map(|line| match line.message {
        Message::Opponent(text) | Message::OwnMove(text) => Some(text),
        _ => None,
    });
    let mut game = Game::new(first_move.map_or(Ruleset::Uttt, ruleset_of));
    for line in lines {
        if game.gives_way_to(line.message) {
            let next = Game::new(game.ruleset);
            std::mem::replace(&mut game, next).file(reading);
        }
        let message = match line.message {
            // Whatever its label, only the owner can have made it.
            Message::OtherMove(text) if game.is_own_turn() => Message::OwnMove(text),
            message => message,
        };
        if matches!(message, Message::Unknown | Message::OtherMove(_)) {
            line.report_as_unknown(reading);
        } else if let Err(cause) = game.hear(message) {
            reading.add_damage(line.number, cause);
            game.stage = Stage::Damaged;
        }
        game.is_closed |= matches!(line.message, Message::GameOver(..));
    }
    game.file(reading);
}

struct Game {
    /// That of its first move, or until then of the log's other games.
    ruleset: Ruleset,
    position: Option<Position>,
    own_seat: Option<Seat>,
    stage: Stage,
    /// Whether the server has given its verdict.
    is_closed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    InPlay,
    /// The owner's move was illegal, unless the game goes on and shows the line to be wrong.
    OwnIllegalMove,
    PlayedOut,
    Lost(Reason),
    Won(Reason),
    Damaged,
}

impl Game {
    fn new(ruleset: Ruleset) -> Game {
        Game { ruleset, position: None, own_seat: None, stage: Stage::InPlay, is_closed: false }
    }

    /// Whether the message belongs to a new game, whose `init` may have been lost.
    fn gives_way_to(&self, message: Message) -> bool {
        match message {
            Message::Init => true,
            Message::Open => self.own_seat.is_some() || self.stage != Stage::InPlay,
            Message::Opponent(_) => self.is_closed || self.stage == Stage::PlayedOut,
            _ => false,
        }
    }

    fn hear(&mut self, message: Message) -> Result<(), String> {
        match (self.stage, message) {
            (Stage::InPlay, Message::Open) => self.own_seat = Some(Seat(0)),
            (Stage::InPlay, Message::Opponent(text)) => self.play_opponents(text)?,
            (Stage::InPlay, Message::OwnMove(text)) => self.play_own(text)?,
            (Stage::InPlay | Stage::OwnIllegalMove, Message::Timeout) => {
                self.own_seat.get_or_insert(Seat(0));
                self.stage = Stage::Lost(Reason::Time);
            }
            (Stage::InPlay, Message::GameOver(_, Some(last))) => {
                self.play_opponents(last)?;
                if self.stage != Stage::PlayedOut {
                    return Err("by the rules, this move does not end the game".into());
                }
            }
            (Stage::InPlay, Message::GameOver(verdict, None)) => self.cut_short(verdict)?,
            (
                Stage::OwnIllegalMove,
                Message::Opponent(_)
                | Message::GameOver(Verdict::Win, _)
                | Message::GameOver(_, Some(_)),
            ) => {
                return Err("the game goes on after a move that the rules forbid".into());
            }
            // Such as an answer that came too late.
            _ => {}
        }
        Ok(())
    }

    /// A verdict on a game that the rules have not ended. Only the player to move can have forfeited.
    fn cut_short(&mut self, verdict: Verdict) -> Result<(), String> {
        self.own_seat.get_or_insert(Seat(u8::from(verdict != Verdict::Lose)));
        self.stage = match (verdict, self.is_own_turn()) {
            (Verdict::Win, false) => Stage::Won(Reason::Time),
            // The original server called it a tie when a move was illegal.
            (Verdict::Tie, false) => Stage::Won(Reason::Illegal),
            (Verdict::Lose | Verdict::Tie, true) => Stage::Lost(Reason::Illegal),
            (Verdict::Win, true) | (Verdict::Lose, false) => {
                return Err("the moves do not lead to this result".into());
            }
        };
        Ok(())
    }

    fn is_own_turn(&self) -> bool {
        let mover = self.position.as_ref().map_or(Some(Seat(0)), |position| position.turn().seat());
        mover == self.own_seat
    }

    fn play_opponents(&mut self, text: &str) -> Result<(), String> {
        self.own_seat.get_or_insert(Seat(1));
        if self.is_own_turn() {
            return Err(MISSING_MOVE.into());
        }
        self.play(text)
    }

    fn play_own(&mut self, text: &str) -> Result<(), String> {
        match self.own_seat {
            // Nothing has asked for it, so it is a late answer from the game before.
            None => {}
            Some(_) if !self.is_own_turn() => return Err(MISSING_MOVE.into()),
            Some(_) => self.play(text).unwrap_or_else(|_| self.stage = Stage::OwnIllegalMove),
        }
        Ok(())
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        let position = match &mut self.position {
            Some(position) => position,
            empty => empty.insert(Position::new(ruleset_of(text), 2).map_err(|it| it.to_string())?),
        };
        position.play(text).map_err(|error| error.to_string())?;
        self.ruleset = position.ruleset();
        if position.result().is_some() {
            self.stage = Stage::PlayedOut;
        }
        Ok(())
    }

    /// Adds its record, unless it is damaged or has neither a move nor a result.
    fn file(self, reading: &mut Reading) {
        let position = self.position.filter(|position| position.ply() > 0);
        let position = position.or_else(|| Position::new(self.ruleset, 2).ok());
        let (Some(position), Some(own_seat)) = (position, self.own_seat) else { return };
        let forfeit_by = |loser: Seat, reason| {
            let ranks = [Seat(0), Seat(1)].map(|seat| 1 + u8::from(seat == loser));
            Some(GameResult::from_ranks(ranks.into(), reason))
        };
        let result = match self.stage {
            Stage::Damaged => return,
            Stage::InPlay if position.ply() == 0 => return,
            Stage::InPlay | Stage::PlayedOut => position.result(),
            Stage::OwnIllegalMove => forfeit_by(own_seat, Reason::Illegal),
            Stage::Lost(reason) => forfeit_by(own_seat, reason),
            Stage::Won(reason) => forfeit_by(own_seat.other(), reason),
        };
        reading.records.push(record(&position, own_seat, result));
    }
}
