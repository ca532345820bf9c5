//! The database: SQLite for one node, or PostgreSQL for any number.

mod copy;
mod schema;
mod sql;

use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::pool::PoolConnection;
use sqlx::{Any, AnyPool, ConnectOptions, Transaction};
use tokio::sync::{Mutex, MutexGuard};

pub use copy::backup;
pub(crate) use sql::{
    Columns, Db, Json, Parameter, Sql, Value, change_rows, columns, for_rows, read_variant, row,
    sql, variants,
};

use crate::Error;

/// After this long without a connection, a request is answered with 503.
const PATIENCE: Duration = Duration::from_secs(4);
/// A file is never away, only busy.
const PATIENCE_WITH_A_FILE: Duration = Duration::from_secs(30);
const SQLITE_READERS: u32 = 4;
const POSTGRES_READERS: u32 = 8;
const POSTGRES_WRITERS: u32 = 6;
/// PostgreSQL's code for it.
const DEADLOCK: &str = "40P01";
const MOST_TRIES: u32 = 3;

/// `FULL` makes a commit survive a power cut. Checkpoints are rare, because each one rewrites
/// the same few hot pages. Pages are small, because a commit changes a row or two in each.
const SQLITE_SETUP: &str = "PRAGMA busy_timeout = 4000; PRAGMA page_size = 2048; \
    PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; \
    PRAGMA fullfsync = ON; PRAGMA wal_autocheckpoint = 8000; PRAGMA journal_size_limit = 67108864; \
    PRAGMA temp_store = MEMORY; PRAGMA cache_size = -4000";
const POSTGRES_SETUP: &str = "SET idle_in_transaction_session_timeout = '30s'; SET lock_timeout = '30s'; \
    SET client_min_messages = warning; SET jit = off";

pub(crate) type Tx = Transaction<'static, Any>;

/// Work of which only one transaction may be under way, on all nodes together. The numbers are
/// those of PostgreSQL's advisory locks, so nodes of different versions must agree on them.
#[derive(Clone, Copy)]
pub(crate) enum Errand {
    Migration = 31_410_001,
    QuickMatch = 31_410_002,
}

/// No task may wait for a game's lock, or for a second connection, while it holds one.
#[derive(Clone)]
pub(crate) struct Store {
    readers: AnyPool,
    writers: AnyPool,
    /// Other writes queue here, so that at most one of them is ever ahead of a batch of moves.
    turnstile: Arc<Mutex<()>>,
    is_shared: bool,
}

pub(crate) fn is_postgres(location: &str) -> bool {
    location.starts_with("postgres://") || location.starts_with("postgresql://")
}

/// The location without a URL's password or parameters.
fn shown(location: &str) -> String {
    let Some((scheme, rest)) = location.split_once("://") else { return location.to_owned() };
    let place = rest.rsplit('@').next().unwrap_or(rest);
    format!("{scheme}://{}", place.split('?').next().unwrap_or(place))
}

pub(crate) fn failure(location: &str) -> impl Fn(sqlx::Error) -> Error {
    move |cause| Error::Database { location: shown(location), cause: cause.to_string() }
}

impl Store {
    /// Opens a SQLite file or a `postgres://` URL, making or migrating its tables.
    pub(crate) async fn open(location: &str) -> Result<Store, Error> {
        let store = Store::connect(location).await.map_err(failure(location))?;
        match schema::migrate(&store).await.map_err(failure(location))? {
            found if found > schema::VERSION => {
                Err(Error::NewerDatabase { found, known: schema::VERSION })
            }
            _ => Ok(store),
        }
    }

    /// As [`Store::open`], for commands that must not make a new file by a slip of the name.
    pub(crate) async fn open_existing(location: &str) -> Result<Store, Error> {
        if !is_postgres(location) && !Path::new(location).is_file() {
            return Err(Error::Database {
                location: shown(location),
                cause: "there is no such file".into(),
            });
        }
        Store::open(location).await
    }

