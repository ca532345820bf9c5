//! A file in a folder or a zip, listed and not yet read.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use zip::ZipArchive;

use crate::Problem;
use crate::problem::refuse;

/// The most files that one entry's folder or zip may list, clutter included.
pub(super) const MOST_LISTED: usize = 50_000;
pub(super) const DEEPEST: usize = 20;
/// A folder that holds one of these was made by a tool: a virtual environment, or Cargo's `target`.
pub(super) const MADE_BY_A_TOOL: [&str; 2] = ["pyvenv.cfg", "CACHEDIR.TAG"];

pub(super) trait Bytes: Read + Seek + Send {}

impl<T: Read + Seek + Send> Bytes for T {}

#[derive(Clone)]
pub(crate) struct Member {
    /// Its folders and its name, unchecked: one may be `..`, or `/` for the root.
    pub(super) path: Vec<String>,
    /// As claimed.
    pub(super) size: u64,
    pub(super) content: Content,
}

#[derive(Clone)]
pub(super) enum Content {
    OnDisk(PathBuf),
    Zipped(Arc<Mutex<ZipArchive<Box<dyn Bytes>>>>, usize),
    /// A link, or a device or a pipe.
    Link,
}

impl Member {
    pub(super) fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    pub(super) fn shown(&self) -> String {
        self.path.join("/").replacen("//", "/", 1)
    }

    /// No more than its claimed size, whatever it really holds.
    pub(super) fn read(&self) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::new();
        let mut take = |from: &mut dyn Read| from.take(self.size + 1).read_to_end(&mut bytes);
        let read = match &self.content {
            Content::OnDisk(path) => File::open(path).and_then(|mut file| take(&mut file)),
            Content::Zipped(archive, index) => {
                let mut archive = archive.lock();
                archive
                    .by_index(*index)
                    .map_err(io::Error::other)
                    .and_then(|mut file| take(&mut file))
            }
            Content::Link => refuse!("holds a link, {}", self.shown()),
        };
        match read {
            Ok(length) if length as u64 > self.size => {
                refuse!("{} is larger than it claims", self.shown())
            }
            Ok(_) => Ok(bytes),
            Err(cause) => refuse!("cannot read {}: {cause}", self.shown()),
        }
    }
}

/// Windows writes backslashes into zips, and some tools keep them in the names that they unpack.
pub(super) fn split_path(text: &str) -> Vec<String> {
    let root = text.starts_with(['/', '\\']).then_some("/");
    let names = text.split(['/', '\\']).filter(|name| !name.is_empty() && *name != ".");
    root.into_iter().chain(names).map(String::from).collect()
}

/// In lower case.
pub(crate) fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
}

/// What systems and tools leave in a folder.
pub(crate) fn is_clutter(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && name != "..";
    is_hidden || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
}

pub(super) fn list_zip(bytes: impl Bytes + 'static) -> zip::result::ZipResult<Vec<Member>> {
    let archive = Arc::new(Mutex::new(ZipArchive::new(Box::new(bytes) as Box<dyn Bytes>)?));
    let listing = archive.lock();
    let mut members = Vec::new();
    for index in 0..listing.len() {
        let file = listing.by_index_data(index)?;
        let name = file.name()?;
        let content = match file.is_symlink() {
            true => Content::Link,
            false => Content::Zipped(Arc::clone(&archive), index),
        };
        let path = split_path(&name);
        if !name.ends_with(['/', '\\']) && !path.is_empty() {
            members.push(Member { path, size: file.size(), content });
        }
    }
    Ok(members)
}

/// Lists files on disk. It follows no link, since one could lead to the organiser's own files.
pub(super) struct Walk<'a> {
    pub(super) left_out: &'a [PathBuf],
    pub(super) members: Vec<Member>,
    pub(super) visited: usize,
}

impl Walk<'_> {
    pub(super) fn visit(&mut self, on_disk: &Path, path: Vec<String>) -> Result<(), Problem> {
        self.visited += 1;
        if self.visited > MOST_LISTED {
            refuse!("holds over {MOST_LISTED} files");
        } else if path.len() > DEEPEST {
            refuse!("has folders more than {DEEPEST} deep");
        }
        let shown = path.join("/");
        let unreadable = |cause| Problem::new(format_args!("cannot read {shown}: {cause}"));
        let metadata = fs::symlink_metadata(on_disk).map_err(unreadable)?;
        if !metadata.is_dir() {
            let content = if metadata.is_file() {
                Content::OnDisk(on_disk.to_owned())
            } else {
                Content::Link
            };
            self.members.push(Member { path, size: metadata.len(), content });
            return Ok(());
        }
        if path.len() > 1 && MADE_BY_A_TOOL.iter().any(|mark| on_disk.join(mark).exists()) {
            return Ok(());
        }
        for child in fs::read_dir(on_disk).map_err(unreadable)? {
            let child = child.map_err(unreadable)?;
            let name = child.file_name().to_string_lossy().into_owned();
            if !is_clutter(&name) && !self.left_out.contains(&child.path()) {
                self.visit(&child.path(), [path.clone(), split_path(&name)].concat())?;
            }
        }
        Ok(())
    }
}
