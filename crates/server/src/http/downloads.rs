//! Answers that are files to save.

use axum::body::Body;
use axum::http::header;
use axum::response::IntoResponse;
use futures_util::{StreamExt, stream};
use serde::Serialize;

use crate::edge::Export;
use crate::problem::{Problem, Result};

/// `name` has nothing in it that a header would obey.
pub(super) fn download(
    media_type: &str,
    name: &str,
    body: impl IntoResponse,
) -> axum::response::Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, &disposition)], body)
        .into_response()
}

/// Some of a file, and where the rest begins.
pub(super) fn part((text, cursor): (String, Option<impl Serialize>)) -> Result<Export> {
    let next = cursor.as_ref().map(serde_json::to_string).transpose().map_err(Problem::internal)?;
    Ok(Export { body: text.into(), next })
}

/// The first part has been read already, while a refusal could still have a status of its own. If
/// a later one fails, the connection is broken off, so that no client takes the file for whole.
pub(super) fn in_parts<F>(first: Export, part_after: impl Fn(String) -> F + Send + 'static) -> Body
where
    F: Future<Output = Result<Export>> + Send + 'static,
{
    let rest = stream::try_unfold(first.next, move |cursor| {
        let part = cursor.map(&part_after);
        async move {
            let Some(part) = part else { return Ok(None) };
            let part = part.await?;
            Result::<_>::Ok(Some((part.body, part.next)))
        }
    });
    Body::from_stream(stream::iter([Ok(first.body)]).chain(rest))
}
