//! The web app's files, compressed beforehand.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use axum::body::Bytes;
use axum::extract::Request;
use axum::http::{Method, header};
use axum::response::{IntoResponse, Response};

use crate::config::WebApp;
use crate::problem::Problem;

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
        let is_page = !path.contains('.') && !path.starts_with("api/");
        let path = if is_page { "index.html" } else { path };
        let Some(plain) =
            self.0.get(path).filter(|_| [Method::GET, Method::HEAD].contains(request.method()))
        else {
            return Problem::not_found("route").into_response();
        };
        let accepted = request
            .headers()
            .get(header::ACCEPT_ENCODING)
            .and_then(|value| value.to_str().ok())
            .unwrap_or_default();
        let compressed =
            [("br", "br"), ("gzip", "gz")].into_iter().find_map(|(encoding, ending)| {
                let is_accepted = accepted.split(',').any(|offer| offer.trim() == encoding);
                Some((
                    [(header::CONTENT_ENCODING, encoding)],
                    self.0.get(&format!("{path}.{ending}")).filter(|_| is_accepted)?,
                ))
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

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("txt") => "text/plain; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("woff2") => "font/woff2",
        _ => "application/octet-stream",
    }
}
