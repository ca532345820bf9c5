//! Why a server could not start, or a command on its database failed.

use std::io;
use std::net::SocketAddr;

/// Why a server could not start, or a command on its database failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The address is taken, or is not this machine's.
    #[error("cannot listen on {address}: {cause}; choose another address with --listen")]
    Listen {
        /// The address that was asked for.
        address: SocketAddr,
        /// What the system said.
        cause: io::Error,
    },
    /// The database could not be reached, read or written.
    #[error("cannot use the database {location}: {cause}")]
    Database {
        /// Its path, or its URL without the password.
        location: String,
        /// What the database said.
        cause: String,
    },
    /// Another server has the SQLite file at this path.
    #[error(
        "another Parlor is serving {0}; stop it, name another file with --db, or share a PostgreSQL database"
    )]
    DatabaseInUse(String),
    /// A later version has migrated the database.
    #[error(
        "this database has schema {found}, from a newer Parlor; this version knows up to {known}, so upgrade it"
    )]
    NewerDatabase {
        /// The database's schema.
        found: u32,
        /// The latest schema that this version knows.
        known: u32,
    },
    /// A backup would have overwritten the data at this location.
    #[error("{0} already holds data; name a new file or an empty database")]
    TargetNotEmpty(String),
    /// The folder of [`WebApp::Folder`](crate::WebApp::Folder) could not be read.
    #[error("cannot read the web app's folder: {0}")]
    WebApp(io::Error),
    /// The request made no sense, for the reason given.
    #[error("{0}")]
    Refused(String),
}
