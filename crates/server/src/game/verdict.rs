//! Who loses on time, and when. Everything here is a pure function.

use std::time::Duration;

use parlor_api::{Autoplay, Kind, OnTimeout};
use parlor_contest::MoveClock;
use parlor_rules::{Reason, Seat};

use super::Origin;
use super::absence::{self, TIME_TO_RETURN};
use super::event::Event;
use super::state::GameState;
use crate::health::Outages;
use crate::presence::Whereabouts;
use crate::time::{self, Timestamp};

/// People can follow the house at this pace. Dice take longer to read than a mark.
const HOUSE_PACE: Duration = Duration::from_millis(300);
const HOUSE_PACE_WITH_DICE: Duration = Duration::from_millis(700);
/// How long other nodes leave a house move to the node that wrote last.
const TAKEOVER: Duration = Duration::from_secs(3);
/// How long a clock waits for a player whose own connection was lost, and how often in a game.
const TIME_TO_RECONNECT: Duration = Duration::from_secs(10);
const MOST_HOLDS: u8 = 2;
/// When a mover is first looked for. Someone who has gone should not hold up each game of their
/// match for long, so before their first move it is soon.
const FIRST_ABSENCE_CHECK: Duration = Duration::from_secs(1);
const FIRST_ABSENCE_CHECK_OF_A_GAME: Duration = Duration::from_millis(50);
const BETWEEN_ABSENCE_CHECKS: Duration = Duration::from_secs(5);
/// More is known of the server's gaps after a tick, or from other nodes after a heartbeat.
const SHORTEST_WAIT_FOR_NEWS: Duration = Duration::from_millis(25);
const LONGEST_WAIT_FOR_NEWS: Duration = Duration::from_millis(100);

#[derive(Debug, PartialEq)]
pub(super) enum Verdict {
    Commit(Event),
    LookAgainAt(Timestamp),
}

/// The clock of a mover who has one.
pub(super) fn clock(game: &GameState, outages: &Outages) -> Option<MoveClock> {
    clock_held_until(game, game.held_until, outages)
}

/// The latest of three: a clock from the turn's start, one from the end of a hold, and one from the
/// end of the time to return after an outage. Each gets back the gaps that fall within it.
fn clock_held_until(
    game: &GameState,
    held_until: Timestamp,
    outages: &Outages,
) -> Option<MoveClock> {
    let seat = game.referee.mover().filter(|&seat| !game.is_played_by_house(seat))?;
    let settings = &game.config.settings;
    let move_time_ms = match (game.bank_ms(seat), game.player(seat).kind) {
        (Some(bank), _) => bank,
        (None, Kind::Human) => settings.move_time_ms?,
        (None, Kind::Bot) => settings.bot_move_time_ms,
    };
    let running_from =
        |start: Timestamp| MoveClock::new(move_time_ms, settings.grace_ms, start.millis());
    let with_gaps_since = |start: Timestamp, clock: MoveClock| {
        clock.extended_by(time::millis(outages.gaps.owed(start, falls_at(clock))))
    };
    let moved_at = game.seat(seat).moved_at;
    let own = match moved_at {
        Some(_) => running_from(game.turn_began_at),
        None => running_from(game.turn_began_at).for_first_move(),
    };
    let own = with_gaps_since(game.turn_began_at, own);
    let held = (held_until > game.turn_began_at).then(|| {
        let dropped_by = game.turn_began_at.max(held_until - TIME_TO_RECONNECT);
        with_gaps_since(dropped_by, running_from(held_until))
    });
    let outage = outages.last_ended_at;
    let is_back_from_the_outage = moved_at.unwrap_or(game.started_at) >= outage;
    let after_the_outage = (!is_back_from_the_outage)
        .then(|| with_gaps_since(outage, running_from(outage + TIME_TO_RETURN)));
    [Some(own), held, after_the_outage].into_iter().flatten().max_by_key(|clock| clock.falls_at())
}

fn falls_at(clock: MoveClock) -> Timestamp {
    Timestamp::from_millis(clock.falls_at())
}

