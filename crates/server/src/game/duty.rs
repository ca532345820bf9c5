//! What falls due in a game when nobody moves: the house's move, a fallen flag, a long absence.

use std::collections::BTreeSet;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_api::{Autoplay, ErrorCode, GameId, Kind, OnTimeout};
use parlor_contest::MoveClock;
use parlor_rules::{Reason, Seat};
use tokio::sync::Notify;

use super::play::WAIT_AFTER_AN_OUTAGE;
use super::table::{self, Open};
use super::{Event, house};
use crate::app::App;
use crate::live::presence::{self, Whereabouts};
use crate::problem::Result;
use crate::store::{change_rows, row, sql};
use crate::time::{self, DAY, SECOND};

/// People can follow the house at this pace. Dice take longer to read than a mark.
const PACE: i64 = 300;
const PACE_WITH_DICE: i64 = 700;
/// How long other nodes leave a house move to the node that wrote last.
const TAKEOVER: i64 = 3 * SECOND;
const TIME_TO_RECONNECT: i64 = 10 * SECOND;
const MOST_HOLDS: u8 = 2;
const LONGEST_ABSENCE_OF_A_BOT: i64 = 10 * SECOND;
const LONGEST_ABSENCE_OF_A_PERSON: i64 = 60 * SECOND;
const BETWEEN_ROLL_CALLS: i64 = 5 * SECOND;

/// When each game on this node next needs a look.
#[derive(Default)]
pub(crate) struct Alarms {
    due: Mutex<BTreeSet<(i64, GameId)>>,
    has_earlier: Notify,
}

impl Alarms {
    pub(super) fn set(&self, game: &GameId, old: Option<i64>, new: Option<i64>) {
        let mut due = self.due.lock();
        if let Some(at) = old {
            due.remove(&(at, game.clone()));
        }
        if let Some(at) = new {
            if due.first().is_none_or(|&(first, _)| at < first) {
                self.has_earlier.notify_one();
            }
            due.insert((at, game.clone()));
        }
    }

    /// A game that is due, or else when the next will be.
    fn pop(&self, now: i64) -> Result<GameId, i64> {
        let mut due = self.due.lock();
        let first = due.first().map_or(i64::MAX, |&(at, _)| at);
        if first > now { Err(first) } else { due.pop_first().map(|(_, game)| game).ok_or(first) }
    }
}

pub(crate) async fn run(app: Arc<App>) {
    loop {
        let now = time::now();
        match app.alarms.pop(now) {
            Ok(game) => drop(app.spawn(ring(app.clone(), game))),
            // The time of day can jump, so no sleep is long.
            Err(at) => drop(
                tokio::time::timeout(
                    time::until(at.min(now + SECOND)),
                    app.alarms.has_earlier.notified(),
                )
                .await,
            ),
        }
    }
}

/// Makes sure that the alarm rings no later than the game's next duty. An early one does no harm.
pub(super) fn plan(open: &mut Open) {
    let due = next_duty(open);
    if due.is_none() || open.live.alarm_at.is_none() || due < open.live.alarm_at {
        open.set_alarm(due);
    }
}

fn next_duty(open: &Open) -> Option<i64> {
    let seat = open.referee.mover()?;
    if open.is_played_by_house(seat) {
        let pace = match open.terms.has_a_person() {
            true if open.terms.ruleset.has_chance() => PACE_WITH_DICE,
            true => PACE,
            false => 0,
        };
        return Some(open.turn_began_at + pace + if open.live.is_ours { 0 } else { TAKEOVER });
    }
    // Someone who has gone should not hold up each game of their match for long.
    let patience = if open.seats[seat.index()].moved_at.is_none() { 50 } else { SECOND };
    let roll_call = open.terms.minds_absence().then_some(open.turn_began_at + patience);
    open.clock(open.app.health.outage()).map(MoveClock::falls_at).into_iter().chain(roll_call).min()
}

async fn ring(app: Arc<App>, game: GameId) {
    if attend(&app, &game).await.is_err_and(|problem| problem.code() == ErrorCode::Unavailable) {
        app.alarms.set(&game, None, Some(time::now() + SECOND));
    }
}

