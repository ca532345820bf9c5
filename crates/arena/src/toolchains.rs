//! Where this machine's compilers and interpreters really are.
//!
//! Version managers keep them in a home folder, behind small programs that need the rest of that home.
//! So each is asked where it lives.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, thread};

use crate::{Digest, python};

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
const COMPILERS: [&str; 4] = ["cc", "c++", "javac", "rustc"];
const WHERE_IS_PYTHON: &str = "import importlib.util, os, site, sys
module = importlib.util.find_spec('parlor_games')
print(sys.executable, os.path.dirname(module and module.origin or ''), site.getusersitepackages(),
    sys.prefix, sys.base_prefix, os.path.realpath(sys.base_prefix), sep='\\n')";

/// The programs that entries are built and run with.
#[derive(Debug, Default)]
pub struct Toolchains {
    /// Folders of programs, which go before the system's.
    bins: Vec<PathBuf>,
    /// The files and folders that they need.
    pub(crate) places: Vec<PathBuf>,
    pub(crate) python_module: PythonModule,
}

/// How entries get Parlor's Python module.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum PythonModule {
    /// It is in the environment of their Python.
    Installed,
    /// It is in this folder, where their Python must be told to look.
    In(PathBuf),
    #[default]
    Missing,
}

impl Toolchains {
    /// Those on our `PATH`, unless the `bin` of one of these folders has its own.
    pub fn find(preferred: &[PathBuf]) -> Toolchains {
        let bins: Vec<PathBuf> =
            preferred.iter().map(|folder| folder.join("bin")).filter(|bin| bin.is_dir()).collect();
        let mut found = Toolchains { bins, ..Toolchains::default() };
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
            if toolchain.python_module != PythonModule::Missing {
                found.python_module = toolchain.python_module;
            }
        }
        found
    }

    /// Where a wheel would have put the `parlor` command, in any folder that entries see.
    #[cfg(target_os = "linux")]
    pub(crate) fn possible_copies_of_us(&self) -> impl Iterator<Item = PathBuf> {
        let bins = self.bins.iter().cloned().chain(self.places.iter().map(|it| it.join("bin")));
        bins.map(|bin| bin.join("parlor"))
    }

    /// The `PATH` in a sandbox.
    #[cfg(target_os = "linux")]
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

    fn of(bin: &Path, places: Vec<PathBuf>) -> Toolchains {
        Toolchains { bins: vec![bin.to_owned()], places, python_module: PythonModule::Missing }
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
    let printed = ask(path, python::name_for_entries(), &["-I", "-c", WHERE_IS_PYTHON])?;
    let [program, installed, users_packages, prefixes @ ..] = &printed[..] else { return None };
    let mut found = Toolchains::of(program.parent()?, prefixes.to_vec());
    let users_module = users_packages.join(python::MODULE);
    let elsewhere = python::module_beside_us()
        .or_else(|| python::is_the_module(&users_module).then_some(users_module));
    if installed.is_absolute() {
        found.python_module = PythonModule::Installed;
        found.places.push(installed.clone());
    } else if let Some(module) = elsewhere {
        found.python_module = PythonModule::In(module.parent()?.to_owned());
        found.places.push(module);
    }
    Some(found)
}

/// It is one file, and its folder may be anyone's `~/bin`.
fn node(path: &OsString) -> Option<Toolchains> {
    let program = ask(path, "node", &["-p", "process.execPath"])?.pop()?;
    Some(Toolchains::of(program.parent()?, vec![program.clone()]))
}

fn rust(path: &OsString) -> Option<Toolchains> {
    let root = ask(path, "rustc", &["--print", "sysroot"])?.pop()?;
    Some(Toolchains::of(&root.join("bin"), vec![root]))
}

fn java(path: &OsString) -> Option<Toolchains> {
    let program = which::which_in("java", Some(path), ".").ok()?.canonicalize().ok()?;
    let bin = program.parent()?;
    let home = bin.parent().filter(|home| home.join("release").is_file())?;
    Some(Toolchains::of(bin, vec![home.to_owned()]))
}