/// The soonest that anything can fall due in this turn, wherever the mover is. `origin` is that of
/// the latest event.
pub(super) fn first_look(game: &GameState, origin: Origin, outages: &Outages) -> Option<Timestamp> {
    if game.last_chance.is_some() && !game.is_over() {
        return Some(game.started_at);
    }
    let seat = game.referee.mover()?;
    if game.is_played_by_house(seat) {
        return Some(house_moves_at(game, origin));
    }
    let patience = match game.seat(seat).moved_at {
        Some(_) => FIRST_ABSENCE_CHECK,
        None => FIRST_ABSENCE_CHECK_OF_A_GAME,
    };
    let absence_check = absence::is_watched(game, seat).then_some(game.turn_began_at + patience);
    earliest(clock(game, outages).map(falls_at), absence_check)
}

fn house_moves_at(game: &GameState, origin: Origin) -> Timestamp {
    let pace = match game.config.has_a_person() {
        true if game.config.ruleset.has_chance() => HOUSE_PACE_WITH_DICE,
        true => HOUSE_PACE,
        false => Duration::ZERO,
    };
    match origin {
        Origin::ThisNode => game.turn_began_at + pace,
        Origin::Elsewhere => game.turn_began_at + pace + TAKEOVER,
    }
}

/// What becomes of a mover who has not moved, or else when to look again.
pub(super) fn verdict(
    game: &GameState,
    mover: Whereabouts,
    outages: &Outages,
    now: Timestamp,
) -> Verdict {
    let Some(seat) = game.referee.mover() else {
        return Verdict::LookAgainAt(Timestamp::NEVER);
    };
    let clock = clock(game, outages);
    let gone_at = absence::gone_at(game.player(seat).kind, mover, outages, now)
        .filter(|_| absence::is_watched(game, seat));
    let deadline = earliest(clock.map(falls_at), gone_at).unwrap_or(Timestamp::NEVER);
    if deadline > now {
        return Verdict::LookAgainAt(deadline.min(now + BETWEEN_ABSENCE_CHECKS));
    }
    // Their move may be on its way through some node, a gap not have ended yet, or they have come
    // to another node just before the turn began.
    if deadline.max(game.turn_began_at) > outages.known_until {
        let wait = now.since(deadline).clamp(SHORTEST_WAIT_FOR_NEWS, LONGEST_WAIT_FOR_NEWS);
        return Verdict::LookAgainAt(now + wait);
    }
    // Only the node that has their socket knows when it could show them the position.
    if mover.connected_at.is_some() && !mover.is_connected_here {
        return Verdict::LookAgainAt(now + LONGEST_WAIT_FOR_NEWS);
    }
    let play_for_them = Verdict::Commit(Event::Autoplay { seat, mode: Autoplay::Turn });
    if mover.is_away(now) && absence::is_played_for(game, seat) {
        return play_for_them;
    }
    if gone_at.is_some_and(|at| at <= now) {
        return forfeit(seat, Reason::Abandoned);
    }
    // On a total clock, a hold would hand back all the time that they had used in this turn.
    if game.config.settings.total_time_ms.is_none()
        && game.seat(seat).holds < MOST_HOLDS
        && let Some(back_by) = back_by(mover)
        && clock_held_until(game, back_by, outages).is_some_and(|held| falls_at(held) > now)
    {
        return Verdict::Commit(Event::Hold(back_by));
    }
    if game.config.settings.on_timeout == OnTimeout::Auto {
        return play_for_them;
    }
    let has_walked_out = mover.is_away(now) && mover.dropped_at.is_some();
    forfeit(seat, if has_walked_out { Reason::Abandoned } else { Reason::Time })
}

/// When a player whose connection was lost came back, or has to.
fn back_by(mover: Whereabouts) -> Option<Timestamp> {
    earliest(Some(mover.dropped_at? + TIME_TO_RECONNECT), mover.connected_at)
}

fn forfeit(seat: Seat, reason: Reason) -> Verdict {
    Verdict::Commit(Event::Forfeit { seat, reason, detail: String::new() })
}

fn earliest(one: Option<Timestamp>, other: Option<Timestamp>) -> Option<Timestamp> {
    one.into_iter().chain(other).min()
}

#[cfg(test)]
mod tests;
