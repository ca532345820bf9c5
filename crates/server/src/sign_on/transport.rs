//! HTTP requests to the provider, bounded in time, size and number.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use openidconnect::{AsyncHttpClient, HttpRequest, HttpResponse};
use tokio::sync::Semaphore;

const DEADLINE: Duration = Duration::from_secs(8);
/// A hundred times a large set of keys.
const LARGEST_ANSWER: usize = 1 << 20;
/// A provider that hangs must not use up the server's sockets.
const MOST_AT_ONCE: usize = 64;

/// Each reads as what the provider did.
#[derive(Debug, thiserror::Error)]
pub(super) enum TransportError {
    #[error("did not answer in time")]
    Hangs,
    #[error("cannot be reached")]
    Down(#[from] reqwest::Error),
    #[error("is out of order (it answers {0})")]
    Failing(u16),
    #[error("sent an answer that is far too large")]
    TooLarge,
}

#[derive(Clone)]
pub(super) struct Transport {
    client: reqwest::Client,
    turns: Arc<Semaphore>,
}

impl Transport {
    pub(super) fn new(is_on_loopback: bool) -> reqwest::Result<Transport> {
        // It fails only if another part of the program has chosen already.
        #[allow(
            deprecated,
            reason = "the database driver uses ring too, and the other provider is a long C build"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        // A redirect could lead the client's secret elsewhere.
        let mut builder = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
        if is_on_loopback {
            builder = builder.no_proxy();
        }
        Ok(Transport { client: builder.build()?, turns: Arc::new(Semaphore::new(MOST_AT_ONCE)) })
    }

    async fn send(&self, request: HttpRequest) -> Result<HttpResponse, TransportError> {
        let _turn = self.turns.acquire().await;
        let mut response = self.client.execute(request.try_into()?).await?;
        if response.status().is_server_error() {
            return Err(TransportError::Failing(response.status().as_u16()));
        }
        let mut answer = HttpResponse::new(Vec::new());
        *answer.status_mut() = response.status();
        *answer.headers_mut() = response.headers().clone();
        while let Some(chunk) = response.chunk().await? {
            answer.body_mut().extend_from_slice(&chunk);
            if answer.body().len() > LARGEST_ANSWER {
                return Err(TransportError::TooLarge);
            }
        }
        Ok(answer)
    }
}

impl<'c> AsyncHttpClient<'c> for Transport {
    type Error = TransportError;
    type Future = BoxFuture<'c, Result<HttpResponse, TransportError>>;

    fn call(&'c self, request: HttpRequest) -> Self::Future {
        Box::pin(async move {
            let sending = tokio::time::timeout(DEADLINE, self.send(request));
            sending.await.unwrap_or(Err(TransportError::Hangs))
        })
    }
}
