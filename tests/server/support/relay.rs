//! A way to PostgreSQL whose open connections can go silent, as they do after a failover.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use super::Database;

#[derive(Default)]
struct Connection {
    /// The start of all that the client has sent.
    sent: Mutex<String>,
    is_silent: AtomicBool,
}

pub(crate) struct Relay {
    pub(crate) location: String,
    connections: Arc<Mutex<Vec<Arc<Connection>>>>,
}

impl Relay {
    pub(crate) async fn to(database: &Database) -> Relay {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let location = format!("postgres://parlor@{}/postgres", listener.local_addr().unwrap());
        let target = database.location.split(['@', '/']).nth(3).unwrap().to_owned();
        let relay = Relay { location, connections: Arc::default() };
        let connections = relay.connections.clone();
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let connection = Arc::new(Connection::default());
                connections.lock().unwrap().push(connection.clone());
                tokio::spawn(forward(
                    client,
                    TcpStream::connect(&target).await.unwrap(),
                    connection,
                ));
            }
        });
        relay
    }

    /// Silences the open connections on which these words were sent, and counts them.
    pub(crate) fn silence(&self, words: &str) -> usize {
        let connections = self.connections.lock().unwrap();
        let chosen = connections.iter().filter(|it| it.sent.lock().unwrap().contains(words));
        chosen.map(|it| it.is_silent.store(true, Ordering::Relaxed)).count()
    }
}

async fn forward(
    mut client: TcpStream,
    mut server: TcpStream,
    connection: Arc<Connection>,
) -> Option<()> {
    let (mut up, mut down) = ([0; 8192], [0; 8192]);
    client.set_nodelay(true).ok()?;
    server.set_nodelay(true).ok()?;
    loop {
        let (target, bytes) = tokio::select! {
            count = client.read(&mut up) => {
                let bytes = &up[..count.ok()?];
                let mut sent = connection.sent.lock().unwrap();
                if sent.len() < 100_000 {
                    sent.push_str(&String::from_utf8_lossy(bytes));
                }
                (&mut server, bytes)
            }
            count = server.read(&mut down) => (&mut client, &down[..count.ok()?]),
        };
        if connection.is_silent.load(Ordering::Relaxed) {
            // Neither side is even told that the other has closed.
            return std::future::pending().await;
        }
        target.write_all(Some(bytes).filter(|bytes| !bytes.is_empty())?).await.ok()?;
    }
}
