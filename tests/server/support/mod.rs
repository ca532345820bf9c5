mod database;
mod node;
mod socket;
mod user;

use std::time::{Duration, Instant};

pub(crate) use database::Database;
pub(crate) use node::{Node, Process, bot, parlor};
pub(crate) use serde_json::{Value, json};
pub(crate) use socket::Socket;
pub(crate) use user::{Duel, User, list, text};

/// Far longer than anything takes, so that a busy machine fails no test.
pub(crate) const PATIENCE: Duration = Duration::from_secs(90);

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
        pause(40).await;
    }
}
