//! Answers that may be as large as a whole contest.

use axum::body::Bytes;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::problem::{Problem, Result};
use crate::reads::SharedReads;

/// However many ask, exports take one core at most.
const THREADS: usize = 1;
/// Different ones, that is. Any number may ask for the same.
const MOST_WAITING: usize = 256;

#[derive(Clone)]
pub(crate) struct Export {
    pub(crate) body: Bytes,
    /// Where the next part begins, if there is one.
    pub(crate) next: Option<String>,
}

impl Export {
    pub(crate) fn text(body: String) -> Export {
        Export { body: body.into(), next: None }
    }

    pub(crate) fn json(value: &impl Serialize) -> Result<Export> {
        serde_json::to_string(value).map(Export::text).map_err(Problem::internal)
    }
}

pub(crate) struct Exports(SharedReads<String, Export>);

impl Exports {
    pub(crate) fn new() -> Exports {
        Exports(SharedReads::new(THREADS, MOST_WAITING))
    }

    /// `key` must name all that the export depends on.
    pub(crate) async fn make(
        &self,
        key: String,
        work: impl Future<Output = Result<Export>> + Send + 'static,
    ) -> Result<Export> {
        self.0.read(key, work).await
    }
}

/// For JSON that has been serialised already.
pub(crate) fn json_response(body: Bytes) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], body).into_response()
}
