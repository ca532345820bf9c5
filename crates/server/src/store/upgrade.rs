//! Making a database fit to serve: its tables made, or migrated after a copy is put aside.

use super::backup;
use super::connection::Db;
use super::location::Location;
use super::pool::Access;
use super::{maintenance, schema};
use crate::error::Error;

pub(super) async fn upgrade(location: &Location) -> Result<(), Error> {
    let failure = |cause| location.failure(cause);
    let pool = maintenance::pool(location, Access::ReadWrite);
    let mut tx = maintenance::begin_migration(&pool).await.map_err(failure)?;
    let found = schema::version(&mut tx).await.map_err(failure)?;
    maintenance::ensure_known(found)?;
    ensure_utf8(&mut tx, location).await?;
    if (1..schema::LATEST).contains(&found) {
        copy_aside(location, found).await?;
        tracing::info!(from = found, to = schema::LATEST, "migrating the database");
    }
    schema::migrate(&mut tx, found, schema::LATEST).await.map_err(failure)?;
    tx.commit().await.map_err(failure)?;
    pool.close().await;
    Ok(())
}

/// In any other encoding, PostgreSQL would refuse the first name that it cannot spell.
async fn ensure_utf8(db: &mut Db, location: &Location) -> Result<(), Error> {
    if location.file().is_some() {
        return Ok(());
    }
    let query = super::sql!("SELECT current_setting('server_encoding')");
    let encoding: String = query.one(db).await.map_err(|cause| location.failure(cause))?;
    if encoding != "UTF8" {
        return Err(location.failure(format!(
            "its encoding is {encoding}, and names need UTF-8; make one with `createdb --encoding=UTF8 --template=template0`"
        )));
    }
    Ok(())
}

/// Keeps the way back to the version that wrote a SQLite file. PostgreSQL's is its operator's.
async fn copy_aside(location: &Location, version: u32) -> Result<(), Error> {
    let Some(copy) = location.sibling(&format!(".schema-{version}.backup")) else {
        return Ok(());
    };
    backup::copy_to_file(location, &copy).await?;
    tracing::info!(copy = copy.shown, "copied the database aside");
    Ok(())
}
