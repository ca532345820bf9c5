//! Runs the games of any schedule, with a thread for each table.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use parking_lot::{Condvar, Mutex};
use parlor_bots::Outcome;

use super::conditions::Conditions;
use super::game::{Fixture, PlayedGame};
use super::table::Table;

/// How often the token is looked at while nothing else happens.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// Time for the tables to kill their programs. A house player's search is not waited for.
const WINDING_UP: Duration = Duration::from_secs(1);

/// Decides which games are played, and hears their results. One table calls it at a time.
pub trait Schedule: Send + 'static {
    /// What a table is to do, whose players are those of the match `seated`, if it has any.
    fn next(&mut self, seated: Option<usize>) -> Step;

    /// A game has ended. An error stops the run.
    fn record(&mut self, fixture: &Fixture, game: PlayedGame) -> anyhow::Result<()>;
}

/// What a table does next.
pub enum Step {
    /// Play this game. The table's programs stay if it is of their match.
    Play(Fixture),
    /// Tell each side how the match ended, and let the programs go.
    Close(Vec<Outcome>),
    /// Ask again when another game has ended.
    Wait,
    /// Nothing is left for it.
    Done,
}

/// How a run ended, if not by an error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// Every game was played.
    Done,
    /// The token was cancelled, and the games in play were dropped.
    Stopped,
}

struct Run<S> {
    conditions: Conditions,
    state: Mutex<State<S>>,
    game_ended: Condvar,
    table_left: Condvar,
}

struct State<S> {
    /// None once the run has returned it.
    schedule: Option<S>,
    tables: usize,
    failure: Option<anyhow::Error>,
}

/// Plays a schedule out on up to `tables` tables, and gives it back with the games that ended.
///
/// Cancelling the token in `conditions` stops it. An error cancels that token too.
pub fn play<S: Schedule>(
    schedule: S,
    conditions: &Conditions,
    tables: usize,
) -> anyhow::Result<(S, anyhow::Result<Ending>)> {
    let run = Arc::new(Run {
        conditions: conditions.clone(),
        state: Mutex::new(State { schedule: Some(schedule), tables: 0, failure: None }),
        game_ended: Condvar::new(),
        table_left: Condvar::new(),
    });
    let mut state = run.state.lock();
    for slot in 0..tables {
        let shared = Arc::clone(&run);
        match thread::Builder::new().name("table".into()).spawn(move || shared.keep_table(slot)) {
            Ok(_) => state.tables += 1,
            Err(cause) => run.fail(
                &mut state,
                anyhow!("cannot start a thread, so play fewer games at once: {cause}"),
            ),
        }
    }

    let mut stopped_at = None;
    while state.tables > 0 && stopped_at.is_none_or(|at: Instant| at.elapsed() < WINDING_UP) {
        run.table_left.wait_for(&mut state, BETWEEN_LOOKS);
        if run.is_cancelled() {
            stopped_at.get_or_insert_with(Instant::now);
            run.game_ended.notify_all();
        }
    }
    let ending = if stopped_at.is_some() { Ending::Stopped } else { Ending::Done };
    let schedule = state.schedule.take().context("the schedule was lost")?;
    Ok((schedule, state.failure.take().map_or(Ok(ending), Err)))
}

impl<S: Schedule> Run<S> {
    fn is_cancelled(&self) -> bool {
        self.conditions.options.cancel.is_cancelled()
    }

    /// Whatever goes wrong after a stop comes of the stop.
    fn fail(&self, state: &mut State<S>, error: anyhow::Error) {
        if !self.is_cancelled() {
            state.failure = Some(error);
            self.conditions.options.cancel.cancel();
        }
    }

    fn keep_table(&self, slot: usize) {
        // Nobody joins this thread, so a panic would be awaited for ever.
        let outcome = catch_unwind(AssertUnwindSafe(|| self.play_games(slot)));
        let mut state = self.state.lock();
        if let Err(error) = outcome.unwrap_or_else(|_| Err(anyhow!("a game met a bug in Parlor"))) {
            self.fail(&mut state, error);
        }
        state.tables -= 1;
        self.table_left.notify_all();
    }

    fn play_games(&self, slot: usize) -> anyhow::Result<()> {
        let mut table: Option<Table> = None;
        loop {
            let fixture = match self.next_step(table.as_ref().map(|table| table.match_id)) {
                Step::Play(fixture) => fixture,
                Step::Close(outcomes) => {
                    table.take().into_iter().for_each(|table| table.close(&outcomes));
                    continue;
                }
                Step::Wait | Step::Done => return Ok(()),
            };
            let seated = match table.take().filter(|table| table.match_id == fixture.match_id) {
                Some(seated) => seated,
                None => Table::start(&fixture, &self.conditions, slot)?,
            };
            let game = table.insert(seated).play(&fixture, &self.conditions)?;
            let mut state = self.state.lock();
            if let Some(schedule) = state.schedule.as_mut().filter(|_| !self.is_cancelled())
                && let Err(error) = schedule.record(&fixture, game)
            {
                self.fail(&mut state, error);
            }
            self.game_ended.notify_all();
        }
    }

    /// Waits as long as the schedule says to.
    fn next_step(&self, seated: Option<usize>) -> Step {
        let mut state = self.state.lock();
        loop {
            match state.schedule.as_mut().filter(|_| !self.is_cancelled()).map(|it| it.next(seated))
            {
                Some(Step::Wait) => self.game_ended.wait(&mut state),
                step => return step.unwrap_or(Step::Done),
            }
        }
    }
}
