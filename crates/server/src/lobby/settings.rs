//! Which settings are allowed.

use std::ops::RangeInclusive;

use parlor_api::{OnTimeout, Settings};
use parlor_rules::{Position, Rules};

use crate::problem::{Result, refuse};

const MOVE_TIMES_MS: RangeInclusive<u64> = 1..=30 * 24 * 3600 * 1000;

fn ensure_within(name: &str, value: Option<u64>, range: RangeInclusive<u64>) -> Result<()> {
    if value.is_some_and(|value| !range.contains(&value)) {
        refuse!(Invalid, "{name} must be from {} to {}.", range.start(), range.end());
    }
    Ok(())
}

pub(super) fn check(ruleset: Rules, settings: &Settings) -> Result<()> {
    ensure_within("games", Some(settings.games.into()), 1..=10_000)?;
    ensure_within("move_time_ms", settings.move_time_ms, MOVE_TIMES_MS)?;
    ensure_within("bot_move_time_ms", Some(settings.bot_move_time_ms), MOVE_TIMES_MS)?;
    ensure_within("total_time_ms", settings.total_time_ms, 1000..=*MOVE_TIMES_MS.end())?;
    ensure_within("increment_ms", Some(settings.increment_ms), 0..=24 * 3600 * 1000)?;
    ensure_within("grace_ms", Some(settings.grace_ms), 0..=10_000)?;
    ensure_within("concurrency", settings.concurrency.map(u64::from), 1..=256)?;
    if settings.rated && !ruleset.is_ratable() {
        refuse!(Invalid, "{} is never rated, since skill does not decide it.", ruleset.title());
    }
    if settings.rated && (!settings.opening.is_empty() || settings.on_timeout == OnTimeout::Auto) {
        refuse!(Invalid, "Rated games have no set opening and no automatic moves.");
    }
    if settings.total_time_ms.is_some() && settings.on_timeout == OnTimeout::Auto {
        refuse!(Invalid, "The house moves for the late only when time goes by the move.");
    }
    if ruleset.is_hidden() && (!settings.opening.is_empty() || settings.opening_plies > Some(0)) {
        refuse!(Invalid, "Everyone sees an opening, so {} takes none.", ruleset.title());
    }
    check_random_openings(ruleset, settings)?;
    // The number of seats is not known yet, so any will do.
    if ruleset.seats().any(|seats| check_opening(ruleset, seats, settings).is_ok()) {
        return Ok(());
    }
    check_opening(ruleset, *ruleset.seats().start(), settings)
}

fn check_random_openings(ruleset: Rules, settings: &Settings) -> Result<()> {
    let Some(plies) = settings.opening_plies.filter(|&plies| plies > 0) else {
        return Ok(());
    };
    ensure_within("opening_plies", Some(plies.into()), 0..=40)?;
    let title = ruleset.title();
    if ruleset.has_chance() {
        refuse!(Invalid, "Chance varies {title}, so it takes no random opening.");
    }
    if !settings.opening.is_empty() {
        refuse!(Invalid, "Choose a set opening or random ones, but not both.");
    }
    let usual = ruleset.usual_opening_plies();
    if settings.rated && plies > usual.into() {
        refuse!(Invalid, "A rated game of {title} opens with at most {usual} at random.");
    }
    Ok(())
}

pub(super) fn check_opening(ruleset: Rules, seats: u8, settings: &Settings) -> Result<()> {
    match Position::after(ruleset, seats, &settings.opening) {
        Ok(position) if position.result().is_none() => Ok(()),
        Ok(_) => refuse!(Invalid, "The opening is a whole game. Leave some moves to play."),
        Err(cause) => refuse!(Invalid, "The opening cannot be played: {cause}."),
    }
}
