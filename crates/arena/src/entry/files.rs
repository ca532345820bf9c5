//! An entry's files in memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;
use std::{fs, io};

use regex_lite::Regex;

use super::language::is_source_file;
use super::member::extension;
use crate::problem::refuse;
use crate::{Digest, Problem};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// How much of a source file is searched for its main function and its imports, at each end.
const SEARCHED: usize = 256 * 1024;

static PUBLIC_CLASS: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(
        r"(?m)^public\s+(?:(?:final|abstract)\s+)*(?:class|record|enum|interface)\s+(\w{1,200})",
    )
    .ok()
});

/// By their paths, which have `/` between folders and stay inside the entry.
#[derive(Default)]
pub(super) struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    pub(super) fn insert(&mut self, path: String, bytes: Vec<u8>) -> Result<(), Problem> {
        let as_folder = format!("{path}/");
        let is_a_folder = self
            .0
            .range(as_folder.clone()..)
            .next()
            .is_some_and(|(next, _)| next.starts_with(&as_folder));
        let is_in_a_file = path.match_indices('/').any(|(end, _)| self.has(&path[..end]));
        if self.has(&path) || is_a_folder || is_in_a_file {
            refuse!("holds {path} twice, or as both a file and a folder");
        }
        self.0.insert(path, bytes);
        Ok(())
    }

    pub(super) fn has(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub(super) fn bytes(&self, path: &str) -> &[u8] {
        self.0.get(path).map_or(&[], Vec::as_slice)
    }

    /// Its code, to search in. The middle of a very long file is a table, and is left out.
    pub(super) fn code(&self, path: &str) -> Cow<'_, str> {
        let bytes = self.bytes(path);
        if bytes.len() <= 2 * SEARCHED {
            return String::from_utf8_lossy(bytes);
        }
        let ends = [&bytes[..SEARCHED], &bytes[bytes.len() - SEARCHED..]].concat();
        Cow::Owned(String::from_utf8_lossy(&ends).into_owned())
    }

    pub(super) fn hash(&self) -> String {
        Digest::of(self.0.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes])).hex()
    }

    pub(super) fn likeness(&self) -> String {
        let has_source = self.paths().any(is_source_file);
        let code = self.0.iter().filter(|(path, _)| !has_source || is_source_file(path));
        let squeezed = |bytes: &Vec<u8>| -> Vec<u8> {
            bytes.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
        };
        let mut hashes: Vec<String> =
            code.map(|(_, bytes)| Digest::of([squeezed(bytes)]).hex()).collect();
        hashes.sort();
        Digest::of(hashes).hex()
    }

    /// Undoes what editors and course sites do to code, where a compiler or a shell would not forgive it.
    pub(super) fn mend(&mut self) {
        for (path, bytes) in &mut self.0 {
            if is_source_file(path) && bytes.starts_with(BYTE_ORDER_MARK) {
                bytes.drain(..BYTE_ORDER_MARK.len());
            }
            if extension(path) == "sh" || bytes.starts_with(b"#!") {
                bytes.retain(|&byte| byte != b'\r');
            }
        }
        let sources: Vec<String> =
            self.paths().filter(|path| is_source_file(path)).map(String::from).collect();
        for path in sources {
            let proper = self.proper_path(&path);
            if !self.has(&proper)
                && let Some(bytes) = self.0.remove(&path)
            {
                self.0.insert(proper, bytes);
            }
        }
    }

    /// With its extension in lower case, and for Java with the name of its public class.
    fn proper_path(&self, path: &str) -> String {
        let kind = extension(path);
        let stem = &path[..path.len() - kind.len() - 1];
        let folder = &stem[..stem.rfind('/').map_or(0, |slash| slash + 1)];
        let code = self.code(path);
        match PUBLIC_CLASS
            .as_ref()
            .filter(|_| kind == "java")
            .and_then(|class| class.captures(&code))
        {
            Some(class) => format!("{folder}{}.java", &class[1]),
            None => format!("{stem}.{kind}"),
        }
    }

    pub(super) fn write_to(&self, folder: &Path) -> io::Result<()> {
        for (path, bytes) in &self.0 {
            let path = folder.join(path);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, bytes)?;
        }
        open_to_all(folder)
    }
}

/// Lets anyone read and run all that is in the folder. Zips lose run bits, and the sandbox is another user.
pub(crate) fn open_to_all(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    if path.is_dir() {
        for child in fs::read_dir(path)? {
            open_to_all(&child?.path())?;
        }
    }
    Ok(())
}
