//! What becomes of a player who stays away, and when. Everything here is a pure function.

use std::time::Duration;

use parlor_api::{AbsenceRule, Kind};
use parlor_rules::Seat;

use super::state::GameState;
use crate::health::Outages;
use crate::presence::Whereabouts;
use crate::time::Timestamp;

/// How long clocks wait for players after a restart or the loss of a node.
pub(super) const TIME_TO_RETURN: Duration = Duration::from_secs(15);

const LONGEST_ABSENCE_OF_A_BOT: Duration = Duration::from_secs(10);
const LONGEST_ABSENCE_OF_A_PERSON: Duration = Duration::from_mins(1);
/// In a tournament others wait, so a bot's clock outranks its absence only if it is longer than this.
const LONGEST_BRISK_CLOCK: Duration = Duration::from_mins(1);

pub(super) fn rule(game: &GameState, seat: Seat) -> AbsenceRule {
    let config = &game.config;
    let settings = &config.settings;
    let is_casual_pair = config.is_assisted() && config.players.len() == 2;
    if config.players.len() == 1 || config.is_shared_screen() {
        return AbsenceRule::Clock;
    }
    if game.player(seat).kind == Kind::Bot {
        let clock = settings.total_time_ms.unwrap_or(settings.bot_move_time_ms);
        let longest_overruled = match config.is_in_a_tournament() {
            true => LONGEST_BRISK_CLOCK,
            false => LONGEST_ABSENCE_OF_A_BOT,
        };
        let is_waited_for = is_casual_pair || Duration::from_millis(clock) > longest_overruled;
        return if is_waited_for { AbsenceRule::Clock } else { AbsenceRule::Forfeit };
    }
    // The house keeps nobody waiting.
    if config.offers_hints() {
        return AbsenceRule::Clock;
    }
    let has_a_total = settings.total_time_ms.is_some();
    if is_played_for(game, seat) && (has_a_total || settings.move_time_ms.is_none()) {
        AbsenceRule::PlayedFor
    } else if has_a_total || settings.move_time_ms.is_some() {
        AbsenceRule::Clock
    } else if is_casual_pair {
        AbsenceRule::Claim
    } else {
        AbsenceRule::Forfeit
    }
}

/// Whether the house takes a turn that this player is away for, in place of a forfeit.
pub(super) fn is_played_for(game: &GameState, seat: Seat) -> bool {
    let has_company = game.config.visitors().count() > 1;
    game.config.is_assisted()
        && game.seats.len() > 2
        && has_company
        && game.player(seat).kind == Kind::Human
}

/// Whether the server acts on this seat's absence by itself.
pub(super) fn is_watched(game: &GameState, seat: Seat) -> bool {
    matches!(rule(game, seat), AbsenceRule::Forfeit | AbsenceRule::PlayedFor)
}

/// When a player who is away has been waited for long enough. None while they are present.
pub(super) fn gone_at(
    kind: Kind,
    whereabouts: Whereabouts,
    outages: &Outages,
    now: Timestamp,
) -> Option<Timestamp> {
    let away_since = whereabouts.away_since(now)?;
    let longest_absence = match kind {
        Kind::Bot => LONGEST_ABSENCE_OF_A_BOT,
        Kind::Human => LONGEST_ABSENCE_OF_A_PERSON,
    };
    let with_gaps_since = |start, deadline| deadline + outages.gaps.owed(start, deadline);

    let last_seen_at = whereabouts.dropped_at.max(whereabouts.polled_at).unwrap_or(away_since);
    let own = with_gaps_since(last_seen_at, away_since + longest_absence);
    let outage = outages.last_ended_at;
    let after_the_outage = with_gaps_since(outage, outage + longest_absence.max(TIME_TO_RETURN));
    Some(own.max(after_the_outage))
}
