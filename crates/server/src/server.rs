//! Starting and stopping.

use std::fs::File;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use tokio::net::{TcpListener, TcpSocket};

use crate::app::App;
use crate::cluster::{self, Hints};
use crate::game::{duty, writer};
use crate::health::Health;
use crate::limits::Limits;
use crate::store::{self, Store};
use crate::{Config, config, http, ids, upkeep};

/// How long requests under way may take to finish once the server is told to stop.
const LONGEST_DRAIN: Duration = Duration::from_secs(5);

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("cannot listen on {address}: {cause}; choose another address with --listen")]
    Listen { address: SocketAddr, cause: io::Error },
    #[error("cannot use the database {location}: {cause}")]
    Database { location: String, cause: String },
    #[error(
        "another Parlor is serving {0}; stop it, name another file with --db, or share a PostgreSQL database"
    )]
    DatabaseInUse(String),
    #[error(
        "this database has schema {found}, from a newer Parlor; this version knows up to {known}, so upgrade it"
    )]
    NewerDatabase { found: u32, known: u32 },
    #[error("{0} already holds data; name a new file or an empty database")]
    TargetNotEmpty(String),
    #[error("cannot read the web app's folder: {0}")]
    WebApp(io::Error),
    #[error("{0}")]
    Refused(String),
}

/// A server that has its port and its database, and is ready to run.
pub struct Server {
    app: Arc<App>,
    listener: TcpListener,
    router: Router,
    queue: writer::Queue,
    database: String,
    _claim: Option<File>,
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let a second server take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // After a restart every client comes back at once.
    socket.listen(4096)
}

impl Server {
    pub async fn bind(config: Config) -> Result<Server, Error> {
        let refused = |cause| Error::Listen { address: config.listen, cause };
        let listener = listen(config.listen).map_err(refused)?;
        let reachable = config::reachable(listener.local_addr().map_err(refused)?);
        let claim = store::claim(&config.database)?;
        let store = Store::open(&config.database).await?;
        let (writer, queue) = writer::channel();
        let app = Arc::new(App {
            node: ids::id(),
            is_local_only: config.public_url.is_none() && reachable.ip().is_loopback(),
            url: config.public_url.map_or_else(
                || format!("http://{reachable}"),
                |url| url.trim_end_matches('/').to_owned(),
            ),
            trusted_proxies: config.trusted_proxies,
            stakes: config.stakes,
            hints: Hints::new(store.is_shared()),
            health: Health::new(!store.is_shared()),
            limits: Limits::new(config.rate_limits),
            store,
            writer,
            table: Default::default(),
            alarms: Default::default(),
            advancing: Default::default(),
            thinkers: Default::default(),
            outlooks: Default::default(),
            hashers: Default::default(),
            reviews: Default::default(),
            presence: Default::default(),
            feeds: Default::default(),
            metrics: Default::default(),
            board_changes: Default::default(),
            stopping: Default::default(),
            unfinished: Default::default(),
        });
        upkeep::heartbeat(&app).await.map_err(|problem| Error::Refused(problem.to_string()))?;
        let router = http::router(&app, config.web_app).map_err(Error::WebApp)?;
        Ok(Server { app, listener, router, queue, database: config.database, _claim: claim })
    }

    /// The address to open, and the one that invitations use.
    pub fn url(&self) -> &str {
        &self.app.url
    }

    /// Whether only this machine can reach the server.
    pub fn is_local_only(&self) -> bool {
        self.app.is_local_only
    }

    /// Serves until `stop`, and then lets the requests under way finish.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<(), Error> {
        let Server { app, listener, router, queue, database, _claim } = self;
        let writing = tokio::spawn(writer::run(app.clone(), queue));
        app.spawn(duty::run(app.clone()));
        if app.store.is_shared() {
            app.spawn(cluster::send_hints(app.clone()));
            app.spawn(cluster::hear_hints(app.clone(), database));
        }
        upkeep::start(&app);
        app.spawn(http::accept(app.clone(), listener, router));

        stop.await;
        app.stopping.cancel();
        app.unfinished.close();
        let _ = tokio::time::timeout(LONGEST_DRAIN, app.unfinished.wait()).await;
        writing.abort();
        let leave = async {
            if app.store.is_shared() {
                let _ = cluster::leave(&app).await;
            }
            app.store.close().await;
        };
        let _ = tokio::time::timeout(LONGEST_DRAIN, leave).await;
        Ok(())
    }
}
