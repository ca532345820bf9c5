//! Connections for work on a whole database: migrating it, copying it, an operator's command.

use std::sync::Arc;
use std::time::Duration;

use super::connection::{Db, Tx};
use super::error::Result;
use super::location::Location;
use super::lock::AdvisoryLock;
use super::pool::{Access, Pool};
use super::schema;
use crate::error::Error;

/// One statement may have to go through every game ever played.
const DEADLINE: Duration = Duration::from_hours(6);

pub(super) fn pool(location: &Location, access: Access) -> Arc<Pool> {
    Pool::new(&location.backend, access, 1, DEADLINE)
}

pub(super) async fn begin_migration(pool: &Arc<Pool>) -> Result<Tx> {
    let mut tx = Db::from_pool(pool).await?.begin().await?;
    AdvisoryLock::Migration.take(&mut tx).await?;
    Ok(tx)
}

pub(super) fn ensure_known(found: u32) -> Result<(), Error> {
    if found > schema::LATEST {
        return Err(Error::NewerDatabase { found, known: schema::LATEST });
    }
    Ok(())
}

/// The schema of a database that must be Parlor's already.
pub(super) async fn existing_version(db: &mut Db, location: &Location) -> Result<u32, Error> {
    match schema::version(db).await.map_err(|cause| location.failure(cause))? {
        0 => Err(location.failure("it holds nothing of Parlor's")),
        version => Ok(version),
    }
}

pub(crate) async fn has_latest_schema(db: &mut Db) -> Result<bool> {
    Ok(schema::version(db).await? == schema::LATEST)
}

/// A connection for an operator's command that needs today's tables. An older server may be running,
/// so the database is not migrated.
pub(crate) async fn open_current(location: &Location) -> Result<Db, Error> {
    let mut db = open_unmigrated(location).await?;
    if !has_latest_schema(&mut db).await.map_err(|cause| location.failure(cause))? {
        return Err(location
            .failure("it is from an older Parlor; run this version's `parlor serve` on it first"));
    }
    Ok(db)
}

/// A connection to a database in whatever schema it has, which is left as it is. The caller may
/// use only what every schema has.
pub(crate) async fn open_unmigrated(location: &Location) -> Result<Db, Error> {
    let pool = pool(location, Access::ReadWrite);
    let mut db = Db::from_pool(&pool).await.map_err(|cause| location.failure(cause))?;
    ensure_known(existing_version(&mut db, location).await?)?;
    Ok(db)
}
