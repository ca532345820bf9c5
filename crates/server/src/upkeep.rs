//! The work that a node does on a timer.

use std::sync::Arc;
use std::time::Duration;

use parlor_api::{LobbyId, PlayerId};

use crate::accounts::trust;
use crate::app::App;
use crate::game::duty;
use crate::live::Topic;
use crate::problem::Result;
use crate::store::sql;
use crate::{cluster, lobby, time};

pub(crate) fn start(app: &Arc<App>) {
    every(app, 250, |app| async move { heartbeat(&app).await });
    every(app, 1_000, |app| async move { duty::sweep(&app).await });
    every(app, 1_000, |app| async move { lobby::advance::sweep(&app).await });
    every(app, 1_000, |app| async move { trust::review(&app).await });
    every(app, 2_000, |app| async move {
        // Polling players fall away with no event to say so.
        for lobby in app.presence.lately_left(time::now()) {
            lobby::changed(&app, &lobby);
        }
        if app.store.is_shared() { cluster::resync(&app).await } else { Ok(()) }
    });
    if app.store.is_shared() {
        // A lobby has no version to compare, so a lost hint is made up for by looking again.
        every(app, 10_000, |app| async move {
            for topic in app.feeds.topics().iter().filter(|it| matches!(it, Topic::Lobby(_))) {
                app.feeds.changed(topic);
            }
            Ok(())
        });
    }
    every(app, 60_000, |app| async move { expire(&app).await });
}

/// A failure has been logged, and the next round tries again.
fn every<F: Future<Output = Result<()>> + Send>(
    app: &Arc<App>,
    pause_ms: u64,
    work: impl Fn(Arc<App>) -> F + Send + 'static,
) {
    let own = app.clone();
    app.spawn(async move {
        loop {
            let _ = work(own.clone()).await;
            tokio::time::sleep(Duration::from_millis(pause_ms)).await;
        }
    });
}

pub(crate) async fn heartbeat(app: &App) -> Result<()> {
    if app.store.is_shared() {
        cluster::heartbeat(app).await.inspect_err(|_| app.health.note_outage())?;
    }
    app.health.note_heartbeat();
    Ok(())
}

async fn expire(app: &Arc<App>) -> Result<()> {
    let (now, store) = (time::now(), &app.store);
    app.table.evict_idle(now);
    app.presence.forget_the_gone(now);
    app.limits.forget_the_idle(now);
    sql!("DELETE FROM guesses WHERE ends_at < $1", now).commit(store).await?;
    sql!(
        "DELETE FROM presence WHERE connected_at IS NULL AND dropped_at < $1 AND polled_at < $1",
        now - 10 * time::MINUTE
    )
    .commit(store)
    .await?;
    sql!("DELETE FROM tokens WHERE hash IN (SELECT hash FROM tokens WHERE expires_at < $1 LIMIT 1000)", now).commit(store).await?;
    for lobby in sql!("SELECT id FROM lobbies WHERE expires_at < $1 LIMIT 500", now)
        .list::<LobbyId>(store)
        .await?
    {
        lobby::hosting::expire(app, &lobby, now).await?;
    }
    for player in sql!("SELECT id FROM players WHERE expires_at < $1 LIMIT 500", now)
        .list::<PlayerId>(store)
        .await?
    {
        crate::accounts::players::expire(app, &player, now).await?;
    }
    Ok(())
}
