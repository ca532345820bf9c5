//! Runs a match: a thread for each table plays, and this one counts and writes.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use anyhow::{Context, bail};
use parking_lot::Mutex;

use super::{Plan, Tally, report};
use crate::workbench::arena::{self, Deal, Finished, Journal, Shared, Table};

/// Games that may wait to be written. Few, so that a test overshoots its verdict by little.
const BACKLOG: usize = 4;

/// A test with no limit on its games would never end between two dead programs.
const MOST_NO_SHOWS_OF_AN_OPEN_TEST: u64 = 20;

pub(super) enum Ending {
    Done,
    Stopped,
}

enum Event {
    Game(Box<Finished>),
    /// A table has no more games to play.
    Idle(Table),
    Failed(anyhow::Error),
    Stop,
}

/// The games still to be handed out.
struct Queue {
    next: u64,
    end: u64,
    played_before: HashSet<u64>,
}

impl Queue {
    fn take(&mut self) -> Option<u64> {
        let index = (self.next..self.end).find(|index| !self.played_before.contains(index))?;
        self.next = index + 1;
        Some(index)
    }

    /// Hands out no more than it takes to complete a pair.
    fn wind_down(&mut self) {
        self.end = self.end.min(self.next.next_multiple_of(2));
    }
}

pub(super) fn play(
    plan: &Plan,
    shared: &Shared,
    tally: &mut Tally,
    journal: &mut Option<Journal>,
) -> anyhow::Result<Ending> {
    let end = if tally.is_decided() { 0 } else { plan.games.unwrap_or(u64::MAX) };
    let count = (0..end).filter(|&index| !tally.has(index)).take(shared.concurrency()).count();
    let queue = Arc::new(Mutex::new(Queue { next: 0, end, played_before: tally.played().clone() }));
    let (sender, events) = mpsc::sync_channel(BACKLOG);
    let stopper = sender.clone();
    arena::on_stop(move || drop(stopper.send(Event::Stop)))?;

    let options = shared.player_options();
    let start = |_| {
        Table::start(
            plan.ruleset,
            plan.players.each_ref(),
            plan.names.clone(),
            &options,
            plan.move_time,
        )
    };
    for table in (0..count).map(start).collect::<Result<Vec<_>, _>>()? {
        let (queue, sender, seed, plies) =
            (Arc::clone(&queue), sender.clone(), plan.seed, plan.opening_plies);
        let work = move || serve(table, &queue, &sender, |index| Deal::new(seed, index, plies));
        thread::Builder::new().spawn(work).context("cannot start a thread; lower --concurrency")?;
    }

    let progress = arena::progress_bar(plan.games)?.with_position(tally.games());
    progress.reset_eta();
    let mut idle = Vec::new();
    let mut follow = || {
        while idle.len() < count {
            let game = match events.recv()? {
                Event::Game(game) => game,
                Event::Idle(table) => {
                    idle.push(table);
                    continue;
                }
                Event::Failed(error) => return Err(error),
                Event::Stop => return Ok(Ending::Stopped),
            };
            tally.add(&game);
            let title = format!("Game {}", game.index + 1);
            arena::publish(&game, &title, Some(plan.tag(&game)), journal, &progress)?;
            let is_hopeless = tally.no_shows >= MOST_NO_SHOWS_OF_AN_OPEN_TEST
                && 2 * tally.no_shows > tally.games();
            if plan.games.is_none() && is_hopeless {
                bail!("neither player turns up for most games, so the test cannot decide");
            }
            if tally.is_decided() {
                queue.lock().wind_down();
            }
            if !progress.is_hidden() {
                progress.set_message(report::running_score(tally));
                progress.inc(1);
            }
        }
        Ok(Ending::Done)
    };
    let ending = follow();
    progress.finish_and_clear();
    if !matches!(ending, Ok(Ending::Done)) {
        arena::halt();
    }
    let [first, second] = tally.wins();
    // Side by side, since each program may take a moment to leave.
    thread::scope(|scope| {
        for table in idle {
            let _ =
                thread::Builder::new().spawn_scoped(scope, move || table.close(first.cmp(&second)));
        }
    });
    ending
}

fn serve(
    mut table: Table,
    queue: &Mutex<Queue>,
    sender: &SyncSender<Event>,
    deal: impl Fn(u64) -> Deal,
) {
    let take = || queue.lock().take();
    while let Some(index) = take() {
        let event = match table.play(index, deal(index)) {
            Ok(Some(game)) => Event::Game(Box::new(game)),
            Ok(None) => return,
            Err(error) => Event::Failed(error),
        };
        if sender.send(event).is_err() {
            return;
        }
    }
    let _ = sender.send(Event::Idle(table));
}
