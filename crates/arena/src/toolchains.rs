//! Where this machine's compilers and interpreters really are.
//!
//! Version managers keep them in a home folder, behind small programs that need the rest of that home.
//! So each is asked where it lives.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, thread};

use crate::Digest;

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
const COMPILERS: [&str; 4] = ["cc", "c++", "javac", "rustc"];
const WHERE_IS_PYTHON: &str = "import os, sys; print(sys.executable, sys.prefix, sys.base_prefix, \
    os.path.realpath(sys.base_prefix), sep='\\n')";

/// The programs that entries are built and run with.
#[derive(Debug, Default)]
pub struct Toolchains {
    /// Folders of programs, which go before the system's.
    bins: Vec<PathBuf>,
    /// The files and folders that they need.
    pub(crate) places: Vec<PathBuf>,
}

impl Toolchains {
    /// Those on our `PATH`, unless the `bin` of one of these folders has its own.
    pub fn find(preferred: &[PathBuf]) -> Toolchains {
        let bins: Vec<PathBuf> =
            preferred.iter().map(|folder| folder.join("bin")).filter(|bin| bin.is_dir()).collect();
        let mut found = Toolchains { bins, places: Vec::new() };
        let path = &found.before(own_path());
        let each = thread::scope(|scope| {
            [python, node, rust, java]
                .map(|find| scope.spawn(move || find(path)))
                .map(|search| search.join())
        });
        for toolchain in each.into_iter().flatten().flatten() {
            found.bins.extend(
                toolchain
                    .bins
                    .into_iter()
                    .filter(|bin| !SYSTEM_PATH.iter().any(|it| bin == Path::new(it))),
            );
            found.places.extend(toolchain.places);
        }
        found
    }

    /// The `PATH` in a sandbox.
    pub(crate) fn sandbox_path(&self) -> OsString {
        self.before(SYSTEM_PATH.iter().map(PathBuf::from).collect())
    }

    /// The `PATH` outside one.
    pub(crate) fn open_path(&self) -> OsString {
        self.before(own_path())
    }

    /// It changes when a compiler does, and then earlier builds are not used.
    pub(crate) fn version(&self) -> String {
        let stamp = |name: &&str| {
            let file =
                which::which_in(name, Some(self.open_path()), ".").ok()?.canonicalize().ok()?;
            Some(format!("{} {:?}", file.display(), file.metadata().ok()?.modified().ok()?))
        };
        Digest::of(COMPILERS.iter().filter_map(stamp)).hex()
    }

    fn before(&self, rest: Vec<PathBuf>) -> OsString {
        env::join_paths(self.bins.iter().chain(&rest)).unwrap_or_default()
    }
}

fn own_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}

/// The paths that a command prints, one a line.
fn ask(path: &OsString, program: &str, arguments: &[&str]) -> Option<Vec<PathBuf>> {
    let mut command = Command::new(which::which_in(program, Some(path), ".").ok()?);
    let output = command.args(arguments).env("PATH", path).stdin(Stdio::null()).output().ok()?;
    let printed = String::from_utf8(output.stdout).ok().filter(|_| output.status.success())?;
    Some(printed.lines().map(PathBuf::from).collect())
}

fn python(path: &OsString) -> Option<Toolchains> {
    let printed = ask(path, "python3", &["-I", "-c", WHERE_IS_PYTHON])?;
    let (program, prefixes) = printed.split_first()?;
    Some(Toolchains { bins: vec![program.parent()?.to_owned()], places: prefixes.to_vec() })
}

/// It is one file, and its folder may be anyone's `~/bin`.
fn node(path: &OsString) -> Option<Toolchains> {
    let program = ask(path, "node", &["-p", "process.execPath"])?.pop()?;
    Some(Toolchains { bins: vec![program.parent()?.to_owned()], places: vec![program] })
}

fn rust(path: &OsString) -> Option<Toolchains> {
    let root = ask(path, "rustc", &["--print", "sysroot"])?.pop()?;
    Some(Toolchains { bins: vec![root.join("bin")], places: vec![root] })
}

fn java(path: &OsString) -> Option<Toolchains> {
    let program = which::which_in("java", Some(path), ".").ok()?.canonicalize().ok()?;
    let bin = program.parent()?;
    let home = bin.parent().filter(|home| home.join("release").is_file())?;
    Some(Toolchains { bins: vec![bin.to_owned()], places: vec![home.to_owned()] })
}