async fn attend(app: &Arc<App>, game: &GameId) -> Result<()> {
    let mut open = table::open(app, game).await?;
    let (due, now) = (next_duty(&open), time::now());
    let Some(seat) = open.referee.mover().filter(|_| due.is_some_and(|due| due <= now)) else {
        open.set_alarm(due);
        return Ok(());
    };
    open.set_alarm(None);
    if open.is_played_by_house(seat) {
        return house::move_for(open, seat).await;
    }
    let whereabouts = presence::find(app, &open.terms.lobby, &open.player(seat).id).await?;
    match verdict(&open, seat, whereabouts, now) {
        Ok(event) => drop(open.commit(event).await?),
        Err(later) => open.set_alarm(Some(later)),
    }
    Ok(())
}

/// What becomes of a mover who has not moved, or else when to look again.
fn verdict(open: &Open, seat: Seat, whereabouts: Whereabouts, now: i64) -> Result<Event, i64> {
    let (health, sitter) = (&open.app.health, &open.seats[seat.index()]);
    let away_since = whereabouts.away_since(now);
    let longest_absence = match open.player(seat).kind {
        Kind::Bot => LONGEST_ABSENCE_OF_A_BOT,
        Kind::Human => LONGEST_ABSENCE_OF_A_PERSON,
    };
    let gone_at = away_since.filter(|_| open.terms.minds_absence()).map(|since| {
        (since.max(health.outage()) + longest_absence).max(health.outage() + WAIT_AFTER_AN_OUTAGE)
    });
    let clock = open.clock(health.outage());
    let deadline =
        clock.map(MoveClock::falls_at).into_iter().chain(gone_at).min().unwrap_or(i64::MAX);
    if deadline > now {
        return Err(deadline.min(now + BETWEEN_ROLL_CALLS));
    }
    // The player may have been cut off by a node that is not yet known to have died.
    if deadline > health.vouched_until() {
        return Err(now + 100);
    }
    let forfeit = |reason| Event::Forfeit { seat, reason, detail: String::new() };
    if gone_at.is_some_and(|at| at <= now) {
        return Ok(forfeit(Reason::Abandoned));
    }
    let back_by = (whereabouts.dropped_at + TIME_TO_RECONNECT)
        .min(whereabouts.connected_at.unwrap_or(i64::MAX));
    if sitter.holds < MOST_HOLDS
        && whereabouts.dropped_at > 0
        && clock.is_some_and(|clock| clock.held_until(back_by).falls_at() > now)
    {
        return Ok(Event::Hold(back_by));
    }
    Ok(if open.terms.settings.on_timeout == OnTimeout::Auto {
        Event::Autoplay { seat, mode: Autoplay::Turn }
    } else if away_since.is_some() && whereabouts.dropped_at > 0 {
        forfeit(Reason::Abandoned)
    } else {
        forfeit(Reason::Time)
    })
}

/// Loads the games whose turn for a check has come, which sets their alarms. This is how a
/// restarted or surviving node picks up games that nobody asks about.
pub(crate) async fn sweep(app: &Arc<App>) -> Result<()> {
    let now = time::now();
    let games = sql!("SELECT id FROM games WHERE check_at <= $1 ORDER BY check_at LIMIT 1000", now);
    let mut later = Vec::new();
    for game in games.list::<GameId>(&app.store).await? {
        let pause = match table::open(app, &game).await {
            Ok(open) if open.is_over() => continue,
            Ok(open) if open.live.alarm_at.is_some() => {
                (next_duty(&open).unwrap_or(now) - now).min(now - open.turn_began_at)
            }
            Ok(open) => now - open.turn_began_at,
            Err(problem) if problem.code() == ErrorCode::Unavailable => return Err(problem),
            Err(_) => DAY,
        };
        later.push(row![game, now + pause.clamp(10 * SECOND, DAY)]);
    }
    if !later.is_empty() {
        let statement = "UPDATE games SET check_at = v.column2 FROM (VALUES {rows}) AS v
            WHERE games.id = v.column1 AND games.check_at IS NOT NULL";
        // Row by row on PostgreSQL, where locking many in no fixed order could deadlock a commit.
        for group in later.chunks(if app.store.is_shared() { 1 } else { later.len() }) {
            change_rows(&mut *app.store.write().await?, statement, group.to_vec()).await?;
        }
    }
    Ok(())
}
