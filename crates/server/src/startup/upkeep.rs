//! The node's background tasks. Each is supervised, so the health check fails if it dies.

use std::sync::Arc;
use std::time::Duration;

use super::services::Node;
use crate::game::WriterTask;
use crate::lobby::LobbyListener;
use crate::problem::Result;

/// On several nodes, a flag falls up to this late.
const BETWEEN_HEARTBEATS: Duration = Duration::from_millis(250);
const BETWEEN_SWEEPS: Duration = Duration::from_secs(1);
/// How late a move arrives whose notice was lost, and how late a polling player shows as away.
const BETWEEN_COMPARISONS: Duration = Duration::from_secs(2);
const BETWEEN_LOBBY_REFRESHES: Duration = Duration::from_secs(10);
const BETWEEN_EXPIRIES: Duration = Duration::from_mins(1);

pub(super) fn start(node: &Arc<Node>, writer: WriterTask) {
    let tasks = &node.app.tasks;
    tasks.supervise_to_the_last("writer", writer.run());
    tasks.supervise("timers", node.app.games.clone().run_timers());
    every(node, "heartbeat", BETWEEN_HEARTBEATS, heartbeat);
    every(node, "game sweep", BETWEEN_SWEEPS, async |node| node.app.games.sweep().await);
    every(node, "contest sweep", BETWEEN_SWEEPS, async |node| node.app.lobbies.sweep().await);
    every(node, "token recheck", BETWEEN_SWEEPS, async |node| {
        node.app.accounts.recheck_tokens().await
    });
    every(node, "departures", BETWEEN_COMPARISONS, show_departures);
    every(node, "expiry", BETWEEN_EXPIRIES, expire);
    tasks.supervise("advancing", advance_contests(node.clone()));
    tasks.supervise("unseating", unseat_leavers(node.clone()));
    if let Some(cluster) = node.cluster.clone() {
        let sender = cluster.clone();
        let hearer = cluster.clone();
        let comparer = cluster.clone();
        tasks.supervise("notice sending", async move { sender.send_notices().await });
        tasks.supervise("notice hearing", async move { hearer.hear_notices().await });
        tasks.supervise("game comparison", async move {
            loop {
                let _ = comparer.compare_games().await;
                tokio::time::sleep(BETWEEN_COMPARISONS).await;
            }
        });
        tasks.supervise("lobby refresh", async move {
            loop {
                cluster.refresh_watched_lobbies();
                tokio::time::sleep(BETWEEN_LOBBY_REFRESHES).await;
            }
        });
    }
}

/// A failure has been logged, and the next round tries again.
fn every<F: Future<Output = Result<()>> + Send>(
    node: &Arc<Node>,
    name: &'static str,
    pause: Duration,
    work: impl Fn(Arc<Node>) -> F + Send + 'static,
) {
    let own = node.clone();
    node.app.tasks.supervise(name, async move {
        loop {
            let _ = work(own.clone()).await;
            tokio::time::sleep(pause).await;
        }
    });
}

pub(super) async fn heartbeat(node: Arc<Node>) -> Result<()> {
    if let Some(cluster) = &node.cluster {
        cluster.heartbeat().await.inspect_err(|_| node.health.note_outage())?;
    }
    node.health.note_heartbeat();
    Ok(())
}

/// Polling players fall away with no event to say so.
async fn show_departures(node: Arc<Node>) -> Result<()> {
    for lobby in node.app.presence.lately_left(2 * BETWEEN_COMPARISONS) {
        node.listener.lobby_changed(&lobby);
    }
    Ok(())
}

async fn expire(node: Arc<Node>) -> Result<()> {
    let app = &node.app;
    app.games.evict_idle();
    // One that fails must not keep the others from their turn.
    let outcomes = [
        app.presence.forget_the_gone().await,
        app.limits.forget_the_idle().await,
        app.lobbies.expire_the_idle().await,
        app.eraser.forget_the_expired().await,
    ];
    outcomes.into_iter().collect()
}

async fn advance_contests(node: Arc<Node>) {
    loop {
        for lobby in node.listener.to_advance.take().await {
            node.app.lobbies.advance_soon(lobby);
        }
    }
}

async fn unseat_leavers(node: Arc<Node>) {
    loop {
        let lobbies = node.listener.to_unseat.take().await;
        while node.app.hub.unseat_leavers(&lobbies).await.is_err_and(|it| it.is_transient()) {
            tokio::time::sleep(BETWEEN_SWEEPS).await;
        }
    }
}
