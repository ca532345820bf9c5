//! What waiting will not mend: a server at another address, and a bad certificate. The routes and
//! the socket both ask here, so that they stop for the same things.

use std::io;

use reqwest::header::{HeaderMap, LOCATION};
use reqwest::redirect::Policy;
use reqwest::{StatusCode, Url};

use crate::Error;

type Cause = dyn std::error::Error + 'static;

/// Follows redirects only within one scheme, host and port. Beyond them a request would lose its
/// token, and the socket would stay behind.
pub(crate) fn redirect_policy() -> Policy {
    Policy::custom(|attempt| {
        let origin = attempt.url().origin();
        if attempt.previous().iter().all(|earlier| earlier.origin() == origin) {
            Policy::default().redirect(attempt)
        } else {
            attempt.stop()
        }
    })
}

/// The error for an answer by which `server` sends its clients to another address.
pub(crate) fn redirect(server: &str, status: StatusCode, headers: &HeaderMap) -> Option<Error> {
    if !status.is_redirection() {
        return None;
    }
    let location = headers.get(LOCATION)?.to_str().ok()?;
    let target = Url::parse(server).ok()?.join(location).ok()?;
    let origin = target.origin().ascii_serialization();
    let to = match target.scheme() {
        "http" | "https" => origin,
        "ws" | "wss" => origin.replacen("ws", "http", 1),
        _ => return None,
    };
    (to != server).then(|| Error::Redirected { url: server.to_owned(), to })
}

/// The error for a connection to `server` that failed over its certificate.
pub(crate) fn bad_certificate(server: &str, failure: &Cause) -> Option<Error> {
    let mut causes = std::iter::successors(Some(failure), |&cause| wrapped(cause));
    match causes.find_map(|cause| cause.downcast_ref())? {
        rustls::Error::InvalidCertificate(fault) => {
            Some(Error::Certificate { url: server.to_owned(), cause: describe(fault) })
        }
        _ => None,
    }
}

/// The next cause. An [`io::Error`]'s own `source` skips the error that it wraps.
fn wrapped(cause: &Cause) -> Option<&Cause> {
    match cause.downcast_ref::<io::Error>() {
        Some(error) => Some(error.get_ref()?),
        None => cause.source(),
    }
}

fn describe(fault: &rustls::CertificateError) -> String {
    match fault {
        rustls::CertificateError::UnknownIssuer => {
            "it is not signed by an authority that this machine trusts".to_owned()
        }
        other => other.to_string(),
    }
}
