//! Connections that are kept for their next use.
//!
//! sqlx has a pool, but it waits without a deadline for each connection that is given back, so
//! one that has gone silent keeps its place for ever.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use sqlx::{Connection as _, PgConnection};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::error::{DbError, ErrorKind, Result};
use super::location::Backend;
use super::statement::Dialect;
use super::{postgres, sqlite};

/// A connection to PostgreSQL may have died while it lay idle, but one in constant use has not.
const IDLE_BEFORE_A_PING: Duration = Duration::from_millis(200);
/// Past this, making a new connection is the better bet.
const TIME_TO_ANSWER_A_PING: Duration = Duration::from_millis(500);

pub(super) enum Connection {
    Sqlite(rusqlite::Connection),
    Postgres(PgConnection),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    ReadWrite,
    ReadOnly,
}

pub(super) struct Pool {
    backend: Backend,
    access: Access,
    /// The longest wait for a connection, and for the answer to each call on it.
    pub(super) deadline: Duration,
    places: Arc<Semaphore>,
    /// Each with the time at which it was given back.
    idle: Mutex<Vec<(Connection, Instant)>>,
}

/// A connection and its place in a pool. Dropping it closes the one and frees the other.
pub(super) struct Lease {
    pub(super) connection: Connection,
    _place: OwnedSemaphorePermit,
}

impl Pool {
    pub(super) fn new(
        backend: &Backend,
        access: Access,
        size: usize,
        deadline: Duration,
    ) -> Arc<Pool> {
        let places = Arc::new(Semaphore::new(size));
        Arc::new(Pool {
            backend: backend.clone(),
            access,
            deadline,
            places,
            idle: Mutex::default(),
        })
    }

    pub(super) fn dialect(&self) -> Dialect {
        match self.backend {
            Backend::Sqlite(_) => Dialect::Sqlite,
            Backend::Postgres(_) => Dialect::Postgres,
        }
    }

    pub(super) async fn lease(&self) -> Result<Lease> {
        timeout(self.deadline, self.lease_at_any_time()).await?
    }

    /// Opens every connection now, while the process still has file descriptors to spare.
    pub(super) async fn fill(&self) -> Result<()> {
        let mut leases = Vec::new();
        while self.places.available_permits() > 0 {
            leases.push(self.lease().await?);
        }
        leases.into_iter().for_each(|lease| self.give_back(lease));
        Ok(())
    }

    async fn lease_at_any_time(&self) -> Result<Lease> {
        let Ok(place) = self.places.clone().acquire_owned().await else {
            return Err(DbError::new(ErrorKind::Closed, "the server is stopping"));
        };
        let connection = match self.take_idle().await {
            Some(connection) => connection,
            None => Box::pin(self.connect()).await?,
        };
        Ok(Lease { connection, _place: place })
    }

    async fn take_idle(&self) -> Option<Connection> {
        let (mut connection, idle_since) = self.idle.lock().pop()?;
        if let Connection::Postgres(connection) = &mut connection
            && idle_since.elapsed() > IDLE_BEFORE_A_PING
            && !matches!(timeout(TIME_TO_ANSWER_A_PING, connection.ping()).await, Ok(Ok(())))
        {
            self.discard_idle();
            return None;
        }
        Some(connection)
    }

    async fn connect(&self) -> Result<Connection> {
        match &self.backend {
            Backend::Sqlite(path) => {
                let path = path.clone();
                let open = match self.access {
                    Access::ReadWrite => sqlite::open,
                    Access::ReadOnly => sqlite::open_read_only,
                };
                tokio::task::spawn_blocking(move || open(&path)).await?.map(Connection::Sqlite)
            }
            Backend::Postgres(options) => {
                postgres::open(options, self.deadline).await.map(Connection::Postgres)
            }
        }
    }

    /// Keeps a connection that is between calls and outside any transaction.
    pub(super) fn give_back(&self, lease: Lease) {
        if !self.places.is_closed() {
            self.idle.lock().push((lease.connection, Instant::now()));
        }
    }

    /// For when one connection is found dead, since whatever killed it has likely killed them all.
    pub(super) fn discard_idle(&self) {
        let discarded = std::mem::take(&mut *self.idle.lock());
        drop(discarded);
    }

    pub(super) async fn close(&self) {
        self.places.close();
        let idle = std::mem::take(&mut *self.idle.lock());
        for (connection, _) in idle {
            match connection {
                // The last one to close moves the log into the file, which takes a while.
                Connection::Sqlite(connection) => {
                    let _ = tokio::task::spawn_blocking(move || drop(connection)).await;
                }
                Connection::Postgres(connection) => {
                    let _ = timeout(TIME_TO_ANSWER_A_PING, connection.close()).await;
                }
            }
        }
    }
}
