//! One game, as its events have left it.

use std::sync::{Arc, OnceLock};

use parlor_api::{Autoplay, Ending, Forfeit, GameId, Leaving, Player, PlayerId, Remark};
use parlor_contest::{Referee, Refusal, Series};
use parlor_rules::{Audience, GameResult, Position, Reason, RulesError, Seat};

use super::config::MatchConfig;
use super::event::Event;
use crate::ids;
use crate::time::{self, Timestamp};

pub(crate) struct GameState {
    pub(crate) id: GameId,
    pub(crate) config: Arc<MatchConfig>,
    /// The match's tally before this game.
    pub(super) series: Series,
    /// It knows all of a hidden game, so other modules get only what `view` makes for an audience.
    pub(super) referee: Referee,
    /// In seat order.
    pub(super) seats: Vec<SeatState>,
    /// The number of events so far.
    pub(crate) version: u32,
    pub(crate) started_at: Timestamp,
    pub(crate) turn_began_at: Timestamp,
    /// The mover's clock does not run before this.
    pub(super) held_until: Timestamp,
    /// The time taken over each entry.
    pub(super) times_ms: Vec<u64>,
    pub(super) forfeits: Vec<Forfeit>,
    pub(super) is_called_off: bool,
    pub(super) remark: Option<Remark>,
    pub(super) ending: Option<(Ending, Seat)>,
    pub(super) draw_offer: Option<Seat>,
    /// The entries that it began with, which nobody chose.
    pub(super) opening_plies: usize,
    /// The chance entry that ends a game in which nobody moves. Only an event can end a game, so it waits to be one.
    pub(super) last_chance: Option<String>,
    /// How its script failed.
    failure: Option<String>,
    /// The version at which a move was last taken back.
    pub(super) undone_at: Option<u32>,
    /// The game that follows, once this one is over.
    pub(crate) next: Option<GameId>,
    /// The part of its view that no move changes.
    pub(super) fixed_json: OnceLock<Box<[u8]>>,
}

#[derive(Default)]
pub(super) struct SeatState {
    pub(super) side: usize,
    pub(super) autoplay: Autoplay,
    /// How often their clock has waited for a lost connection.
    pub(super) holds: u8,
    pub(super) has_withdrawn: bool,
    pub(super) moved_at: Option<Timestamp>,
    /// On a total clock, as their last move left it. None before their first.
    pub(super) left_ms: Option<u64>,
    /// Whether they have offered a draw since their last move.
    pub(super) has_offered_draw: bool,
}

/// Who chose a move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Chooser {
    Mover,
    HouseForMover,
}

impl GameState {
    /// The next game of a match, with its first dice thrown.
    pub(crate) fn begin(
        config: Arc<MatchConfig>,
        series: Series,
        now: Timestamp,
    ) -> Result<GameState, RulesError> {
        let mut position = config.opening(&series)?;
        while position.play_chance(&mut rand::rng()) {}
        Ok(GameState::new(ids::id(), config, series, position, now))
    }

    /// A game before its first event.
    pub(super) fn new(
        id: GameId,
        config: Arc<MatchConfig>,
        series: Series,
        opening: Position,
        started_at: Timestamp,
    ) -> GameState {
        let (opening, last_chance) = short_of_its_end(opening);
        let seat_state = |side| SeatState { side, ..SeatState::default() };
        let mut game = GameState {
            id,
            config,
            seats: series.seating().into_iter().map(seat_state).collect(),
            series,
            times_ms: vec![0; opening.ply()],
            opening_plies: opening.ply(),
            referee: Referee::new(opening),
            version: 0,
            started_at,
            turn_began_at: started_at,
            held_until: Timestamp::EPOCH,
            forfeits: Vec::new(),
            is_called_off: false,
            remark: None,
            ending: None,
            draw_offer: None,
            last_chance,
            failure: None,
            undone_at: None,
            next: None,
            fixed_json: OnceLock::new(),
        };
        for seat in game.all_seats() {
            if game.series.has_withdrawn(game.seat(seat).side) {
                game.withdraw(seat, None);
            }
        }
        game.remark = game.work_out_remark();
        game
    }

    pub(super) fn position(&self) -> &Position {
        self.referee.position()
    }

    pub(crate) fn mover(&self) -> Option<Seat> {
        self.referee.mover()
    }

    pub(crate) fn result(&self) -> Option<&GameResult> {
        self.referee.result()
    }

    /// How its script failed, if it did.
    pub(crate) fn failure(&self) -> Option<String> {
        self.failure.clone().or_else(|| self.position().failure())
    }

    /// Its place in its match, from 1.
    pub(crate) fn number(&self) -> u32 {
        self.series.played() + 1
    }

    pub(crate) fn is_over(&self) -> bool {
        self.referee.result().is_some()
    }

    /// Whether every one of several players has forfeited it.
    pub(crate) fn is_a_no_show(&self) -> bool {
        self.seats.len() > 1 && self.all_seats().all(|seat| self.referee.has_left(seat))
    }

