//! The node's background tasks. Each is supervised, so the health check fails if it dies.

use std::sync::Arc;
use std::time::Duration;

use super::services::Node;
use crate::game::WriterTask;
use crate::lobby::LobbyListener;
use crate::problem::Result;
use crate::scripts;
use crate::time::Timestamp;

/// On several nodes, a flag falls up to this late.
const BETWEEN_HEARTBEATS: Duration = Duration::from_millis(250);
const BETWEEN_SWEEPS: Duration = Duration::from_secs(1);
/// How late a polling player shows as away.
const BETWEEN_DEPARTURE_CHECKS: Duration = Duration::from_secs(2);
/// A revocation is dated before it commits, so each look goes back this far beyond the last.
const LONGEST_COMMIT: Duration = Duration::from_secs(3);
const BETWEEN_COUNTS: Duration = Duration::from_secs(2);
const BETWEEN_EXPIRIES: Duration = Duration::from_mins(1);

pub(super) fn start(node: &Arc<Node>, writer: WriterTask) {
    let tasks = &node.app.tasks;
    tasks.supervise_to_the_last("writer", writer.run());
    tasks.supervise("timers", node.app.games.clone().run_timers());
    tasks.supervise("ticks", node.app.health.clone().run_ticks());
    every(node, "game sweep", BETWEEN_SWEEPS, async |node| node.app.games.sweep().await);
    every(node, "contest sweep", BETWEEN_SWEEPS, async |node| node.app.lobbies.sweep().await);
    every(node, "token recheck", BETWEEN_SWEEPS, async |node| {
        node.app.accounts.recheck_tokens().await
    });
    every(node, "erasure", BETWEEN_SWEEPS, async |node| node.app.eraser.sweep().await);
    every(node, "expulsion", BETWEEN_SWEEPS, async |node| node.app.administration.sweep().await);
    every(node, "league sweep", BETWEEN_SWEEPS, async |node| node.app.leagues.sweep().await);
    every(node, "departures", BETWEEN_DEPARTURE_CHECKS, show_departures);
    every(node, "expiry", BETWEEN_EXPIRIES, expire);
    tasks.supervise("advancing", advance_contests(node.clone()));
    tasks.supervise("followers", show_followers(node.clone()));
    tasks.supervise("revocations", silence_the_revoked(node.clone()));
    tasks.supervise("unseating", unseat_leavers(node.clone()));
    if node.app.scripts.has_a_folder() || node.cluster.is_some() {
        every(node, "script offer", scripts::BETWEEN_LOOKS, async |node| {
            node.app.scripts.update_offer().await
        });
    }
    if let Some(cluster) = &node.cluster {
        every(node, "stored scripts", scripts::BETWEEN_LOOKS, async |node| {
            node.app.scripts.load_stored().await
        });
        let [beating, sending, hearing, comparing] = [(); 4].map(|()| cluster.clone());
        tasks.supervise("heartbeat", async move {
            loop {
                tokio::time::sleep(BETWEEN_HEARTBEATS).await;
                let _ = beating.heartbeat().await;
            }
        });
        let counting = cluster.clone();
        every(node, "audiences", BETWEEN_COUNTS, move |_| {
            let cluster = counting.clone();
            async move { cluster.exchange_audiences().await }
        });
        tasks.supervise("notice sending", async move { sending.send_notices().await });
        tasks.supervise("notice hearing", async move { hearing.hear_notices().await });
        tasks.supervise("comparison", async move { comparing.make_up_for_lost_notices().await });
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

/// Polling players fall away with no event to say so.
async fn show_departures(node: Arc<Node>) -> Result<()> {
    for lobby in node.app.presence.lately_left(2 * BETWEEN_DEPARTURE_CHECKS) {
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
        app.accounts.fill_search_keys().await,
        match &app.sign_on {
            Some(sign_on) => sign_on.forget_the_expired().await,
            None => Ok(()),
        },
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

async fn silence_the_revoked(node: Arc<Node>) {
    let mut looked_at = Timestamp::now();
    loop {
        tokio::time::sleep(BETWEEN_SWEEPS).await;
        let now = Timestamp::now();
        if node.app.hub.silence_the_revoked(looked_at - LONGEST_COMMIT).await.is_ok() {
            looked_at = now;
        }
    }
}

/// Each of a player's lobbies says whether they are away.
async fn show_followers(node: Arc<Node>) {
    loop {
        for player in node.listener.to_show.take().await {
            // A failure has been logged, and the lobby's next change shows them anyway.
            for lobby in node.app.lobbies.ids_of(&player).await.unwrap_or_default() {
                node.listener.lobby_changed(&lobby);
            }
        }
    }
}
