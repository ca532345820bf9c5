//! Requests to a server's routes for leagues. Every call blocks.

use std::time::Duration;

use parlor_api::{ErrorBody, ErrorCode};
use reqwest::Method;
use reqwest::blocking::{Client, RequestBuilder, Response};

/// Longer than the server keeps a runner waiting, and than an upload takes on a slow line.
const TIMEOUT: Duration = Duration::from_secs(90);

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Refused(parlor_api::Error),
    /// The same request may work later.
    #[error("the server does not answer: {0}")]
    Away(String),
    #[error("the server does not answer as Parlor does ({0}); check its address")]
    NotParlor(String),
}

impl Failure {
    pub(super) fn code(&self) -> Option<ErrorCode> {
        if let Failure::Refused(error) = self { Some(error.code) } else { None }
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Failure {
        let is_passing = !error.is_builder() && !error.is_decode();
        // Its URL may name a lease.
        let cause = anyhow::Error::from(error.without_url()).root_cause().to_string();
        if is_passing { Failure::Away(cause) } else { Failure::NotParlor(cause) }
    }
}

#[derive(Clone)]
pub(super) struct Api {
    http: Client,
    pub(super) url: String,
    pub(super) token: String,
}

impl Api {
    pub(super) fn new(server: &str, token: &str) -> anyhow::Result<Api> {
        // That also sets up TLS.
        let url = crate::online::client(server)?.url().to_owned();
        let builder = Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none());
        Ok(Api { http: builder.timeout(TIMEOUT).build()?, url, token: token.trim().to_owned() })
    }

    pub(super) fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("{}/api/v1{path}", self.url));
        if self.token.is_empty() { request } else { request.bearer_auth(&self.token) }
    }

    pub(super) fn send(request: RequestBuilder) -> Result<Response, Failure> {
        let response = request.send()?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        if matches!(status.as_u16(), 502..=504) {
            return Err(Failure::Away(status.to_string()));
        }
        let body: Option<ErrorBody> = response.json().ok();
        Err(body.map_or_else(
            || Failure::NotParlor(status.to_string()),
            |body| Failure::Refused(body.error),
        ))
    }
}
