//! One game, as its events have left it.

use std::sync::Arc;

use parlor_api::{Autoplay, Forfeit, GameId, Kind, Player, PlayerId};
use parlor_contest::{MoveClock, Referee, Refusal, Series};
use parlor_rules::{Position, Reason, RulesError, Seat};

use super::{Event, Terms};
use crate::ids;
use crate::time::SECOND;

/// How long clocks wait for players after a restart or the loss of a node.
pub(crate) const WAIT_AFTER_AN_OUTAGE: i64 = 15 * SECOND;

pub(crate) struct Play {
    pub(crate) id: GameId,
    pub(crate) terms: Arc<Terms>,
    /// The match's tally before this game.
    pub(crate) series: Series,
    pub(crate) referee: Referee,
    /// In seat order.
    pub(crate) seats: Vec<Sitter>,
    /// The number of events so far.
    pub(crate) version: u32,
    pub(crate) started_at: i64,
    pub(crate) turn_began_at: i64,
    held_until: i64,
    pub(super) times_ms: Vec<u64>,
    pub(super) forfeits: Vec<Forfeit>,
    pub(super) is_called_off: bool,
    pub(crate) next: Option<GameId>,
}

#[derive(Default)]
pub(crate) struct Sitter {
    pub(crate) side: usize,
    pub(crate) autoplay: Autoplay,
    pub(crate) holds: u8,
    pub(crate) has_withdrawn: bool,
    pub(crate) moved_at: Option<i64>,
}

impl Play {
    /// The next game of a match, with its first dice thrown.
    pub(crate) fn begin(terms: Arc<Terms>, series: Series, now: i64) -> Result<Play, RulesError> {
        let mut position = Position::from_moves(
            terms.ruleset,
            terms.players.len() as u8,
            &terms.settings.opening,
        )?;
        while position.play_chance(&mut rand::rng()) {}
        Ok(Play::new(ids::id(), terms, series, position, now))
    }

    pub(crate) fn new(
        id: GameId,
        terms: Arc<Terms>,
        series: Series,
        opening: Position,
        started_at: i64,
    ) -> Play {
        let mut play = Play {
            id,
            terms,
            seats: series
                .seating()
                .into_iter()
                .map(|side| Sitter { side, ..Sitter::default() })
                .collect(),
            series,
            times_ms: vec![0; opening.ply()],
            referee: Referee::new(opening),
            version: 0,
            started_at,
            turn_began_at: started_at,
            held_until: 0,
            forfeits: Vec::new(),
            is_called_off: false,
            next: None,
        };
        for seat in play.all_seats() {
            if play.series.has_withdrawn(play.seats[seat.index()].side) {
                play.withdraw(seat);
            }
        }
        play
    }

    pub(crate) fn position(&self) -> &Position {
        self.referee.position()
    }

    /// Its place in its match, from 1.
    pub(crate) fn number(&self) -> u32 {
        self.series.played() + 1
    }

    pub(crate) fn is_over(&self) -> bool {
        self.referee.result().is_some()
    }

