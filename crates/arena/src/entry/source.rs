//! Where an entry's files are.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zip::result::ZipError;

use super::member::{Member, Walk, list_zip, split_path};
use crate::Problem;

/// Some files and folders that together are one entry. Nothing has been read yet.
#[derive(Clone, Default)]
pub struct Source {
    parts: Vec<(String, Node)>,
    left_out: Arc<[PathBuf]>,
    /// What runs it, if that is not to be worked out.
    pub(super) command: Option<Vec<String>>,
}

/// A file or a folder, on disk or in a zip.
#[derive(Clone)]
pub(crate) enum Node {
    OnDisk(PathBuf),
    /// What lies under it, by paths from it. A file is one member with an empty path.
    Zipped(Vec<Member>),
}

impl Source {
    /// A source file, a folder or a zip. The files `left_out`, by their canonical paths, are no part of it.
    pub fn at(path: &Path, left_out: &Arc<[PathBuf]>) -> io::Result<Source> {
        let mut source = Source::leaving_out(left_out);
        let path = path.canonicalize()?;
        let name = path.file_name().unwrap_or("entry".as_ref()).to_string_lossy().into_owned();
        source.add(name, Node::OnDisk(path));
        Ok(source)
    }

    /// The files that a command names, to be run by that command.
    pub fn of_command(mut words: Vec<String>) -> io::Result<Source> {
        let mut source = Source::default();
        for (place, word) in words.iter_mut().enumerate() {
            let is_on_the_path = place == 0 && !word.contains('/');
            let path = Path::new(word.as_str());
            // The system's own programs are in the sandbox already, with all that they need.
            let is_the_systems = path.starts_with("/usr") || path.starts_with("/bin");
            if is_on_the_path || is_the_systems || !path.is_file() {
                continue;
            }
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            source.add(name.clone(), Node::OnDisk(path.canonicalize()?));
            *word = format!("./{name}");
        }
        Ok(Source { command: Some(words), ..source })
    }

    pub(crate) fn leaving_out(left_out: &Arc<[PathBuf]>) -> Source {
        Source { left_out: Arc::clone(left_out), ..Source::default() }
    }

    /// It takes the place of an earlier part of that name.
    pub(crate) fn add(&mut self, name: String, node: Node) {
        self.parts.retain(|(known, _)| *known != name);
        self.parts.push((name, node));
    }

    pub(super) fn members(&self) -> Result<Vec<Member>, Problem> {
        let mut walk = Walk { left_out: &self.left_out, members: Vec::new(), visited: 0 };
        for (name, node) in &self.parts {
            match node {
                Node::OnDisk(path) => walk.visit(path, split_path(name))?,
                Node::Zipped(members) => walk.members.extend(members.iter().map(|member| Member {
                    path: [split_path(name), member.path.clone()].concat(),
                    ..member.clone()
                })),
            }
        }
        Ok(walk.members)
    }
}

impl Node {
    /// A folder, or a zip as if it were one.
    pub(crate) fn open(path: &Path) -> anyhow::Result<Node> {
        let path = path.canonicalize()?;
        if path.is_dir() {
            return Ok(Node::OnDisk(path));
        }
        let members = list_zip(BufReader::new(File::open(path)?));
        Ok(Node::Zipped(members.map_err(|cause| match cause {
            ZipError::InvalidArchive(_) => {
                anyhow::anyhow!("it is neither a folder nor a sound zip")
            }
            cause => anyhow::anyhow!("it cannot be unzipped: {cause}"),
        })?))
    }

    pub(crate) fn on_disk(&self) -> Option<&Path> {
        match self {
            Node::OnDisk(path) => Some(path),
            Node::Zipped(_) => None,
        }
    }

    pub(crate) fn is_folder(&self) -> bool {
        match self {
            Node::OnDisk(path) => {
                fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_dir())
            }
            Node::Zipped(members) => members.iter().any(|member| !member.path.is_empty()),
        }
    }

    /// What a folder holds, by name.
    pub(crate) fn children(&self) -> io::Result<BTreeMap<String, Node>> {
        match self {
            Node::OnDisk(path) => {
                let named = |child: fs::DirEntry| {
                    (child.file_name().to_string_lossy().into_owned(), Node::OnDisk(child.path()))
                };
                fs::read_dir(path)?.map(|child| child.map(named)).collect()
            }
            Node::Zipped(members) => {
                let mut children = BTreeMap::<String, Vec<Member>>::new();
                for member in members {
                    let Some((name, rest)) = member.path.split_first() else { continue };
                    let child = Member { path: rest.to_vec(), ..member.clone() };
                    children.entry(name.clone()).or_default().push(child);
                }
                Ok(children
                    .into_iter()
                    .map(|(name, members)| (name, Node::Zipped(members)))
                    .collect())
            }
        }
    }
}
