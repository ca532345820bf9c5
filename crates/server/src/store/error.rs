//! What can go wrong in a database call, and whether it is worth making again.

use std::fmt::Display;

use rusqlite::ErrorCode as Sqlite;

pub(crate) type Result<T, E = DbError> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct DbError {
    pub(crate) kind: ErrorKind,
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    /// The database is away, busy or full. The same call may work later.
    Transient,
    /// PostgreSQL undid the transaction to break a deadlock. It may be run again at once.
    Deadlock,
    /// The server is stopping, which is no fault.
    Closed,
    UniqueViolation,
    /// The statement or a row is wrong, and will be wrong the next time too.
    Permanent,
}

impl DbError {
    pub(crate) fn transient(message: impl Display) -> DbError {
        DbError::new(ErrorKind::Transient, message)
    }
    pub(super) fn new(kind: ErrorKind, message: impl Display) -> DbError {
        DbError { kind, message: message.to_string() }
    }

    pub(crate) fn permanent(message: impl Display) -> DbError {
        DbError::new(ErrorKind::Permanent, message)
    }

    pub(crate) fn is_permanent(&self) -> bool {
        matches!(self.kind, ErrorKind::UniqueViolation | ErrorKind::Permanent)
    }
}

impl From<sqlx::Error> for DbError {
    fn from(cause: sqlx::Error) -> DbError {
        use sqlx::Error::{Database, Io, PoolTimedOut, Protocol, Tls};
        let kind = match &cause {
            // A prepared statement is there twice, or not at all.
            Database(refusal) if matches!(refusal.code().as_deref(), Some("42P05" | "26000")) => {
                let hint = "a pooler is sharing connections, so set it to session mode";
                return DbError::permanent(format!("{cause}; {hint}"));
            }
            Database(refusal) => kind_of_sqlstate(&refusal.code().unwrap_or_default()),
            Io(_) | PoolTimedOut | Protocol(_) | Tls(_) => ErrorKind::Transient,
            _ => ErrorKind::Permanent,
        };
        DbError::new(kind, cause)
    }
}

/// The codes are those of the appendix "PostgreSQL Error Codes".
fn kind_of_sqlstate(code: &str) -> ErrorKind {
    /// Connection, rollback, resources, locks, the operator's intervention, and the system.
    const TRANSIENT_CLASSES: [&str; 6] = ["08", "40", "53", "55", "57", "58"];
    match code {
        "40P01" => ErrorKind::Deadlock,
        "23505" => ErrorKind::UniqueViolation,
        // A standby answered after a failover; a transaction was idle for too long.
        "25006" | "25P03" => ErrorKind::Transient,
        _ if TRANSIENT_CLASSES.iter().any(|class| code.starts_with(class)) => ErrorKind::Transient,
        _ => ErrorKind::Permanent,
    }
}

impl From<rusqlite::Error> for DbError {
    fn from(cause: rusqlite::Error) -> DbError {
        let Some(failure) = cause.sqlite_error() else {
            return DbError::permanent(cause);
        };
        let kind = match failure.code {
            Sqlite::DatabaseBusy
            | Sqlite::DatabaseLocked
            | Sqlite::FileLockingProtocolFailed
            | Sqlite::OutOfMemory
            | Sqlite::OperationInterrupted
            | Sqlite::SystemIoFailure
            | Sqlite::DiskFull
            | Sqlite::CannotOpen => ErrorKind::Transient,
            _ if failure.extended_code == rusqlite::ffi::SQLITE_CONSTRAINT_UNIQUE => {
                ErrorKind::UniqueViolation
            }
            _ => ErrorKind::Permanent,
        };
        DbError::new(kind, cause)
    }
}

impl From<std::io::Error> for DbError {
    fn from(cause: std::io::Error) -> DbError {
        DbError::new(ErrorKind::Transient, cause)
    }
}

impl From<tokio::task::JoinError> for DbError {
    fn from(cause: tokio::task::JoinError) -> DbError {
        let kind = if cause.is_cancelled() { ErrorKind::Closed } else { ErrorKind::Permanent };
        DbError::new(kind, cause)
    }
}

impl From<tokio::time::error::Elapsed> for DbError {
    fn from(_: tokio::time::error::Elapsed) -> DbError {
        DbError::new(ErrorKind::Transient, "the database did not answer in time")
    }
}
