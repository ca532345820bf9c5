//! Work of which only one transaction may be under way, on all nodes together.

use super::connection::Db;
use super::error::Result;
use super::sql::sql;
use super::statement::Dialect;

/// The numbers are those of PostgreSQL's advisory locks, so nodes of different versions must agree
/// on them.
#[derive(Clone, Copy)]
pub(crate) enum AdvisoryLock {
    Migration = 31_410_001,
    QuickMatch = 31_410_002,
    /// Shared by those that rate new games, and taken to rate old ones again.
    Ratings = 31_410_003,
    /// So that two administrators cannot each take the other's role.
    Administration = 31_410_004,
}

impl AdvisoryLock {
    /// Waits for the lock, and holds it until the transaction ends.
    pub(crate) async fn take(self, tx: &mut Db) -> Result<()> {
        self.ask(tx, "SELECT 1 FROM pg_advisory_xact_lock($1)").await
    }

    /// The same, but waits only for whoever has taken it, and not for others who share it.
    pub(crate) async fn share(self, tx: &mut Db) -> Result<()> {
        self.ask(tx, "SELECT 1 FROM pg_advisory_xact_lock_shared($1)").await
    }

    async fn ask(self, tx: &mut Db, statement: &'static str) -> Result<()> {
        match tx.dialect() {
            // It has only one writer anyway.
            Dialect::Sqlite => Ok(()),
            Dialect::Postgres => sql!(statement, self as i64).run(tx).await,
        }
    }
}
