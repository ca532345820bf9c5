//! Accepting connections.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

use crate::app::App;

/// An idle connection is closed after this too, which is longer than proxies keep theirs.
const TIME_TO_SEND_HEADERS: Duration = Duration::from_secs(75);
const LARGEST_HEADERS: usize = 64 * 1024;

pub(crate) async fn accept(app: Arc<App>, listener: TcpListener, router: Router) {
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(cause) => {
                tracing::warn!(%cause, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let _ = stream.set_nodelay(true);
        let (router, stopping) = (TowerToHyperService::new(router.clone()), app.stopping.clone());
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            router.call(request)
        });
        app.spawn_to_finish(async move {
            let mut builder = http1::Builder::new();
            builder
                .timer(TokioTimer::new())
                .header_read_timeout(TIME_TO_SEND_HEADERS)
                .max_buf_size(LARGEST_HEADERS);
            let mut connection = std::pin::pin!(
                builder.serve_connection(TokioIo::new(stream), service).with_upgrades()
            );
            if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
                connection.as_mut().graceful_shutdown();
                let _ = connection.await;
            }
        });
    }
}
