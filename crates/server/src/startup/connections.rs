//! Accepting connections.

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio_util::sync::CancellationToken;

use crate::health::Health;
use crate::tasks::Tasks;

/// After a restart every client comes back at once.
const BACKLOG: u32 = 4096;
/// An idle connection is closed after this too, which is longer than proxies keep theirs.
const TIME_TO_SEND_HEADERS: Duration = Duration::from_secs(75);
const LARGEST_HEADERS: usize = 64 * 1024;
const LONGEST_LINGER: Duration = Duration::from_secs(5);
const MOST_TO_DISCARD: u64 = 128 << 20;
const PAUSE_AFTER_A_FAILURE: Duration = Duration::from_millis(100);
const BETWEEN_COMPLAINTS: Duration = Duration::from_secs(10);

pub(super) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let a second server take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub(super) async fn accept(
    listener: TcpListener,
    router: Router,
    tasks: Tasks,
    health: Arc<Health>,
) {
    let mut complained_at: Option<Instant> = None;
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                tasks.spawn_to_finish(serve(
                    stream,
                    peer,
                    router.clone(),
                    tasks.stopping().clone(),
                ));
            }
            // That client gave up, which says nothing about the next.
            Err(cause) if cause.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(cause) => {
                // Most likely the process is out of file descriptors, and a player is shut out.
                health.note_outage();
                if complained_at.is_none_or(|at| at.elapsed() > BETWEEN_COMPLAINTS) {
                    tracing::warn!(%cause, "cannot accept connections, so clocks wait");
                    complained_at = Some(Instant::now());
                }
                tokio::time::sleep(PAUSE_AFTER_A_FAILURE).await;
            }
        }
    }
}

async fn serve(stream: TcpStream, peer: SocketAddr, router: Router, stopping: CancellationToken) {
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.call(request)
    });
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(TIME_TO_SEND_HEADERS)
        .max_buf_size(LARGEST_HEADERS)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    if stopping.run_until_cancelled(&mut connection).await.is_none() {
        Pin::new(&mut connection).graceful_shutdown();
        let _ = connection.await;
    } else if let Some(parts) = connection.into_parts() {
        stopping.run_until_cancelled(linger(parts.io.into_inner())).await;
    }
}

/// A request may be refused before its body has come. Closing then would reset the connection, and a
/// proxy or a browser that is still sending would lose the answer.
async fn linger(mut stream: TcpStream) {
    let _ = stream.shutdown().await;
    let (mut rest, mut nowhere) = (stream.take(MOST_TO_DISCARD), tokio::io::sink());
    let _ = tokio::time::timeout(LONGEST_LINGER, tokio::io::copy(&mut rest, &mut nowhere)).await;
}
