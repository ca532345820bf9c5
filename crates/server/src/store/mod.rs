//! The database: SQLite for one node, or PostgreSQL for any number, with the SQL written once.
//!
//! The statements themselves are in each domain's `queries` module.

mod backup;
mod connection;
mod document;
mod error;
mod location;
mod lock;
mod maintenance;
mod own_thread;
mod pool;
mod postgres;
mod rules;
mod schema;
mod sql;
mod sqlite;
mod statement;
mod upgrade;
mod value;

use std::sync::Arc;
use std::time::Duration;

pub use backup::backup;
pub(crate) use connection::{Db, Tx};
pub(crate) use document::{
    Document, Json, StoredSettings, documents, stored_players, stored_settings,
};
pub(crate) use error::{DbError, ErrorKind, Result};
use location::Backend;
pub(crate) use location::Location;
pub(crate) use lock::AdvisoryLock;
pub(crate) use maintenance::{has_latest_schema, open_current, open_unmigrated};
use own_thread::OwnThread;
use pool::{Access, Pool};
pub(crate) use postgres::Subscription;
pub(crate) use rules::{RulesetName, stored_rules};
pub(crate) use sql::{Sql, row, sql};
use tokio::sync::Mutex;
use tokio::time::timeout;
pub(crate) use value::{FromRow, Row, ToValue, Value, columns, stored_by_name, with_guest_mark};

use crate::error::Error;

/// Long for any healthy call, and short enough that a client is still there to be told 503.
const DEADLINE: Duration = Duration::from_secs(4);
/// A file is never away, only busy; and an export may be large.
const LONG_DEADLINE: Duration = Duration::from_secs(30);
const MOST_TRIES_AFTER_DEADLOCKS: u32 = 3;

/// Each kind of work has connections of its own, so that none waits behind a slower kind.
///
/// No task may wait for a game's lock, or for a second connection, while it holds one.
#[derive(Clone)]
pub(crate) struct Store(Arc<Pools>);

struct Pools {
    backend: Backend,
    moves: Arc<Pool>,
    /// None on PostgreSQL, whose calls do not block.
    thread_for_moves: Option<OwnThread>,
    /// On SQLite, the same one connection as `moves`.
    writes: Arc<Pool>,
    /// Other writes queue here for it, so that at most one is ever ahead of a batch of moves.
    turnstile: Mutex<()>,
    play: Arc<Pool>,
    pages: Arc<Pool>,
    exports: Arc<Pool>,
}

impl Store {
    /// Opens the database, making or migrating its tables.
    pub(crate) async fn open(location: &Location) -> Result<Store, Error> {
        let store =
            Store::new(location.backend.clone()).map_err(|cause| location.failure(cause))?;
        // The upgrade would wait far longer for a database that does not answer.
        for pool in [&store.0.moves, &store.0.play] {
            pool.fill().await.map_err(|cause| location.failure(cause))?;
        }
        upgrade::upgrade(location).await?;
        Ok(store)
    }

    fn new(backend: Backend) -> Result<Store> {
        let pool = |size, deadline| Pool::new(&backend, Access::ReadWrite, size, deadline);
        let pools = match backend {
            Backend::Sqlite(_) => {
                let writer = pool(1, LONG_DEADLINE);
                Pools {
                    moves: writer.clone(),
                    thread_for_moves: Some(OwnThread::start()?),
                    writes: writer,
                    turnstile: Mutex::new(()),
                    play: pool(2, LONG_DEADLINE),
                    pages: pool(2, LONG_DEADLINE),
                    exports: pool(2, LONG_DEADLINE),
                    backend,
                }
            }
            Backend::Postgres(_) => Pools {
                moves: pool(1, DEADLINE),
                thread_for_moves: None,
                writes: pool(5, DEADLINE),
                turnstile: Mutex::new(()),
                play: pool(3, DEADLINE),
                pages: pool(3, DEADLINE),
                exports: pool(2, LONG_DEADLINE),
                backend,
            },
        };
        Ok(Store(Arc::new(pools)))
    }

    /// Whether other nodes may be using the database too.
    pub(crate) fn is_shared(&self) -> bool {
        matches!(self.0.backend, Backend::Postgres(_))
    }

    /// A connection for what a move needs: a token, a game, a few rows by their keys.
    pub(crate) async fn read_for_play(&self) -> Result<Db> {
        Db::from_pool(&self.0.play).await
    }

    /// A connection for a page's worth of rows.
    pub(crate) async fn read(&self) -> Result<Db> {
        Db::from_pool(&self.0.pages).await
    }

    /// A connection for as many rows as a contest has.
    pub(crate) async fn read_for_export(&self) -> Result<Db> {
        Db::from_pool(&self.0.exports).await
    }

    /// A connection for single statements that write.
    pub(crate) async fn write(&self) -> Result<Db> {
        if self.is_shared() {
            return Db::from_pool(&self.0.writes).await;
        }
        let _turn = timeout(LONG_DEADLINE, self.0.turnstile.lock()).await?;
        Db::from_pool(&self.0.writes).await
    }

    pub(crate) async fn begin(&self) -> Result<Tx> {
        self.write().await?.begin().await
    }

    /// Does `work` on the moves' own connection, ahead of any other write.
    ///
    /// With SQLite all of it runs on a thread that may block, which saves a hop for each statement.
    pub(crate) async fn write_moves<T, F>(&self, work: impl FnOnce(Db) -> F) -> Result<T>
    where
        T: Send + 'static,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        let mut db = Db::from_pool(&self.0.moves).await?;
        let Some(thread) = &self.0.thread_for_moves else {
            return work(db).await;
        };
        db.may_block = true;
        timeout(LONG_DEADLINE, thread.run(work(db))).await?
    }

    /// Begins to hear the NOTIFYs on a channel.
    pub(crate) async fn subscribe(&self, channel: &str) -> Result<Subscription> {
        let Backend::Postgres(options) = &self.0.backend else {
            return Err(DbError::permanent("SQLite has no channels"));
        };
        timeout(DEADLINE, Subscription::open(options, channel)).await?
    }

    pub(crate) async fn close(&self) {
        let Pools { moves, writes, play, pages, exports, .. } = &*self.0;
        for pool in [exports, pages, play, writes, moves] {
            pool.close().await;
        }
    }
}

/// Runs a transaction, and runs it again if PostgreSQL undid it to break a deadlock.
pub(crate) async fn despite_deadlock<T, F: Future<Output = Result<T>>>(
    transaction: impl Fn() -> F,
) -> Result<T> {
    for _ in 1..MOST_TRIES_AFTER_DEADLOCKS {
        match transaction().await {
            Err(cause) if cause.kind == ErrorKind::Deadlock => {
                tracing::warn!(%cause, "database error");
            }
            outcome => return outcome,
        }
    }
    transaction().await
}