    pub(super) fn all_seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.seats.len() as u8).map(Seat)
    }

    pub(super) fn seat(&self, seat: Seat) -> &SeatState {
        &self.seats[seat.index()]
    }

    pub(crate) fn player(&self, seat: Seat) -> &Player {
        &self.config.players[self.seat(seat).side]
    }

    /// At a shared screen, where one player has both seats, the one that is to move.
    pub(crate) fn seat_of(&self, player: &PlayerId) -> Option<Seat> {
        let mut mover_first = self.referee.mover().into_iter().chain(self.all_seats());
        mover_first.find(|&seat| self.player(seat).id == *player)
    }

    pub(super) fn seat_of_side(&self, side: usize) -> Option<Seat> {
        self.all_seats().find(|&seat| self.seat(seat).side == side)
    }

    /// The sides that lost other than by the rules or by resigning.
    pub(crate) fn forfeiters(&self) -> impl Iterator<Item = usize> {
        let counts = |forfeit: &&Forfeit| forfeit.reason != Reason::Resign && !self.is_called_off;
        let seats = self.forfeits.iter().filter(counts).map(|forfeit| forfeit.seat.index());
        seats.filter_map(|seat| Some(self.seats.get(seat)?.side))
    }

    /// On a total clock, what the seat had when its last move was made.
    pub(super) fn bank_ms(&self, seat: Seat) -> Option<u64> {
        let total = self.config.settings.total_time_ms?;
        Some(self.seat(seat).left_ms.unwrap_or(total))
    }

    /// Whether the house makes this seat's moves.
    pub(super) fn is_played_by_house(&self, seat: Seat) -> bool {
        self.player(seat).house.is_some()
            || self.seat(seat).autoplay != Autoplay::Off
            || self.referee.has_left(seat)
    }

    /// The event for a move. `event_of` is given its entries: itself, and fresh dice if it throws any.
    pub(super) fn event_for(
        &self,
        text: &str,
        event_of: impl FnOnce(Vec<String>) -> Event,
    ) -> Result<Event, RulesError> {
        let position = self.position();
        if position.ruleset().is_script() {
            let mut next = position.clone();
            next.play(text)?;
            while next.play_chance(&mut rand::rng()) {}
            // Drawing for one audience draws for all.
            let failure = next.failure().or_else(|| next.picture(Audience::Watcher).err());
            return Ok(failure
                .map_or_else(|| event_of(next.moves()[position.ply()..].to_vec()), Event::Broken));
        }
        if !position.ruleset().has_chance()
            && let Some(canonical) = position.canonical(text)
        {
            return Ok(event_of(vec![canonical]));
        }
        position.entries_for(text, &mut rand::rng()).map(event_of)
    }

    /// An illegal move changes nothing.
    pub(super) fn apply(&mut self, event: &Event, at: Timestamp) -> Result<(), Refusal> {
        let mover = match (self.referee.mover(), event) {
            (Some(mover), _) => mover,
            // These have no use for one.
            (None, Event::Chance(_) | Event::Handover { .. }) if !self.is_over() => Seat(0),
            (None, _) => return Err(Refusal::Over),
        };
        match event {
            Event::Move(entries) => self.enter(mover, entries, Chooser::Mover, at)?,
            Event::TimedMove { entries, left_ms } => {
                self.enter(mover, entries, Chooser::Mover, at)?;
                self.seats[mover.index()].left_ms = Some(*left_ms);
            }
            Event::Automatic(entries) => self.enter(mover, entries, Chooser::HouseForMover, at)?,
            Event::Forfeit { seat, reason, detail } => {
                self.note_forfeit(*seat, *reason, detail, None);
                self.referee.forfeit(*seat, *reason);
            }
            Event::ForfeitPendingAnswer { seat, reason, detail } => {
                self.note_forfeit(*seat, *reason, detail, None);
                self.referee.forfeit_pending_an_answer(*seat, *reason);
            }
            Event::Leave { seat, leaving } => self.withdraw(*seat, Some(*leaving)),
            Event::AllLeave(leaving) => {
                for seat in self.all_seats() {
                    self.seats[seat.index()].has_withdrawn = true;
                    self.note_forfeit(seat, Reason::Abandoned, "", Some(*leaving));
                }
                self.referee.forfeit_all();
            }
            Event::Withdraw(seat) => self.withdraw(*seat, None),
            Event::Handover { side, to } => self.hand_over(*side, to),
            Event::Autoplay { seat, mode } => {
                if let Some(seat) = self.seats.get_mut(seat.index()) {
                    seat.autoplay = *mode;
                }
            }
            Event::Hold(until) => {
                self.held_until = *until;
                self.seats[mover.index()].holds += 1;
            }
            Event::CallOff => self.call_off(),
            Event::Abort { seat, ending } => {
                self.ending = Some((*ending, *seat));
                self.call_off();
            }
            Event::Claim(seat) => {
                self.ending = Some((Ending::Claimed, *seat));
                self.note_forfeit(mover, Reason::Abandoned, "", None);
                self.referee.forfeit(mover, Reason::Abandoned);
            }
            Event::OfferDraw(seat) => {
                self.draw_offer = Some(*seat);
                if let Some(seat) = self.seats.get_mut(seat.index()) {
                    seat.has_offered_draw = true;
                }
            }
            Event::DropDrawOffer => self.draw_offer = None,
            Event::AcceptDraw(seat) => {
                self.ending = Some((Ending::AgreedDraw, *seat));
                self.referee.agree_draw();
            }
            Event::Undo(ply) => self.undo(*ply, at)?,
            Event::Broken(failure) => {
                self.failure = Some(failure.clone());
                self.referee.call_off();
            }
            Event::Chance(entry) => {
                self.referee.enter(entry)?;
                self.times_ms.push(0);
                self.last_chance = None;
            }
        }
        self.version += 1;
        if self.is_over() {
            self.draw_offer = None;
            self.remark = self.work_out_remark();
        }
        Ok(())
    }

    /// The match's tally, with this game once it is over.
    pub(super) fn tally(&self) -> Series {
        let mut series = self.series.clone();
        if !self.is_called_off
            && let Some(result) = self.referee.result()
        {
            series.record_with_absences(result, self.referee.absent());
            for seat in self.seats.iter().filter(|seat| seat.has_withdrawn) {
                series.withdraw(seat.side);
            }
        }
        series
    }

    fn enter(
        &mut self,
        mover: Seat,
        entries: &[String],
        chooser: Chooser,
        at: Timestamp,
    ) -> Result<(), Refusal> {
        let turns_before = self.position().turns_played();
        if let Some((text, chance_entries)) = entries.split_first() {
            match chooser {
                Chooser::Mover => self.referee.enter(text)?,
                Chooser::HouseForMover => self.referee.play_automatic(text)?,
            }
            self.times_ms.push(time::millis(at.since(self.turn_began_at)));
            for entry in chance_entries {
                self.referee.enter(entry)?;
                self.times_ms.push(0);
            }
        }
        let has_ended_turn = self.position().turns_played() > turns_before;
        let seat = &mut self.seats[mover.index()];
        if has_ended_turn && seat.autoplay == Autoplay::Turn {
            seat.autoplay = Autoplay::Off;
        }
        seat.moved_at = Some(at);
        seat.has_offered_draw = false;
        // To move is to turn an offer down.
        self.draw_offer = self.draw_offer.filter(|&offerer| offerer == mover);
        self.turn_began_at = at;
        self.held_until = Timestamp::EPOCH;
        Ok(())
    }

    fn call_off(&mut self) {
        self.is_called_off = true;
        self.referee.call_off();
    }

    fn undo(&mut self, ply: usize, at: Timestamp) -> Result<(), Refusal> {
        self.referee.take_back(ply)?;
        self.times_ms.truncate(ply);
        for seat in &mut self.seats {
            seat.autoplay = Autoplay::Off;
        }
        self.turn_began_at = at;
        self.held_until = Timestamp::EPOCH;
        self.undone_at = Some(self.version);
        self.remark = self.work_out_remark();
        self.fixed_json.take();
        Ok(())
    }

    fn withdraw(&mut self, seat: Seat, leaving: Option<Leaving>) {
        if let Some(state) = self.seats.get_mut(seat.index()) {
            state.has_withdrawn = true;
            self.note_forfeit(seat, Reason::Abandoned, "", leaving);
            self.referee.forfeit(seat, Reason::Abandoned);
            // Leaving ends a game at once, while a deleted player still has a rating to lose.
            self.referee.waive_the_answer();
        }
    }

    /// Comes before the referee is told, and only a seat's first counts.
    fn note_forfeit(&mut self, seat: Seat, reason: Reason, detail: &str, leaving: Option<Leaving>) {
        if !self.referee.has_left(seat) {
            self.forfeits.push(Forfeit { seat, reason, detail: detail.to_owned(), leaving });
        }
    }

    fn hand_over(&mut self, side: usize, to: &PlayerId) {
        let Some(from) = self.config.players.get(side).map(|player| player.id.clone()) else {
            return;
        };
        // At a shared screen they have both sides.
        for player in &mut Arc::make_mut(&mut self.config).players {
            if player.id == from {
                player.id = to.clone();
            }
        }
        self.fixed_json.take();
    }
}

/// The opening, or if it is a whole game all but its last entry, and that entry.
fn short_of_its_end(opening: Position) -> (Position, Option<String>) {
    let last = opening.moves().last().filter(|_| opening.result().is_some()).cloned();
    match last.as_ref().map(|_| opening.back_to(opening.ply() - 1)) {
        Some(Ok(before)) => (before, last),
        _ => (opening, None),
    }
}
