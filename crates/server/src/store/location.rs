//! Where a database is.

use std::fs::{File, TryLockError};
use std::path::PathBuf;

use sqlx::ConnectOptions;
use sqlx::postgres::PgConnectOptions;

use super::DbError;
use crate::error::Error;

#[derive(Clone)]
pub(crate) struct Location {
    pub(super) backend: Backend,
    /// As it was given, but without a URL's password or parameters.
    pub(super) shown: String,
}

#[derive(Clone)]
pub(super) enum Backend {
    /// Absolute, so that no name is special to SQLite.
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl Location {
    /// Reads a file's path or a `postgres://` URL.
    pub(crate) fn parse(text: &str) -> Result<Location, Error> {
        let shown = without_secrets(text);
        let backend = match text.split_once("://") {
            None => std::path::absolute(text).map(Backend::Sqlite).map_err(DbError::from),
            Some(("postgres" | "postgresql", _)) => postgres(text),
            Some(_) => Err(DbError::permanent("give a file's path or a postgres:// URL")),
        };
        match backend {
            Ok(backend) => Ok(Location { backend, shown }),
            Err(cause) => Err(Error::Database { location: shown, cause: cause.to_string() }),
        }
    }

    /// As [`Location::parse`], for commands that must not make a new file by a slip of the name.
    pub(crate) fn parse_existing(text: &str) -> Result<Location, Error> {
        let location = Location::parse(text)?;
        if location.file().is_some_and(|path| !path.is_file()) {
            return Err(location.failure("there is no such file"));
        }
        Ok(location)
    }

    pub(super) fn file(&self) -> Option<&PathBuf> {
        match &self.backend {
            Backend::Sqlite(path) => Some(path),
            Backend::Postgres(_) => None,
        }
    }

    /// The file whose name is this one's with `suffix` added. None for PostgreSQL.
    pub(super) fn sibling(&self, suffix: &str) -> Option<Location> {
        let mut path = self.file()?.clone();
        path.as_mut_os_string().push(suffix);
        Some(Location { backend: Backend::Sqlite(path), shown: format!("{}{suffix}", self.shown) })
    }

    pub(crate) fn failure(&self, cause: impl std::fmt::Display) -> Error {
        Error::Database { location: self.shown.clone(), cause: cause.to_string() }
    }

    /// Keeps a second server off a SQLite file, through which nodes have no way to wake each
    /// other. The claim lasts as long as the file that is returned is kept open.
    pub(crate) fn claim(&self) -> Result<Option<File>, Error> {
        let Some(Location { backend: Backend::Sqlite(path), .. }) = self.sibling("-lock") else {
            return Ok(None);
        };
        let lock = File::create(path).map_err(|cause| self.failure(cause))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Error::DatabaseInUse(self.shown.clone())),
            // Some file systems have no locks, and that is no reason not to serve.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(lock)),
        }
    }
}

fn postgres(url: &str) -> Result<Backend, DbError> {
    let options: PgConnectOptions = url.parse()?;
    // Poolers refuse `extra_float_digits`, and numbers travel in binary anyway.
    let options = options.disable_statement_logging().extra_float_digits(None);
    Ok(Backend::Postgres(Box::new(options)))
}

fn without_secrets(location: &str) -> String {
    let Some((scheme, rest)) = location.split_once("://") else {
        return location.to_owned();
    };
    let after_the_user = rest.rsplit('@').next().unwrap_or(rest);
    let before_the_parameters = after_the_user.split('?').next().unwrap_or(after_the_user);
    format!("{scheme}://{before_the_parameters}")
}
