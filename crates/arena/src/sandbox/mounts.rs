//! Which of the machine's files a sandbox shows.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, ensure};

use crate::{Toolchains, Walls};

const SYSTEM: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32"];
/// What compilers and runtimes need of `/etc`, by how its names begin.
const SETTINGS: [&str; 5] = ["alternatives", "ld.so.", "java", "jvm-", "crypto-policies"];

#[derive(Clone, PartialEq)]
pub(super) enum Mount {
    /// Open to every user.
    System,
    /// This file or folder, which may lie where only we can reach it.
    Ours(PathBuf),
    Link(PathBuf),
    EmptyFolder,
    EmptyFile,
}

/// By their places in the sandbox, each after those that hold it.
pub(super) struct Mounts(pub(super) Vec<(PathBuf, Mount)>);

impl Mounts {
    pub(super) fn new(walls: &Walls, toolchains: &Toolchains) -> anyhow::Result<Mounts> {
        let hidden = hidden_places(walls, toolchains);
        let mut mounts = system_mounts();
        for place in &toolchains.places {
            let is_shown = mounts.iter().any(|(shown, _)| place.starts_with(shown));
            if let Ok(real) = place.canonicalize()
                && !is_shown
                && !hidden.contains(&real)
                && real.parent().is_some()
            {
                mounts.push((place.clone(), Mount::Ours(real)));
            }
        }
        for folder in &walls.read_only {
            let name = folder.display();
            let real =
                folder.canonicalize().with_context(|| format!("cannot show {name} to entries"))?;
            ensure!(
                !hidden.contains(&real) && real.parent().is_some() && real != Path::new("/tmp"),
                "{name} holds more than entries may see; put what they need in a folder of its own"
            );
            mounts.push((std::path::absolute(folder)?, Mount::Ours(real)));
        }
        let masks: Vec<_> = hidden.iter().flat_map(|place| masks(place, &mounts)).collect();
        mounts.extend(masks);
        mounts.sort_by(|(one, _), (other, _)| one.cmp(other));
        mounts.dedup();
        Ok(Mounts(mounts))
    }
}

fn system_mounts() -> Vec<(PathBuf, Mount)> {
    let mut mounts = Vec::new();
    for place in SYSTEM.map(PathBuf::from) {
        match fs::read_link(&place) {
            Ok(target) => mounts.push((place, Mount::Link(target))),
            Err(_) if place.is_dir() => mounts.push((place, Mount::System)),
            Err(_) => {}
        }
    }
    for setting in fs::read_dir("/etc").into_iter().flatten().flatten() {
        let is_needed =
            SETTINGS.iter().any(|start| setting.file_name().to_string_lossy().starts_with(start));
        if is_needed && setting.path().exists() {
            mounts.push((setting.path(), Mount::System));
        }
    }
    mounts
}

/// With the house in reach, an entry could hand in its moves.
fn hidden_places(walls: &Walls, toolchains: &Toolchains) -> Vec<PathBuf> {
    let own =
        [env::home_dir(), env::current_dir().ok(), env::current_exe().ok()].into_iter().flatten();
    let installed =
        which::which_all("parlor").into_iter().flatten().chain(toolchains.possible_copies_of_us());
    let usual = ["/usr/local/bin/parlor", "/usr/bin/parlor"].map(PathBuf::from);
    let places = own.chain(installed).chain(usual).chain(walls.hidden.iter().cloned());
    places.filter_map(|place| place.canonicalize().ok()).collect()
}

/// What covers a hidden place, wherever a mount would show it.
fn masks(hidden: &Path, mounts: &[(PathBuf, Mount)]) -> Vec<(PathBuf, Mount)> {
    let cover = if hidden.is_dir() { Mount::EmptyFolder } else { Mount::EmptyFile };
    let mask = |(place, mount): &(PathBuf, Mount)| {
        let real = match mount {
            Mount::System => place,
            Mount::Ours(real) => real,
            _ => return None,
        };
        let inside = hidden.strip_prefix(real).ok().filter(|_| hidden != real)?;
        Some((place.join(inside), cover.clone()))
    };
    mounts.iter().filter_map(mask).collect()
}
