//! Several nodes on one PostgreSQL database, which alone coordinates them.
//!
//! A node tells the others what it has written by NOTIFY, outside any transaction. Those are only
//! hints: each node also compares its games with the database every few seconds.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_api::{GameId, LobbyId};
use sqlx::postgres::PgListener;
use tokio::sync::Notify;

use crate::app::App;
use crate::game::table;
use crate::live::{Topic, presence};
use crate::problem::Result;
use crate::store::{for_rows, row, sql};
use crate::time::{self, SECOND};

const CHANNEL: &str = "parlor";
/// A payload must stay under 8,000 bytes.
const HINTS_A_NOTICE: usize = 150;
const MOST_WAITING_HINTS: usize = 20_000;
/// A node that has missed its heartbeats for this long is taken for dead.
const LONGEST_SILENCE: i64 = 4 * SECOND;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Hint {
    Game(LobbyId, GameId),
    Lobby(LobbyId),
}

pub(crate) struct Hints {
    is_wanted: bool,
    waiting: Mutex<Vec<Hint>>,
    has_some: Notify,
}

impl Hints {
    pub(crate) fn new(is_wanted: bool) -> Hints {
        Hints { is_wanted, waiting: Mutex::default(), has_some: Notify::new() }
    }

    pub(crate) fn send(&self, hint: impl FnOnce() -> Hint) {
        if self.is_wanted {
            let mut waiting = self.waiting.lock();
            if waiting.len() < MOST_WAITING_HINTS {
                waiting.push(hint());
            }
            self.has_some.notify_one();
        }
    }
}

pub(crate) async fn send_hints(app: Arc<App>) {
    loop {
        app.hints.has_some.notified().await;
        let (mut hints, mut seen) =
            (std::mem::take(&mut *app.hints.waiting.lock()), HashSet::new());
        hints.retain(|hint| seen.insert(hint.clone()));
        for group in hints.chunks(HINTS_A_NOTICE) {
            let words = group.iter().map(|hint| match hint {
                Hint::Game(lobby, game) => format!(" {lobby}/{game}"),
                Hint::Lobby(lobby) => format!(" {lobby}"),
            });
            let notice = app.node.clone() + &words.collect::<String>();
            let _ = sql!("SELECT 1 FROM pg_notify($1, $2)", CHANNEL, notice)
                .list::<()>(&app.store)
                .await;
        }
    }
}

pub(crate) async fn hear_hints(app: Arc<App>, url: String) {
    loop {
        if let Err(cause) = listen(&app, &url).await {
            tracing::warn!(%cause, "cannot hear the other nodes; their moves arrive late");
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

async fn listen(app: &Arc<App>, url: &str) -> sqlx::Result<()> {
    let mut listener = PgListener::connect(url).await?;
    listener.listen(CHANNEL).await?;
    while let Some(notice) = listener.try_recv().await? {
        let mut words = notice.payload().split(' ');
        if words.next() == Some(&app.node) {
            continue;
        }
        let (mut games, mut lobbies) = (Vec::<(LobbyId, GameId)>::new(), Vec::<LobbyId>::new());
        for word in words {
            match word.split_once('/') {
                Some((lobby, game)) => games.push((lobby.into(), game.into())),
                None => lobbies.push(word.into()),
            }
        }
        games.retain(|(lobby, game)| {
            app.presence.has(lobby) || app.feeds.has(&Topic::Game(game.clone()))
        });
        // Side by side, but each lobby's in order: a game's end comes before the next one's start.
        games.sort_by(|a, b| a.0.cmp(&b.0));
        let by_lobby = games.chunk_by(|a, b| a.0 == b.0);
        futures_util::future::join_all(
            by_lobby.map(|games| announce(app, games.iter().map(|(_, game)| game))),
        )
        .await;
        lobbies.iter().for_each(|lobby| app.feeds.changed(&Topic::Lobby(lobby.clone())));
        let _ = presence::unseat_leavers(app, &lobbies).await;
    }
    Ok(())
}

async fn announce(app: &Arc<App>, games: impl Iterator<Item = &GameId>) {
    for game in games {
        if let Ok(mut open) = table::open(app, game).await {
            open.announce();
        }
    }
}

/// Finds whatever a lost hint would have told.
pub(crate) async fn resync(app: &Arc<App>) -> Result<()> {
    let (lobbies, mut versions) = (app.presence.lobbies(), app.table.versions());
    for topic in app.feeds.topics() {
        if let Topic::Game(game) = topic {
            versions.entry(game).or_insert(u32::MAX);
        }
    }
    let mut db = app.store.read().await?;
    let statement = "SELECT game FROM matches_now WHERE lobby IN ({rows}) AND state = 'playing'";
    let playing: Vec<GameId> =
        for_rows(&mut db, statement, lobbies.iter().map(|lobby| row![lobby]).collect()).await?;
    let statement = "SELECT v.column1 FROM (VALUES {rows}) AS v
        WHERE v.column2 <> (SELECT COALESCE(MAX(seq) + 1, 0) FROM events WHERE game = v.column1)";
    let mut changed: Vec<GameId> = for_rows(
        &mut db,
        statement,
        versions.iter().map(|(game, version)| row![game, version]).collect(),
    )
    .await?;
    drop(db);
    changed.extend(playing.into_iter().filter(|game| !versions.contains_key(game)));
    changed.sort();
    for game in changed {
        // A finished game that was not cached has been announced, unless to its watchers.
        drop(table::open(app, &game).await?);
        app.feeds.changed(&Topic::Game(game));
    }
    presence::unseat_leavers(app, &lobbies).await
}

/// Says that this node is alive, and learns whether all the others have been.
pub(crate) async fn heartbeat(app: &App) -> Result<()> {
    let mut db = app.store.write().await?;
    let asked_at = time::now();
    time::align(
        asked_at,
        sql!("SELECT (EXTRACT(EPOCH FROM clock_timestamp()) * 1000)::BIGINT").one(&mut db).await?,
    );
    let now = time::now();
    let is_known =
        sql!("UPDATE nodes SET seen_at = $2 WHERE id = $1", app.node, now).run(&mut db).await? > 0;
    if !is_known {
        sql!("INSERT INTO nodes (id, seen_at) VALUES ($1, $2)", app.node, now).run(&mut db).await?;
    }
    let shared = sql!(
        "WITH dead AS (DELETE FROM nodes WHERE seen_at < $1 RETURNING id),
            gone AS (DELETE FROM presence WHERE node IN (SELECT id FROM dead)),
            noted AS (UPDATE facts SET value = GREATEST(value, CASE WHEN EXISTS (SELECT 1 FROM dead) THEN $2 ELSE $3 END)
                WHERE name = 'outage' AND (value < $3 OR EXISTS (SELECT 1 FROM dead)) RETURNING value)
        SELECT COALESCE((SELECT value FROM noted), (SELECT value FROM facts WHERE name = 'outage')),
            (SELECT MIN(seen_at) FROM nodes WHERE id <> $4)",
        now - LONGEST_SILENCE,
        now,
        app.health.outage(),
        app.node
    );
    let (outage, others_seen_at): (i64, Option<i64>) = shared.one(&mut db).await?;
    drop(db);
    app.health.note_shared(outage, others_seen_at);
    presence::share(app, !is_known).await
}

/// Leaves this node's row to be found dead at once, so that its players' clocks wait for them.
pub(crate) async fn leave(app: &App) -> sqlx::Result<u64> {
    sql!("UPDATE nodes SET seen_at = 0 WHERE id = $1", app.node).commit(&app.store).await
}