    pub(crate) fn all_seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.seats.len() as u8).map(Seat)
    }

    pub(crate) fn player(&self, seat: Seat) -> &Player {
        &self.terms.players[self.seats[seat.index()].side]
    }

    /// At a shared screen, where one player has both seats, the one that is to move.
    pub(crate) fn seat_of(&self, player: &PlayerId) -> Option<Seat> {
        self.referee
            .mover()
            .into_iter()
            .chain(self.all_seats())
            .find(|&seat| self.player(seat).id == *player)
    }

    /// Whether the house makes this seat's moves.
    pub(crate) fn is_played_by_house(&self, seat: Seat) -> bool {
        self.player(seat).house.is_some()
            || self.seats[seat.index()].autoplay != Autoplay::Off
            || self.referee.has_left(seat)
    }

    /// The mover's clock, given when service was last interrupted.
    pub(crate) fn clock(&self, outage: i64) -> Option<MoveClock> {
        let seat = self.referee.mover().filter(|&seat| !self.is_played_by_house(seat))?;
        let (settings, moved_at) = (&self.terms.settings, self.seats[seat.index()].moved_at);
        let move_time_ms = match self.player(seat).kind {
            Kind::Human => settings.move_time_ms?,
            Kind::Bot => settings.bot_move_time_ms,
        };
        let clock = MoveClock::new(move_time_ms, settings.grace_ms, self.turn_began_at);
        let clock = if moved_at.is_none() { clock.for_first_move() } else { clock }
            .held_until(self.held_until);
        let is_back = moved_at.unwrap_or(self.started_at) >= outage;
        Some(if is_back { clock } else { clock.held_until(outage + WAIT_AFTER_AN_OUTAGE) })
    }

    /// The entries that a move adds: itself, and fresh dice if it throws any.
    pub(crate) fn entries_for(&self, text: &str) -> Result<Vec<String>, RulesError> {
        let position = self.position();
        if let Some(canonical) =
            position.canonical(text).filter(|_| !position.ruleset().has_chance())
        {
            return Ok(vec![canonical]);
        }
        let mut next = position.clone();
        next.play(text)?;
        while next.play_chance(&mut rand::rng()) {}
        Ok(next.moves()[position.ply()..].to_vec())
    }

    /// An illegal move changes nothing.
    pub(crate) fn apply(&mut self, event: &Event, at: i64) -> Result<(), Refusal> {
        let mover = self.referee.mover().ok_or(Refusal::Over)?;
        match event {
            Event::Move(entries) => self.enter(mover, entries, false, at)?,
            Event::Automatic(entries) => self.enter(mover, entries, true, at)?,
            Event::Forfeit { seat, reason, detail } => self.forfeit(*seat, *reason, detail),
            Event::Withdraw(seat) => self.withdraw(*seat),
            Event::Autoplay { seat, mode } => {
                if let Some(sitter) = self.seats.get_mut(seat.index()) {
                    sitter.autoplay = *mode;
                }
            }
            Event::Hold(until) => {
                self.held_until = *until;
                self.seats[mover.index()].holds += 1;
            }
            Event::CallOff => {
                self.is_called_off = true;
                self.referee.call_off();
            }
        }
        self.version += 1;
        Ok(())
    }

    /// The match's tally, with this game once it is over.
    pub(crate) fn tally(&self) -> Series {
        let mut series = self.series.clone();
        if let Some(result) = self.referee.result().filter(|_| !self.is_called_off) {
            series.record(result);
            self.seats
                .iter()
                .filter(|sitter| sitter.has_withdrawn)
                .for_each(|sitter| series.withdraw(sitter.side));
        }
        series
    }

    fn enter(
        &mut self,
        mover: Seat,
        entries: &[String],
        is_automatic: bool,
        at: i64,
    ) -> Result<(), Refusal> {
        let turns = self.position().turns_played();
        for (index, entry) in entries.iter().enumerate() {
            match is_automatic && index == 0 {
                true => self.referee.play_automatic(entry)?,
                false => self.referee.enter(entry)?,
            }
            self.times_ms.push(if index == 0 {
                (at - self.turn_began_at).max(0) as u64
            } else {
                0
            });
        }
        let has_ended_turn = self.position().turns_played() > turns;
        let sitter = &mut self.seats[mover.index()];
        if has_ended_turn && sitter.autoplay == Autoplay::Turn {
            sitter.autoplay = Autoplay::Off;
        }
        (sitter.moved_at, self.turn_began_at, self.held_until) = (Some(at), at, 0);
        Ok(())
    }

    fn withdraw(&mut self, seat: Seat) {
        if let Some(sitter) = self.seats.get_mut(seat.index()) {
            sitter.has_withdrawn = true;
            self.forfeit(seat, Reason::Abandoned, "");
        }
    }

    fn forfeit(&mut self, seat: Seat, reason: Reason, detail: &str) {
        if !self.referee.has_left(seat) {
            self.referee.forfeit(seat, reason);
            self.forfeits.push(Forfeit { seat, reason, detail: detail.to_owned() });
        }
    }
}
