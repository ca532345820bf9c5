//! A game as others see it.

use parlor_api::{Clock, Forfeit, Game, Mark, MatchProgress, PlayerId, Remark};
use parlor_contest::Decision;
use parlor_rules::{Audience, PositionView, Record, Seat};

use super::state::GameState;
use super::{agreements, total_clock, verdict};
use crate::health::Outages;
use crate::text;
use crate::time::Timestamp;

impl GameState {
    /// What this reader is in the game.
    pub(crate) fn audience(&self, reader: Option<&PlayerId>) -> Audience {
        reader.and_then(|player| self.seat_of(player)).into()
    }

    /// Whether every audience is shown the same, so that one view serves all.
    pub(crate) fn is_open(&self) -> bool {
        !self.config.ruleset.is_hidden()
    }

    pub(super) fn view(&self, audience: Audience, outages: &Outages, now: Timestamp) -> Game {
        Game {
            id: self.id.clone(),
            version: self.version,
            position: self.position_view(audience),
            players: self.all_seats().map(|seat| self.player(seat).clone()).collect(),
            lobby: self.config.lobby.clone(),
            progress: self.progress(),
            clock: self.clock_view(outages, now),
            time_left_ms: total_clock::time_left(self, outages, now),
            draw_offer: self.draw_offer,
            ending: self.ending.map(|(ending, _)| ending),
            ended_by: self.ending.map(|(_, seat)| seat),
            actions: agreements::actions(self),
            tournament: self.config.is_in_a_tournament(),
            first_mark: self.first_mark(),
            rated: self.is_rated(),
            remark: self.remark,
            assisted: self.config.is_assisted(),
            hints: self.config.offers_hints(),
            autoplay: self.seats.iter().map(|seat| seat.autoplay).collect(),
            automatic: self.referee.automatic().to_vec(),
            forfeits: self.forfeits(audience),
            started_at: self.started_at.millis(),
        }
    }

    fn position_view(&self, audience: Audience) -> PositionView {
        let mut view = self.referee.view_for(audience);
        view.picture = self.position().picture(audience).ok().flatten().cloned();
        view.failure = self.failure();
        view
    }

    /// A bot's last words can hold its hand, and a larger table plays on without it.
    fn forfeits(&self, audience: Audience) -> Vec<Forfeit> {
        let mut forfeits = self.forfeits.clone();
        if !self.is_open() && !self.is_over() {
            let others =
                forfeits.iter_mut().filter(|forfeit| Some(forfeit.seat) != audience.seat());
            others.for_each(|forfeit| forfeit.detail.clear());
        }
        forfeits
    }

    pub(crate) fn moves(&self, audience: Audience) -> Vec<String> {
        if self.is_open() {
            self.position().moves().to_vec()
        } else {
            self.referee.view_for(audience).moves
        }
    }

    pub(super) fn is_rated(&self) -> bool {
        self.config.is_rated() && self.remark.is_none()
    }

    pub(super) fn clock_view(&self, outages: &Outages, now: Timestamp) -> Option<Clock> {
        let clock = verdict::clock(self, outages)?;
        let settings = &self.config.settings;
        let increment_ms = settings.total_time_ms.map(|_| settings.increment_ms);
        Some(Clock {
            move_time_ms: match increment_ms {
                Some(increment_ms) => total_clock::budget(clock.move_time_ms(), increment_ms),
                None => clock.move_time_ms(),
            },
            increment_ms,
            remaining_ms: clock.remaining_ms(now.millis()),
        })
    }

    pub(super) fn progress(&self) -> MatchProgress {
        let tally = self.tally();
        MatchProgress {
            id: self.config.id.clone(),
            number: self.number(),
            games: tally.games(),
            wins: self.seats.iter().map(|seat| tally.wins()[seat.side]).collect(),
            draws: tally.draws(),
            no_shows: tally.no_shows(),
            next: self.next.clone(),
            winner: tally.winner().and_then(|side| self.seat_of_side(side)),
            decision: if self.is_called_off { Some(Decision::Stopped) } else { tally.decision() },
        }
    }

    pub(super) fn first_mark(&self) -> Mark {
        let mark = self.config.settings.mark.unwrap_or(Mark::X);
        let marked_seat = self.config.marked_side.and_then(|side| self.seat_of_side(side));
        if marked_seat == Some(Seat(1)) { mark.other() } else { mark }
    }

    pub(crate) fn record(&self, audience: Audience) -> Record {
        let names = self.all_seats().map(|seat| self.player(seat).name.clone());
        let mut record = self.referee.record(names).with_times(self.times_ms.clone());
        record.moves = self.moves(audience);
        record.failure = self.failure();
        record.contest = Some(self.config.contest);
        record.round = Some(self.config.round);
        record.match_id = Some(self.config.id.to_string());
        record.struck = Some(self.remark == Some(Remark::Struck));
        record.opening_plies = Some(self.opening_plies).filter(|&plies| plies > 0);
        record.remark = self.remark.as_ref().map(text::word);
        record
    }
}
