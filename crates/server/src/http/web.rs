//! The web app's files, compressed beforehand.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use axum::body::Bytes;
use axum::extract::Request;
use axum::http::{HeaderMap, Method, header};
use axum::response::{IntoResponse, Response};

use crate::config::WebApp;
use crate::problem::Problem;

/// Each with the ending of its files, smallest first.
const ENCODINGS: [(&str, &str); 2] = [("br", "br"), ("gzip", "gz")];

pub(super) struct Files(HashMap<String, Bytes>);

impl Files {
    pub(super) fn new(web_app: WebApp) -> io::Result<Files> {
        let mut files = Files(HashMap::new());
        match web_app {
            WebApp::Embedded(all) => files.0.extend(
                all.iter().map(|&(path, bytes)| (path.to_owned(), Bytes::from_static(bytes))),
            ),
            WebApp::Folder(folder) => files.read(&folder, "")?,
        }
        Ok(files)
    }

    fn read(&mut self, folder: &Path, prefix: &str) -> io::Result<()> {
        for entry in std::fs::read_dir(folder)? {
            let entry = entry?;
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            match entry.file_type()?.is_dir() {
                true => self.read(&entry.path(), &format!("{name}/"))?,
                false => drop(self.0.insert(name, std::fs::read(entry.path())?.into())),
            }
        }
        Ok(())
    }

    /// Any path that is neither a file's nor the API's is one of the app's pages.
    pub(super) fn answer(&self, request: &Request) -> Response {
        let path = request.uri().path().trim_start_matches('/');
        // A link that is pasted from a sentence may bring its full stop along.
        let is_page = !path.trim_end_matches('.').contains('.') && !path.starts_with("api/");
        let path = if is_page { "index.html" } else { path };
        let Some(plain) =
            self.0.get(path).filter(|_| [Method::GET, Method::HEAD].contains(request.method()))
        else {
            return Problem::not_found("route").into_response();
        };
        let compressed =
            preferred_encodings(request.headers()).into_iter().find_map(|(name, ending)| {
                let bytes = self.0.get(&format!("{path}.{ending}"))?;
                Some(([(header::CONTENT_ENCODING, name)], bytes))
            });
        let (encoding, bytes) = compressed.unzip();
        // An asset's name holds a hash of its contents.
        let caching = if path.starts_with("assets/") {
            "public, max-age=31536000, immutable"
        } else {
            "no-cache"
        };
        let headers = [
            (header::CONTENT_TYPE, media_type(path)),
            (header::CACHE_CONTROL, caching),
            (header::VARY, "accept-encoding"),
        ];
        (headers, encoding, bytes.unwrap_or(plain).clone()).into_response()
    }
}

/// Those that the client takes, and likes no less than the plain file, best first.
fn preferred_encodings(headers: &HeaderMap) -> Vec<(&'static str, &'static str)> {
    let lists =
        headers.get_all(header::ACCEPT_ENCODING).iter().filter_map(|list| list.to_str().ok());
    let offers: HashMap<String, f32> = lists.flat_map(|list| list.split(',')).map(offer).collect();
    let quality = |name: &str| offers.get(name).or(offers.get("*")).copied().unwrap_or(0.0);
    let mut encodings = ENCODINGS.to_vec();
    encodings.retain(|(name, _)| quality(name) > 0.0 && quality(name) >= quality("identity"));
    encodings.sort_by(|(one, _), (other, _)| quality(other).total_cmp(&quality(one)));
    encodings
}

/// Reads `gzip` or `gzip;q=0.5`.
fn offer(text: &str) -> (String, f32) {
    let text = text.to_ascii_lowercase().replace([' ', '\t'], "");
    match text.split_once(";q=") {
        Some((name, quality)) => (name.to_owned(), quality.parse().unwrap_or(0.0)),
        None => (text, 1.0),
    }
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("txt") => "text/plain; charset=utf-8",
        Some("json") => "application/json",
        Some("webmanifest") => "application/manifest+json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("woff2") => "font/woff2",
        _ => "application/octet-stream",
    }
}