    async fn connect(location: &str) -> sqlx::Result<Store> {
        sqlx::any::install_default_drivers();
        let is_shared = is_postgres(location);
        let options: AnyConnectOptions = if is_shared {
            location.parse()?
        } else if location.contains("://") {
            return Err(sqlx::Error::Configuration(
                "give a file's path or a postgres:// URL".into(),
            ));
        } else {
            // Absolute, so that no name is special to SQLite, and escaped whole, so that none is to a URL.
            let path = std::path::absolute(location)?;
            let escaped: String =
                form_urlencoded::byte_serialize(path.as_os_str().as_encoded_bytes()).collect();
            format!("sqlite:{}?mode=rwc", escaped.replace('+', "%20")).parse()?
        };
        let options = options.disable_statement_logging();
        // A pool would retry, and then report only that it had waited too long.
        sqlx::Connection::close(options.connect().await?).await?;
        let setup = if is_shared { POSTGRES_SETUP } else { SQLITE_SETUP };
        let pool = |size| {
            AnyPoolOptions::new()
                .max_connections(size)
                .acquire_timeout(if is_shared { PATIENCE } else { PATIENCE_WITH_A_FILE })
                .acquire_slow_threshold(PATIENCE)
                .test_before_acquire(false)
                // A connection may have died while it lay idle, but one in constant use has not.
                .before_acquire(move |db, idle| {
                    Box::pin(async move {
                        let is_doubtful = is_shared && idle.idle_for > Duration::from_millis(200);
                        Ok(!is_doubtful || sqlx::Connection::ping(db).await.is_ok())
                    })
                })
                .after_connect(move |db, _| {
                    Box::pin(async move { sqlx::Executor::execute(db, setup).await.map(drop) })
                })
                .connect_lazy_with(options.clone())
        };
        let (readers, writers) =
            if is_shared { (POSTGRES_READERS, POSTGRES_WRITERS) } else { (SQLITE_READERS, 1) };
        Ok(Store {
            readers: pool(readers),
            writers: pool(writers),
            turnstile: Arc::default(),
            is_shared,
        })
    }

    /// Whether other nodes may be using the database too.
    pub(crate) fn is_shared(&self) -> bool {
        self.is_shared
    }

    pub(crate) async fn read(&self) -> sqlx::Result<PoolConnection<Any>> {
        self.readers.acquire().await
    }

    /// A connection for single statements that write.
    pub(crate) async fn write(&self) -> sqlx::Result<PoolConnection<Any>> {
        let _turn = self.take_turn().await?;
        self.writers.acquire().await
    }

    pub(crate) async fn begin(&self) -> sqlx::Result<Tx> {
        let _turn = self.take_turn().await?;
        self.begin_first().await
    }

    /// As [`Store::begin`], once no other transaction is on the same errand.
    pub(crate) async fn begin_alone(&self, errand: Errand) -> sqlx::Result<Tx> {
        let mut tx = self.begin().await?;
        if self.is_shared {
            sql!("SELECT 1 FROM pg_advisory_xact_lock($1)", errand as i64).run(&mut tx).await?;
        }
        Ok(tx)
    }

    /// PostgreSQL has several writers, and needs no queue.
    async fn take_turn(&self) -> sqlx::Result<Option<MutexGuard<'_, ()>>> {
        if self.is_shared {
            return Ok(None);
        }
        let turn = tokio::time::timeout(PATIENCE_WITH_A_FILE, self.turnstile.lock()).await;
        turn.map(Some).map_err(|_| sqlx::Error::PoolTimedOut)
    }

    /// As [`Store::write`], ahead of the queue.
    pub(crate) async fn write_first(&self) -> sqlx::Result<PoolConnection<Any>> {
        self.writers.acquire().await
    }

    /// As [`Store::begin`], ahead of the queue.
    pub(crate) async fn begin_first(&self) -> sqlx::Result<Tx> {
        // A deferred SQLite transaction can fail at its first write, whatever the busy timeout.
        if self.is_shared {
            self.writers.begin().await
        } else {
            self.writers.begin_with("BEGIN IMMEDIATE").await
        }
    }

    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}

impl Sql {
    /// [`Sql::all`] on a connection of its own.
    pub(crate) async fn list<T: Columns>(self, store: &Store) -> sqlx::Result<Vec<T>> {
        self.all(&mut *store.read().await?).await
    }

    /// [`Sql::first`] on a connection of its own.
    pub(crate) async fn find<T: Columns>(self, store: &Store) -> sqlx::Result<Option<T>> {
        self.first(&mut *store.read().await?).await
    }

    /// [`Sql::run`] as a transaction of its own.
    pub(crate) async fn commit(self, store: &Store) -> sqlx::Result<u64> {
        self.run(&mut *store.write().await?).await
    }
}

/// Runs a transaction, and runs it again if PostgreSQL undid it to break a deadlock.
pub(crate) async fn despite_deadlock<T, F: Future<Output = sqlx::Result<T>>>(
    transaction: impl Fn() -> F,
) -> sqlx::Result<T> {
    for _ in 1..MOST_TRIES {
        match transaction().await {
            Err(sqlx::Error::Database(cause)) if cause.code().as_deref() == Some(DEADLOCK) => {
                tracing::warn!(%cause, "database error");
            }
            outcome => return outcome,
        }
    }
    transaction().await
}

/// Keeps a second server off a SQLite file, through which nodes have no way to wake each other.
pub(crate) fn claim(location: &str) -> Result<Option<File>, Error> {
    if location.contains("://") {
        return Ok(None);
    }
    let lock = File::create(format!("{location}-lock"))
        .map_err(|cause| failure(location)(cause.into()))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::DatabaseInUse(location.to_owned())),
        // Some file systems have no locks, and that is no reason not to serve.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(lock)),
    }
}
