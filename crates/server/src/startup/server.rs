//! Starting and stopping.

use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use tokio::net::TcpListener;

use super::services::{self, Node};
use super::{connections, router, upkeep};
use crate::config::{self, Config, Site};
use crate::error::Error;
use crate::game::WriterTask;
use crate::league::LocalRunner;
use crate::store::{Location, Store};

/// How long requests under way may take to finish once the server is told to stop.
const LONGEST_DRAIN: Duration = Duration::from_secs(5);

/// A server that has its port and its database, and is ready to run.
pub struct Server {
    node: Arc<Node>,
    writer: WriterTask,
    listener: TcpListener,
    router: Router,
    runner: LocalRunner,
    /// Keeps other servers off a SQLite file.
    claim: Option<File>,
}

impl Server {
    /// Takes the port and opens the database, making or migrating its tables. A SQLite file is
    /// copied aside before it is migrated.
    pub async fn bind(config: Config) -> Result<Server, Error> {
        let refused = |cause| Error::Listen { address: config.listen, cause };
        let listener = connections::listen(config.listen).map_err(refused)?;
        let bound = listener.local_addr().map_err(refused)?;
        let site = Site::new(config.public_url.as_deref(), bound);
        let location = Location::parse(&config.database)?;
        let claim = location.claim()?;
        let store = Store::open(&location).await?;
        let (node, writer) = services::build(&config, site, store)?;
        let node = Arc::new(node);
        node.app.scripts.load_stored().await?;
        node.app.scripts.update_offer().await?;
        node.app.packages.warn_of_missing_wheels().await;
        if let Some(cluster) = &node.cluster {
            cluster.heartbeat().await?;
        }
        let router = router::router(&node.app, config.web_app).map_err(Error::WebApp)?;
        let runner = LocalRunner { command: config.runner, url: config::own_url(bound) };
        Ok(Server { node, writer, listener, router, runner, claim })
    }

    /// The address to open, and the one that invitations use.
    pub fn url(&self) -> &str {
        &self.node.app.site.url
    }

    /// Whether only this machine can reach the server.
    pub fn is_local_only(&self) -> bool {
        self.node.app.site.is_local_only
    }

    /// Serves until `stop`, and then lets the requests under way finish.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<(), Error> {
        let Server { node, writer, listener, router, runner, claim } = self;
        let tasks = &node.app.tasks;
        upkeep::start(&node, writer);
        tasks.supervise("local runner", node.app.leagues.clone().keep_local_runner(runner));
        tasks.supervise(
            "listener",
            connections::accept(listener, router, tasks.clone(), node.app.health.clone()),
        );

        stop.await;
        tasks.stop(LONGEST_DRAIN).await;
        let leave = async {
            if let Some(cluster) = &node.cluster {
                let _ = cluster.leave().await;
            }
            node.app.store.close().await;
        };
        let _ = tokio::time::timeout(LONGEST_DRAIN, leave).await;
        drop(claim);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    async fn health_check(url: &str) -> String {
        let mut stream =
            tokio::net::TcpStream::connect(url.trim_start_matches("http://")).await.unwrap();
        stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n").await.unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).await.unwrap();
        answer
    }

    /// Nothing from outside makes a task panic, so this one is planted in a real server.
    #[tokio::test]
    async fn the_health_check_fails_once_a_supervised_task_has_died_and_the_log_says_why() {
        let folder = tempfile::tempdir().unwrap();
        let log_path = folder.path().join("log");
        let log = tracing_subscriber::fmt().with_writer(File::create(&log_path).unwrap()).finish();
        let _logging = tracing::subscriber::set_default(log);
        let config = Config {
            listen: "127.0.0.1:0".parse().unwrap(),
            database: folder.path().join("parlor.db").display().to_string(),
            ..Config::default()
        };
        let server = Server::bind(config).await.unwrap();
        let url = server.url().to_owned();
        let tasks = server.node.app.tasks.clone();
        let checks = async {
            assert!(health_check(&url).await.starts_with("HTTP/1.0 200"));
            tasks.supervise("planted", async { panic!("out of cheese") });
            while tasks.dead().is_none() {
                tokio::task::yield_now().await;
            }
            let answer = health_check(&url).await;
            assert!(answer.starts_with("HTTP/1.0 503") && answer.contains("planted"), "{answer}");
        };
        server.run(checks).await.unwrap();
        let log = std::fs::read_to_string(log_path).unwrap();
        assert!(log.contains("planted") && log.contains("out of cheese"), "{log}");
        // Those that the stop has ended are no news.
        assert_eq!(log.matches("has died").count(), 1, "{log}");
    }
}
