//! Which interpreter a call into a script gets.

use std::cell::{Cell, RefCell};
use std::sync::OnceLock;

use super::Script;
use super::error::{Result, ScriptError};
use super::interpreter::{Interpreter, Module};

const KEPT_BY_A_THREAD: usize = 6;

/// Runs the work that it is given, once.
pub(super) type Guard = fn(&mut dyn FnMut());

pub(super) static GUARD: OnceLock<Guard> = OnceLock::new();

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// A game that counts.
    Play,
    /// Lines of play that are only tried. They never share an interpreter with a game.
    Search,
}

thread_local! {
    static IS_POOLING: Cell<bool> = const { Cell::new(false) };
    /// The latest last. Making one costs as much as some fifty moves.
    static IDLE: RefCell<Vec<(&'static Script, Purpose, Interpreter)>> = const { RefCell::new(Vec::new()) };
}

/// Does work that needs an interpreter where that is allowed.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let Some(guard) = GUARD.get() else { return work() };
    let mut work = Some(work);
    let mut outcome = None;
    guard(&mut || outcome = work.take().map(|work| work()));
    outcome.unwrap_or_else(|| Err(ScriptError::new(None, "it was not run")))
}

impl Script {
    /// Does work whose positions share interpreters even after [`Script::isolate_all`]. That is some
    /// fifty times as quick, and is for games that count for nothing.
    pub fn pooling<T>(work: impl FnOnce() -> T) -> T {
        let before = IS_POOLING.replace(true);
        let outcome = work();
        IS_POOLING.set(before);
        outcome
    }
    pub(super) fn run<T>(
        &'static self,
        purpose: Purpose,
        work: impl FnOnce(&Module<'_, '_>) -> Result<T>,
    ) -> Result<T> {
        if purpose == Purpose::Play && GUARD.get().is_some() && !IS_POOLING.get() {
            return self.run_afresh(work);
        }
        guarded(|| {
            let idle = IDLE.with_borrow_mut(|idle| {
                let place =
                    idle.iter().rposition(|it| std::ptr::eq(it.0, self) && it.1 == purpose)?;
                Some(idle.remove(place).2)
            });
            let interpreter = idle.map_or_else(|| Interpreter::new(&self.source), Ok)?;
            // One in which anything has failed is not used again.
            let outcome = interpreter.enter(work)?;
            IDLE.with_borrow_mut(|idle| {
                idle.push((self, purpose, interpreter));
                idle.drain(..idle.len().saturating_sub(KEPT_BY_A_THREAD));
            });
            Ok(outcome)
        })
    }

    /// In an interpreter that remembers no earlier call.
    pub(super) fn run_afresh<T>(
        &self,
        work: impl FnOnce(&Module<'_, '_>) -> Result<T>,
    ) -> Result<T> {
        guarded(|| Interpreter::new(&self.source)?.enter(work))
    }
}
