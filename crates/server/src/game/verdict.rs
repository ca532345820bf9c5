//! Who loses on time, and when. Everything here is a pure function.

use std::time::Duration;

use parlor_api::{Autoplay, Kind, OnTimeout};
use parlor_contest::MoveClock;
use parlor_rules::{Reason, Seat};

use super::Origin;
use super::event::Event;
use super::state::GameState;
use crate::health::Outages;
use crate::presence::Whereabouts;
use crate::time::Timestamp;

/// People can follow the house at this pace. Dice take longer to read than a mark.
const HOUSE_PACE: Duration = Duration::from_millis(300);
const HOUSE_PACE_WITH_DICE: Duration = Duration::from_millis(700);
/// How long other nodes leave a house move to the node that wrote last.
const TAKEOVER: Duration = Duration::from_secs(3);
/// How long clocks wait for players after a restart or the loss of a node.
const TIME_TO_RETURN: Duration = Duration::from_secs(15);
/// How long a clock waits for a player whose own connection was lost, and how often in a game.
const TIME_TO_RECONNECT: Duration = Duration::from_secs(10);
const MOST_HOLDS: u8 = 2;
const LONGEST_ABSENCE_OF_A_BOT: Duration = Duration::from_secs(10);
const LONGEST_ABSENCE_OF_A_PERSON: Duration = Duration::from_mins(1);
/// When a mover is first looked for. Someone who has gone should not hold up each game of their
/// match for long, so before their first move it is soon.
const FIRST_ABSENCE_CHECK: Duration = Duration::from_secs(1);
const FIRST_ABSENCE_CHECK_OF_A_GAME: Duration = Duration::from_millis(50);
const BETWEEN_ABSENCE_CHECKS: Duration = Duration::from_secs(5);
/// How soon more may be known of the server's outages.
const WAIT_FOR_NEWS: Duration = Duration::from_millis(100);

#[derive(Debug, PartialEq)]
pub(super) enum Verdict {
    Commit(Event),
    LookAgainAt(Timestamp),
}

/// The clock of a mover who has one.
pub(super) fn clock(game: &GameState, outages: &Outages) -> Option<MoveClock> {
    let seat = game.referee.mover().filter(|&seat| !game.is_played_by_house(seat))?;
    let settings = &game.config.settings;
    let move_time_ms = match game.player(seat).kind {
        Kind::Human => settings.move_time_ms?,
        Kind::Bot => settings.bot_move_time_ms,
    };
    let moved_at = game.seat(seat).moved_at;
    let mut clock = MoveClock::new(move_time_ms, settings.grace_ms, game.turn_began_at.millis());
    if moved_at.is_none() {
        clock = clock.for_first_move();
    }
    let is_back_from_the_outage = moved_at.unwrap_or(game.started_at) >= outages.last_ended_at;
    if !is_back_from_the_outage {
        clock = clock.held_until((outages.last_ended_at + TIME_TO_RETURN).millis());
    }
    Some(clock.held_until(game.held_until.millis()))
}

fn falls_at(clock: MoveClock) -> Timestamp {
    Timestamp::from_millis(clock.falls_at())
}

/// The soonest that anything can fall due in this turn, wherever the mover is. `origin` is that of
/// the latest event.
pub(super) fn first_look(game: &GameState, origin: Origin, outages: &Outages) -> Option<Timestamp> {
    let seat = game.referee.mover()?;
    if game.is_played_by_house(seat) {
        return Some(house_moves_at(game, origin));
    }
    let patience = match game.seat(seat).moved_at {
        Some(_) => FIRST_ABSENCE_CHECK,
        None => FIRST_ABSENCE_CHECK_OF_A_GAME,
    };
    let absence_check = game.config.minds_absence().then_some(game.turn_began_at + patience);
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
    let gone_at = mover.away_since(now).and_then(|since| gone_at(game, seat, since, outages));
    let deadline = earliest(clock.map(falls_at), gone_at).unwrap_or(Timestamp::NEVER);
    if deadline > now {
        return Verdict::LookAgainAt(deadline.min(now + BETWEEN_ABSENCE_CHECKS));
    }
    // The player may have been cut off by a node that is not yet known to have died.
    if deadline > outages.known_until {
        return Verdict::LookAgainAt(now + WAIT_FOR_NEWS);
    }
    if gone_at.is_some_and(|at| at <= now) {
        return forfeit(seat, Reason::Abandoned);
    }
    if game.seat(seat).holds < MOST_HOLDS
        && let Some(back_by) = back_by(mover)
        && clock.is_some_and(|clock| falls_at(clock.held_until(back_by.millis())) > now)
    {
        return Verdict::Commit(Event::Hold(back_by));
    }
    if game.config.settings.on_timeout == OnTimeout::Auto {
        return Verdict::Commit(Event::Autoplay { seat, mode: Autoplay::Turn });
    }
    let has_walked_out = mover.is_away(now) && mover.dropped_at.is_some();
    forfeit(seat, if has_walked_out { Reason::Abandoned } else { Reason::Time })
}

/// When an absence becomes a forfeit, in a game in which it can.
fn gone_at(
    game: &GameState,
    seat: Seat,
    away_since: Timestamp,
    outages: &Outages,
) -> Option<Timestamp> {
    if !game.config.minds_absence() {
        return None;
    }
    let longest_absence = match game.player(seat).kind {
        Kind::Bot => LONGEST_ABSENCE_OF_A_BOT,
        Kind::Human => LONGEST_ABSENCE_OF_A_PERSON,
    };
    let counted_from = away_since.max(outages.last_ended_at);
    Some((counted_from + longest_absence).max(outages.last_ended_at + TIME_TO_RETURN))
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
