//! A game as others see it.

use parlor_api::{Clock, Game, Mark, MatchProgress};
use parlor_rules::{Record, Seat};

use super::Play;

impl Play {
    pub(crate) fn view(&self, outage: i64, now: i64) -> Game {
        let (terms, tally) = (&self.terms, self.tally());
        let seat_of = |side| self.all_seats().find(|seat| self.seats[seat.index()].side == side);
        let mark = terms.settings.mark.unwrap_or(Mark::X);
        let is_second = terms.marked_side.and_then(seat_of) == Some(Seat(1));
        Game {
            id: self.id.clone(),
            version: self.version,
            position: self.referee.view(),
            players: self.all_seats().map(|seat| self.player(seat).clone()).collect(),
            lobby: terms.lobby.clone(),
            progress: MatchProgress {
                id: terms.id.clone(),
                number: self.number(),
                games: tally.games(),
                wins: self.seats.iter().map(|sitter| tally.wins()[sitter.side]).collect(),
                draws: tally.draws(),
                next: self.next.clone(),
                winner: tally.winner().and_then(seat_of),
            },
            clock: self.clock(outage).map(|clock| Clock {
                move_time_ms: clock.move_time_ms(),
                remaining_ms: clock.remaining_ms(now),
            }),
            first_mark: if is_second { mark.other() } else { mark },
            rated: terms.settings.rated,
            assisted: terms.is_assisted(),
            hints: terms.offers_hints(),
            autoplay: self.seats.iter().map(|sitter| sitter.autoplay).collect(),
            automatic: self.referee.automatic().to_vec(),
            forfeits: self.forfeits.clone(),
            started_at: self.started_at,
        }
    }

    pub(crate) fn record(&self) -> Record {
        let names = self.all_seats().map(|seat| self.player(seat).name.clone());
        self.referee.record(names).with_times(self.times_ms.clone())
    }
}
