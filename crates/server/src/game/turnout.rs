//! Nobody wins without turning up: what a forfeit comes to while its heir has not moved.

use parlor_api::Kind;
use parlor_rules::{Reason, Seat};

use super::Games;
use super::event::Event;
use super::state::GameState;
use crate::presence::Whereabouts;
use crate::problem::Result;
use crate::time::Timestamp;

impl Games {
    /// Where the player is who would win, without having moved, if this seat forfeited.
    pub(super) async fn heirs_whereabouts(
        &self,
        game: &GameState,
        seat: Seat,
    ) -> Result<Whereabouts> {
        let Some(heir) = game.referee.unmoved_heir(seat) else {
            return Ok(Whereabouts::default());
        };
        self.services.presence.of_player(&game.config.lobby, &game.player(heir).id).await
    }
}

pub(super) fn forfeit(
    game: &GameState,
    seat: Seat,
    reason: Reason,
    detail: String,
    whereabouts: Whereabouts,
) -> Event {
    match game.referee.unmoved_heir(seat) {
        Some(heir) if reason != Reason::Resign && !has_come(game, heir, reason, whereabouts) => {
            Event::ForfeitPendingAnswer { seat, reason, detail }
        }
        _ => Event::Forfeit { seat, reason, detail },
    }
}

fn has_come(game: &GameState, heir: Seat, reason: Reason, whereabouts: Whereabouts) -> bool {
    let player = game.player(heir);
    let is_casual = game.config.is_assisted();
    let is_present = match is_casual {
        true => whereabouts.was_seen_since(game.started_at),
        false => !whereabouts.is_away(Timestamp::now()),
    };
    match player.kind {
        _ if player.house.is_some() => true,
        Kind::Human => is_present,
        // A runner stays connected however dead its program is.
        Kind::Bot => is_present && is_casual && matches!(reason, Reason::Time | Reason::Abandoned),
    }
}
