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

        Ok(self.one_of_each_name(has_changed))
    }

    /// A backup, such as `kalah - Copy.js`, must not take the place of `kalah.js`.
    fn one_of_each_name(&self, warns: bool) -> Vec<&'static Script> {
        let sound = self.files.iter().filter_map(|(path, file)| Some((path, file.sound?)));
        let mut sound: Vec<(&PathBuf, &Script)> = sound.collect();
        sound.sort_by_key(|(path, script)| (!is_named_after(path, script), path.as_os_str().len()));

        let mut offered: Vec<(&PathBuf, &Script)> = Vec::new();
        for (file, script) in sound {
            if let Some((other, _)) = offered.iter().find(|(_, it)| it.name() == script.name()) {
                if warns {
                    tracing::warn!(
                        ?file,
                        ?other,
                        "this script is not offered, since another file has its name"
                    );
                }
                continue;
            }
            let namesake = offered.iter().find(|(_, it)| it.title() == script.title());
            if let Some((other, _)) = namesake.filter(|_| warns) {
                tracing::warn!(
                    ?file,
                    ?other,
                    "players cannot tell two scripts apart, since they have one title"
                );
            }
            offered.push((file, script));
        }
        offered.sort_by_key(|(_, script)| script.name());
        offered.into_iter().map(|(_, script)| script).collect()
    }
}

fn is_named_after(path: &Path, script: &Script) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(script.name()))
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
    let source = std::fs::read_to_string(path)
        .map_err(|cause| format!("it cannot be read as UTF-8 text: {cause}"))?;
    let script = Script::load(&source)?;
    script.check()?;
    Ok(script)
}
