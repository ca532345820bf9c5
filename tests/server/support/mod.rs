mod database;
mod matches;
mod node;
mod relay;
mod socket;
mod user;

use std::time::{Duration, Instant};

pub(crate) use database::Database;
pub(crate) use matches::{Matches, Transport};
pub(crate) use node::{Node, Process, bot, parlor};
pub(crate) use relay::Relay;
pub(crate) use serde_json::{Value, json};
pub(crate) use socket::Socket;
pub(crate) use user::{Duel, User, list, text};

/// Far longer than anything takes, so that a busy machine fails no test.
pub(crate) const PATIENCE: Duration = Duration::from_secs(90);

/// A process that has ended meanwhile is passed over.
fn signal(name: &str, processes: &str) -> bool {
    let command = format!("kill -{name} {processes}");
    std::process::Command::new("sh").args(["-c", &command]).status().unwrap().success()
}

pub(crate) async fn pause(ms: u64) {
    tokio::time::sleep(Duration::from_millis(ms)).await;
}

pub(crate) async fn eventually<T>(what: &str, mut attempt: impl AsyncFnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = attempt().await {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        // Long waits ask less often, since other tests need the processor.
        pause((began.elapsed().as_millis() as u64 / 20).clamp(40, 200)).await;
    }
}
