//! Ending every game at once, with no verdict on any.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

static HALTED: AtomicBool = AtomicBool::new(false);

/// Abandons the games in play and kills their programs.
pub(crate) fn halt() {
    HALTED.store(true, Ordering::SeqCst);
    parlor_bots::stop_all();
}

pub(super) fn is_halted() -> bool {
    HALTED.load(Ordering::SeqCst)
}

/// From now on, Ctrl-C halts and then calls `notify`. A second one exits, in case we are stuck.
pub(crate) fn on_stop(notify: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let first = runtime.block_on(async { crate::signals::stop_requested() })?;
    let listen = async {
        first.await;
        halt();
        notify();
        if let Ok(second) = crate::signals::stop_requested() {
            second.await;
            // Some supervisors send their signal twice, and the summary takes only a moment.
            tokio::time::sleep(std::time::Duration::from_secs(2)).await;
            std::process::exit(1);
        }
    };
    std::thread::Builder::new().spawn(move || runtime.block_on(listen)).map(drop)
}
