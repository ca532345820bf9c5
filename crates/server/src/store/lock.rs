//! Work of which only one transaction may be under way, on all nodes together.

use super::connection::Tx;
use super::error::Result;
use super::sql::sql;
use super::statement::Dialect;

/// The numbers are those of PostgreSQL's advisory locks, so nodes of different versions must agree
/// on them.
#[derive(Clone, Copy)]
pub(crate) enum AdvisoryLock {
    Migration = 31_410_001,
    QuickMatch = 31_410_002,
}

impl AdvisoryLock {
    /// Waits for the lock, and holds it until the transaction ends.
    pub(crate) async fn take(self, tx: &mut Tx) -> Result<()> {
        match tx.dialect() {
            // It has only one writer anyway.
            Dialect::Sqlite => Ok(()),
            Dialect::Postgres => {
                sql!("SELECT 1 FROM pg_advisory_xact_lock($1)", self as i64).run(tx).await
            }
        }
    }
}
