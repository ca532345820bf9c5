//! One connection in use, and one transaction. Every call has a deadline.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use tokio::sync::mpsc;
use tokio::time::timeout;

use super::error::{DbError, ErrorKind, Result};
use super::pool::{Connection, Lease, Pool};
use super::statement::{Chunk, Dialect, Output, Statement};
use super::{postgres, sqlite};

/// A connection, which goes back to its pool when this is dropped.
pub(crate) struct Db {
    /// Taken out for each call, so that one which is cancelled or overdue closes the connection.
    lease: Option<Lease>,
    pool: Arc<Pool>,
    is_in_transaction: bool,
    /// The caller has a thread to itself, so SQLite can be called there with no hop to another.
    pub(super) may_block: bool,
}

/// What a driver is asked to do.
enum Call {
    Statement(Statement),
    Script(&'static str),
    Stream(String, mpsc::Sender<Chunk>),
}

impl Db {
    pub(super) async fn from_pool(pool: &Arc<Pool>) -> Result<Db> {
        let lease = Some(pool.lease().await?);
        Ok(Db { lease, pool: pool.clone(), is_in_transaction: false, may_block: false })
    }

    pub(super) fn dialect(&self) -> Dialect {
        self.pool.dialect()
    }

    /// Begins a transaction that will write.
    pub(crate) async fn begin(self) -> Result<Tx> {
        // A deferred SQLite transaction can fail at its first write, whatever the busy timeout.
        self.begin_with("BEGIN IMMEDIATE", "BEGIN").await
    }

    /// Begins a transaction that reads the database as it stands at one instant.
    pub(crate) async fn begin_snapshot(self) -> Result<Tx> {
        self.begin_with("BEGIN", "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await
    }

    async fn begin_with(mut self, sqlite: &'static str, postgres: &'static str) -> Result<Tx> {
        self.is_in_transaction = true;
        let script = match self.dialect() {
            Dialect::Sqlite => sqlite,
            Dialect::Postgres => postgres,
        };
        self.execute_script(script).await?;
        Ok(Tx(self))
    }

    pub(super) async fn execute(&mut self, statement: Statement) -> Result<Output> {
        self.call(Call::Statement(statement)).await
    }

    pub(super) async fn execute_script(&mut self, script: &'static str) -> Result<()> {
        self.call(Call::Script(script)).await.map(drop)
    }

    /// Sends a query's rows a chunk at a time, until there are no more or nobody wants them.
    pub(super) async fn stream(
        &mut self,
        query: String,
        chunks: mpsc::Sender<Chunk>,
    ) -> Result<()> {
        self.call(Call::Stream(query, chunks)).await.map(drop)
    }

    async fn call(&mut self, call: Call) -> Result<Output> {
        let Some(mut lease) = self.lease.take() else {
            return Err(DbError::new(ErrorKind::Transient, "the connection was lost"));
        };
        let outcome = match &mut lease.connection {
            Connection::Sqlite(connection) if self.may_block => call_sqlite(connection, call),
            Connection::Sqlite(connection) => {
                let interrupter = Interrupter(Some(connection.get_interrupt_handle()));
                let hop = tokio::task::spawn_blocking(move || call_on_lease(lease, call));
                let outcome;
                (lease, outcome) = timeout(self.pool.deadline, hop).await??;
                interrupter.disarm();
                outcome
            }
            Connection::Postgres(connection) => {
                let answer = timeout(self.pool.deadline, Box::pin(call_postgres(connection, call)));
                match answer.await.unwrap_or_else(|elapsed| Err(elapsed.into())) {
                    Err(error) if error.kind == ErrorKind::Transient => {
                        self.pool.discard_idle();
                        return Err(error);
                    }
                    outcome => outcome,
                }
            }
        };
        self.lease = Some(lease);
        outcome
    }
}

impl Drop for Db {
    fn drop(&mut self) {
        let Some(mut lease) = self.lease.take() else { return };
        match &mut lease.connection {
            Connection::Sqlite(connection) => {
                if connection.is_autocommit() || connection.execute_batch("ROLLBACK").is_ok() {
                    self.pool.give_back(lease);
                }
            }
            Connection::Postgres(_) if !self.is_in_transaction => self.pool.give_back(lease),
            Connection::Postgres(_) => {
                if let Ok(runtime) = tokio::runtime::Handle::try_current() {
                    runtime.spawn(roll_back(self.pool.clone(), lease));
                }
            }
        }
    }
}

async fn roll_back(pool: Arc<Pool>, mut lease: Lease) {
    let Connection::Postgres(connection) = &mut lease.connection else { return };
    let rollback = postgres::execute_script(connection, "ROLLBACK");
    if let Ok(Ok(())) = timeout(pool.deadline, rollback).await {
        pool.give_back(lease);
    }
}

fn call_on_lease(lease: Lease, call: Call) -> (Lease, Result<Output>) {
    let outcome = match &lease.connection {
        Connection::Sqlite(connection) => call_sqlite(connection, call),
        Connection::Postgres(_) => Err(DbError::permanent("only SQLite's calls block")),
    };
    (lease, outcome)
}

fn call_sqlite(connection: &rusqlite::Connection, call: Call) -> Result<Output> {
    match call {
        Call::Statement(statement) => return sqlite::execute(connection, &statement),
        Call::Script(script) => connection.execute_batch(script)?,
        Call::Stream(query, chunks) => sqlite::stream(connection, &query, &chunks)?,
    }
    Ok(Output::default())
}

async fn call_postgres(connection: &mut sqlx::PgConnection, call: Call) -> Result<Output> {
    match call {
        Call::Statement(statement) => return postgres::execute(connection, statement).await,
        Call::Script(script) => postgres::execute_script(connection, script).await?,
        Call::Stream(query, chunks) => postgres::stream(connection, query, &chunks).await?,
    }
    Ok(Output::default())
}

/// Stops a SQLite statement that nobody waits for any longer.
struct Interrupter(Option<rusqlite::InterruptHandle>);

impl Interrupter {
    fn disarm(mut self) {
        self.0 = None;
    }
}

impl Drop for Interrupter {
    fn drop(&mut self) {
        if let Some(handle) = &self.0 {
            handle.interrupt();
        }
    }
}

/// A transaction, which is undone if it is dropped.
pub(crate) struct Tx(Db);

impl Tx {
    pub(crate) async fn commit(self) -> Result<()> {
        self.end_with("COMMIT").await.map(drop)
    }

    /// Undoes the transaction, and gives its connection for another.
    pub(crate) async fn roll_back(self) -> Result<Db> {
        self.end_with("ROLLBACK").await
    }

    async fn end_with(self, script: &'static str) -> Result<Db> {
        let Tx(mut db) = self;
        db.execute_script(script).await?;
        db.is_in_transaction = false;
        Ok(db)
    }
}

impl Deref for Tx {
    type Target = Db;

    fn deref(&self) -> &Db {
        &self.0
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut Db {
        &mut self.0
    }
}
