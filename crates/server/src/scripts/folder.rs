//! The scripts in the folder of `--games`, each as it last passed its check. Everything here blocks.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use parlor_rules::Script;

const MOST_FILES: usize = 200;

pub(super) struct Folder {
    path: PathBuf,
    files: BTreeMap<PathBuf, File>,
}

#[derive(Default)]
struct File {
    /// Its time and length when it was last read.
    stamp: Option<(SystemTime, u64)>,
    /// A slip in the middle of a lesson leaves the version before it on offer.
    sound: Option<&'static Script>,
}

impl Folder {
    pub(super) fn new(path: PathBuf) -> Folder {
        Folder { path, files: BTreeMap::new() }
    }

    /// Checks the files that have changed, and returns what is to be on offer.
    pub(super) fn look(&mut self) -> io::Result<Vec<&'static Script>> {
        let mut paths: Vec<PathBuf> =
            self.path.read_dir()?.flatten().map(|file| file.path()).collect();
        paths.retain(|path| is_a_script(path));
        if paths.len() > MOST_FILES {
            return Err(io::Error::other(format!("it has over {MOST_FILES} scripts")));
        }
        let mut has_changed = self.files.keys().any(|path| !paths.contains(path));
        self.files.retain(|path, _| paths.contains(path));
        for path in paths {
            has_changed |= self.files.entry(path.clone()).or_default().read_if_changed(&path);
        }

        let mut offered: Vec<&Script> = Vec::new();
        for (path, script) in self.files.iter().filter_map(|(path, file)| Some((path, file.sound?)))
        {
            if offered.iter().all(|other| other.name() != script.name()) {
                offered.push(script);
            } else if has_changed {
                tracing::warn!(file = ?path, name = script.name(), "this script is not offered, since another file has its name");
            }
        }
        Ok(offered)
    }
}

/// Editors keep their own copies under names that begin with a dot.
fn is_a_script(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    name.ends_with(".js") && !name.starts_with('.') && path.is_file()
}

impl File {
    fn read_if_changed(&mut self, path: &Path) -> bool {
        let stamp = path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
        if std::mem::replace(&mut self.stamp, stamp) == stamp {
            return false;
        }
        match read_and_check(path, stamp.map_or(0, |(_, length)| length)) {
            Ok(script) => self.sound = Some(script),
            Err(cause) => {
                tracing::warn!(file = ?path, %cause, "this version of the script is not offered")
            }
        }
        true
    }
}

fn read_and_check(path: &Path, length: u64) -> Result<&'static Script, Box<dyn std::error::Error>> {
    if length > Script::LARGEST as u64 {
        return Err(format!("it is over {} KiB", Script::LARGEST / 1024).into());
    }
    let script = Script::load(&std::fs::read_to_string(path)?)?;
    script.check()?;
    Ok(script)
}
