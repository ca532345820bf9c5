//! The wheels and archives that a site hands out, from a folder of its operator's.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use parlor_api::{Package, PackageKind, Platform};

use crate::problem::{Problem, Result};

const MOST_LISTED: usize = 200;
const OWN_VERSION: &str = concat!("-", env!("CARGO_PKG_VERSION"), "-");

/// The folder is read anew for each request, so files can be added while the server runs.
pub(crate) struct Packages {
    pub(crate) folder: Option<PathBuf>,
}

/// What most students have.
const USUAL_PLATFORMS: [(Platform, &str); 3] = [
    (Platform::WindowsX64, "Windows"),
    (Platform::MacosArm64, "macOS on Apple silicon"),
    (Platform::LinuxX64, "Linux"),
];

impl Packages {
    /// An operator sees only their own system's install line, and would not notice.
    pub(crate) async fn warn_of_missing_wheels(&self) {
        let (Some(_), Ok(packages)) = (&self.folder, self.list().await) else { return };
        let wheels = packages.iter().filter(|package| package.kind == PackageKind::Wheel);
        let served: Vec<Platform> = wheels.filter_map(|wheel| wheel.platform).collect();
        let missing = USUAL_PLATFORMS.iter().filter(|(platform, _)| !served.contains(platform));
        let names: Vec<&str> = missing.map(|(_, name)| *name).collect();
        if !names.is_empty() {
            tracing::warn!(
                "--packages has no wheel for {}, so those visitors are shown how to build one",
                names.join(" or ")
            );
        }
    }

    /// Those of the server's own version come first, and among equals the newest.
    pub(crate) async fn list(&self) -> Result<Vec<Package>> {
        let Some(folder) = self.folder.clone() else { return Ok(Vec::new()) };
        let reading = tokio::task::spawn_blocking(move || read(&folder));
        let mut found = reading.await.map_err(Problem::internal)?.map_err(Problem::internal)?;
        found.sort_by_key(|(package, changed)| {
            Reverse((package.name.contains(OWN_VERSION), *changed, package.name.clone()))
        });
        Ok(found.into_iter().map(|(package, _)| package).take(MOST_LISTED).collect())
    }

    /// Only what is listed can be opened, so no name leads out of the folder or to another file in it.
    pub(crate) async fn open(&self, name: &str) -> Result<(tokio::fs::File, u64)> {
        let listed = self.list().await?.into_iter().find(|package| package.name == name);
        let (package, folder) =
            listed.zip(self.folder.as_ref()).ok_or_else(|| Problem::not_found("file"))?;
        let file = tokio::fs::File::open(folder.join(name)).await.map_err(Problem::internal)?;
        Ok((file, package.size))
    }
}

fn read(folder: &Path) -> io::Result<Vec<(Package, Option<SystemTime>)>> {
    let package = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let (kind, platform) = recognise(&name)?;
        let facts = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)?;
        Some((Package { name, kind, platform, size: facts.len() }, facts.modified().ok()))
    };
    Ok(fs::read_dir(folder)?.flatten().filter_map(package).collect())
}

/// By the names that `tools/package` gives.
fn recognise(name: &str) -> Option<(PackageKind, Option<Platform>)> {
    // The name goes into a header, and into a command that visitors copy.
    if !name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c)) {
        return None;
    }
    let is_archive =
        name.starts_with("parlor-") && (name.ends_with(".tar.gz") || name.ends_with(".zip"));
    if name.starts_with("parlor_games-") && name.ends_with(".whl") {
        Some((PackageKind::Wheel, Some(platform(name)?)))
    } else if is_archive && name.contains("-source.") {
        Some((PackageKind::Source, None))
    } else if is_archive {
        Some((PackageKind::Archive, Some(platform(name)?)))
    } else {
        None
    }
}

/// Wheels and Rust's targets have different words for the same things.
fn platform(name: &str) -> Option<Platform> {
    let has = |words: [&str; 2]| words.iter().any(|word| name.contains(word));
    let [x64, arm64] = if has(["-win_", "-windows-"]) {
        [Platform::WindowsX64, Platform::WindowsArm64]
    } else if has(["-macosx_", "-darwin"]) {
        [Platform::MacosX64, Platform::MacosArm64]
    } else if name.contains("linux") && !name.contains("musl") {
        [Platform::LinuxX64, Platform::LinuxArm64]
    } else {
        return None;
    };
    has(["x86_64", "amd64"]).then_some(x64).or(has(["aarch64", "arm64"]).then_some(arm64))
}
