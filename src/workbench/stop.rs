//! Ctrl-C ends every game at once, with no verdict on any.

use std::io;
use std::time::Duration;

use parlor_bots::CancelToken;

/// A token that Ctrl-C cancels from now on. A second one exits, in case we are stuck.
pub(crate) fn cancel_on_signal() -> io::Result<CancelToken> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let first = runtime.block_on(async { crate::signals::stop_requested() })?;
    let token = CancelToken::default();
    let cancel = token.clone();
    let listen = async move {
        first.await;
        cancel.cancel();
        if let Ok(second) = crate::signals::stop_requested() {
            second.await;
            // Some supervisors send their signal twice, and the summary takes only a moment.
            tokio::time::sleep(Duration::from_secs(2)).await;
            std::process::exit(1);
        }
    };
    std::thread::Builder::new().spawn(move || runtime.block_on(listen))?;
    Ok(token)
}
